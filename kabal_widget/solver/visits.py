"""Tells a `visit` of a compiled search's nodes, as the engine's positions, one move apart."""

from collections.abc import Callable, Iterable

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.solver.search import MOST_VISITS, Budget, Visit


def tell_nodes(
    visit: Visit,
    start: Position,
    parents: Iterable[int],
    step: Callable[[int, Position], tuple[Iterable[Move], int]],
    budget: Budget,
) -> None:
    """`parents` has each node's parent, an earlier node or -1 for the start. `step` gives a
    node's moves from its parent's position, and its score. g counts moves, and h is the score."""
    reached, told = {-1: (start, 0)}, 0
    for index, parent_index in enumerate(parents):
        parent, depth = reached[int(parent_index)]
        moves, score = step(index, parent)
        for move in moves:
            position, depth, told = parent.after(move), depth + 1, told + 1
            visit(position, parent, g=depth, h=score)
            parent = position
        reached[index] = parent, depth
        if told >= MOST_VISITS or (budget.stop is not None and budget.stop.is_set()):
            break
