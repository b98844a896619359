"""The search in plain Python, which every game has: best first, by the game's estimate.

"unwinnable" is a proof, since it is said only when every way from every position has been tried.
The only moves that are forced are those that the game calls safe.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial, reduce

from kabal_widget.core.best_first import Node, Ways, best_first
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import methods_for
from kabal_widget.core.shortcuts import automatic_moves
from kabal_widget.runtime import Work
from kabal_widget.solver.search import MOST_VISITS, Budget, Goal, Outcome, Visit
from kabal_widget.solver.tidying import tidying

#: More than a position takes, with its key and its place in the queue.
BYTES_A_STATE = 2048
_SLICE_STATES = 64


def search(
    start: Position, budget: Budget, goal: Goal, visit: Visit | None = None
) -> Work[Outcome]:
    if start.is_won:
        return Outcome("winnable")
    ways, room = methods_for(start).ways, budget.memory_bytes // BYTES_A_STATE
    nodes = best_first(start, partial(with_safe_moves, ways), _crowded_estimate())
    for count, node in enumerate(nodes, 1):
        may_go_on = budget.spend(1) and count < room
        if visit and count <= MOST_VISITS:
            _tell(visit, node)
        if node.position.is_won:
            moves = node.moves()
            if goal == "short":
                moves = yield from tidying(start, moves, budget)
            return Outcome("winnable", moves)
        if not may_go_on:
            return Outcome("unknown")
        if count % _SLICE_STATES == 0:
            yield None
    return Outcome("unwinnable")


def _crowded_estimate() -> Callable[[Position], int]:
    """The estimate, made worse the longer the search has gone without turning a card.

    A dead end can hold a great many positions, all with the same cards face down.
    """
    crowds = Counter[tuple[int, ...]]()

    def estimate(position: Position) -> int:
        hidden = position.hidden_counts
        crowds[hidden] += any(hidden)
        return position.estimate() + 3 * math.isqrt(crowds[hidden])

    return estimate


def with_safe_moves(ways: Ways, position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """Some ways on, each with the safe moves that follow it."""
    for moves, after in ways(position):
        safe = automatic_moves(after, "safe")
        yield (*moves, *safe), reduce(Position.after, safe, after)


def _tell(visit: Visit, node: Node) -> None:
    assert node.parent is not None
    parent = node.parent.position
    for number, move in enumerate(node.last_moves, len(node.parent.moves()) + 1):
        position = parent.after(move)
        visit(position, parent, g=number, h=position.estimate())
        parent = position
