"""What each shape of a pyramid needs at the least, if the talon had any card at any time."""

from typing import Any, TypeAlias

import numpy as np

from kabal_widget.core.cards import RANK, Card, Cards
from kabal_widget.games.pyramid.rules import TOTAL
from kabal_widget.games.pyramid.search.shapes import FREE, SLOT_SETS, WITHOUT
from kabal_widget.games.pyramid.search.state import KING, TALON, Deal, Node
from kabal_widget.solver import bits
from kabal_widget.solver.jit import Array, inner, kernel

Bound: TypeAlias = Any

#: The fewest removals that take a shape to the goal and, by rank, the fewest cards of the talon.
BOUND = np.dtype([("removals", np.int8), ("needed", np.int8, KING)])
_MANY = 99


def bounds_of(slots: tuple[Card | None, ...], goal: Cards = ()) -> Array:
    """A BOUND for each shape. No search reaches a shape with a slot that is empty here.

    With a `goal`, only those cards have to be removed.
    """
    bounds = np.full(len(FREE) * BOUND.itemsize, _MANY, np.int8).view(BOUND)
    wanted = sum(1 << slot for slot, card in enumerate(slots) if card in goal or not goal)
    bounds[SLOT_SETS & wanted == 0] = 0
    _fill(bounds, np.array([RANK[card] if card else KING for card in slots], np.int64))
    return bounds


@kernel
def _fill(bounds: Array, ranks: Array) -> None:
    """Each shape from the smaller ones that a removal leaves."""
    for shape in range(1, len(bounds)):
        free = FREE[shape]
        while free:
            card, free = bits.lowest(free), free & free - 1
            rest = WITHOUT[shape, card]
            _lower(bounds[shape], bounds[rest], TOTAL - ranks[card])
            others = free
            while others:
                other, others = bits.lowest(others), others & others - 1
                if ranks[card] + ranks[other] == TOTAL:
                    _lower(bounds[shape], bounds[WITHOUT[rest, other]], 0)


@inner
def _lower(bound: Bound, rest: Bound, taken: int) -> None:
    """Allow for a removal that takes this rank from the talon (0 for none), and leaves `rest`."""
    bound.removals = min(bound.removals, rest.removals + 1)
    for rank in range(1, KING):
        bound.needed[rank] = min(bound.needed[rank], rest.needed[rank] + (rank == taken))


@inner
def lacks_partners(deal: Deal, bound: Bound, node: Node) -> bool:
    is_short = False
    for rank in range(1, KING):
        is_short |= bits.count(node.cards & TALON & deal.of_rank[rank]) < bound.needed[rank]
    return is_short
