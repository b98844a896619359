"""Yukon's search: depth first with restarts, and easier games for the losses that are hard."""

from kabal_widget.core.cards import Cards
from kabal_widget.core.position import Position
from kabal_widget.games.yukon import rules
from kabal_widget.games.yukon.search.depth_first import LOST, WON
from kabal_widget.games.yukon.search.lines import winning_moves
from kabal_widget.games.yukon.search.masks import mask_of
from kabal_widget.games.yukon.search.runner import Attempt, WatchedAttempt
from kabal_widget.games.yukon.search.shortening import short_win
from kabal_widget.games.yukon.search.verdicts import decide
from kabal_widget.runtime import Work, finish
from kabal_widget.solver.search import Budget, Goal, Outcome, Visit


def prepare() -> None:
    finish(search(rules.deal(1), Budget(), "verdict"))


def search(
    position: Position, budget: Budget, goal: Goal, visit: Visit | None = None
) -> Work[Outcome]:
    attempt = WatchedAttempt(position) if visit else Attempt(position)
    status = yield from decide(position, attempt, budget)
    if visit and isinstance(attempt, WatchedAttempt):
        attempt.tell(visit, budget)
    if status != WON:
        return Outcome("unwinnable" if status == LOST else "unknown")
    if goal == "short":
        return Outcome("winnable", (yield from short_win(position, attempt.steps(), budget)))
    return Outcome("winnable", winning_moves(position, attempt.steps()) if goal == "moves" else ())


def can_free(position: Position, cards: Cards, budget: Budget) -> Work[bool | None]:
    status = yield from decide(position, Attempt(position, goal=mask_of(cards)), budget)
    return {WON: True, LOST: False}.get(status)
