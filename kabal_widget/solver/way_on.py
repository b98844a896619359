"""Looks for a way on: a line of known moves that brings a card to light, or wins."""

from itertools import islice

from kabal_widget.core.best_first import best_first, estimate_of
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.registry import methods_for
from kabal_widget.runtime import Work

#: How many positions are tried: at a glance, after each move, and in a search of some seconds.
GLANCE, SEARCH = 300, 30_000
_SLICE_POSITIONS = 64


def finding_way_on(known: Knowledge, most: int) -> Work[tuple[Move, ...] | None]:
    """Gives no moves if it is proved that there is no way on, and None if that isn't known."""
    start, ways = known.stand_in, methods_for(known.stand_in).ways
    if known.unseen_in_stock and start.can_draw:
        return (DRAW,)
    count = 0
    for count, node in enumerate(islice(best_first(start, ways, estimate_of), most), 1):
        if node.position.is_won or known.shows_a_card(node.position):
            return node.moves()
        if count % _SLICE_POSITIONS == 0:
            yield None
    return None if count == most else ()
