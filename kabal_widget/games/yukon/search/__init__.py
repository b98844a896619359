"""Yukon's search: ever longer attempts at the game, and between them at easier ones."""

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.games.yukon import rules
from kabal_widget.games.yukon.search.depth_first import LOST, SEARCHING, WON
from kabal_widget.games.yukon.search.lines import winning_moves
from kabal_widget.games.yukon.search.masks import PAIRS
from kabal_widget.games.yukon.search.runner import Attempt, WatchedAttempt, most_states
from kabal_widget.solver.search import Budget, Goal, Outcome, Visit
from kabal_widget.solver.tidying import tidied

_FIRST_STATES = 4000
_GROWTH = 4
#: An attempt at an easier game gets this many times fewer states than one at the game.
_EASIER_SHARE = 8


def prepare() -> None:
    search(rules.deal(1), Budget(), "verdict")


def search(position: Position, budget: Budget, goal: Goal, visit: Visit | None = None) -> Outcome:
    attempt = WatchedAttempt(position) if visit else Attempt(position)
    status = _decide(position, attempt, budget)
    if visit and isinstance(attempt, WatchedAttempt):
        attempt.tell(visit, budget)
    if status != WON:
        return Outcome("unwinnable" if status == LOST else "unknown")
    if goal == "verdict":
        return Outcome("winnable")
    moves = winning_moves(position, attempt.steps())
    return Outcome("winnable", tidied(position, moves) if goal == "short" else moves)


def _decide(position: Position, attempt: Attempt, budget: Budget) -> int:
    states, most = _FIRST_STATES, most_states(budget)
    while (status := attempt.run(min(states, most), budget)) == SEARCHING and budget.spend(0):
        if _is_lost_when_easier(position, min(states // _EASIER_SHARE, most), budget):
            return LOST
        if states >= most * _EASIER_SHARE:
            break
        states *= _GROWTH
    return status


def _is_lost_when_easier(position: Position, states: int, budget: Budget) -> bool:
    """Frees one pair of twins after another, except those with which a win turns up.

    Wins are quick to find, and each pair that has no part in the loss makes its proof shorter.
    """
    free = 0
    for pair in PAIRS:
        status = Attempt(position, free | pair).run(states, budget)
        if status == LOST:
            return True
        if status == SEARCHING:
            free |= pair
    return False
