"""Finds the positions that a search leaps over, as fc-solve's does with several moves in a step."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise

from kabal_widget.core.best_first import best_first, single_moves
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.position import Position
from kabal_widget.readers.moves_between import moves_to, supports

#: How many positions one leap may reach.
_EFFORT = 10_000


def bridged(path: Sequence[Position]) -> Iterator[Position]:
    """The path with its leaps filled in, up to the first for which no moves are found."""
    yield from path[:1]
    is_whole = True
    for position, target in pairwise(path):
        try:
            moves_to(target, position)
        except IllegalMove:
            stones = _way_between(position, target) if is_whole else None
            is_whole = stones is not None
            yield from stones or ()
        yield target


@lru_cache(maxsize=64)  # a tree tells of its selected node at every drawing
def _way_between(start: Position, target: Position) -> tuple[Position, ...] | None:
    """Best first, by how many cards lie on something other than in the target."""
    wanted, goal = supports(target).items(), target.key
    nodes = best_first(start, single_moves, lambda each: 2 * len(supports(each).items() - wanted))
    found = next((node for node in islice(nodes, _EFFORT) if node.position.key == goal), None)
    return tuple(node.position for node in found.path()[:-1]) if found else None
