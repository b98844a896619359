"""The compiled search for any `Rules`. It takes the rules as data, so it is compiled once."""

import numpy as np

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.rules import Rules
from kabal_widget.runtime import Work, finish
from kabal_widget.solver.general.best_first import EXHAUSTED, WON
from kabal_widget.solver.general.freeing import freed_together
from kabal_widget.solver.general.runner import Attempt
from kabal_widget.solver.general.seen import copy_slots
from kabal_widget.solver.general.weights import FITTED, fitted_for, kind_of, packed
from kabal_widget.solver.search import Budget, Goal, Outcome, Visit
from kabal_widget.solver.tidying import tidying

__all__ = ["freed_together", "prepare", "search"]

_DEARER_MOVES = (40, 100, 200, 400)
_HASTY_STATES, _PATIENT_STATES = 60_000, 400_000


def prepare() -> None:
    finish(search(Rules(columns=[7] * 7, cells=3).deal(1), Budget(), "moves"))
    copy_slots(np.zeros(1, np.int64), np.zeros(1, np.int64))  # an easy deal never fills its table


def search(
    position: Position, budget: Budget, goal: Goal, visit: Visit | None = None
) -> Work[Outcome]:
    assert isinstance(position, RulesPosition)
    if position.is_won:
        return Outcome("winnable")
    attempt = Attempt(position, fitted_for(position.rules))
    status = yield from attempt.run(budget)
    if visit:
        attempt.tell(visit, budget)
    if status != WON:
        return Outcome("unwinnable" if status == EXHAUSTED else "unknown")
    moves = () if goal == "verdict" else attempt.moves_to(len(attempt.nodes) - 1)
    del attempt  # the next may need the memory
    if goal == "short":
        moves = yield from _shortened(position, moves, budget)
    return Outcome("winnable", moves)


def _shortened(
    start: RulesPosition, win: tuple[Move, ...], budget: Budget
) -> Work[tuple[Move, ...]]:
    """Search again with moves dearer and dearer, for as long as that still finds a win."""
    weights = FITTED[kind_of(start.rules)]
    states = _PATIENT_STATES if budget.is_patient else _HASTY_STATES
    for price in _DEARER_MOVES:
        attempt = Attempt(start, packed({**weights, "move": weights["move"] + price}))
        if (yield from attempt.run(budget, states)) != WON:
            break
        win = min(win, attempt.moves_to(len(attempt.nodes) - 1), key=len)
    return (yield from tidying(start, win, budget))
