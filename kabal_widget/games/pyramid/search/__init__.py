"""Pyramid's search: a greedy one for the verdict, and then A* for a shortest win."""

from kabal_widget.core.cards import Cards
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.games.pyramid.rules import PyramidPosition, deal
from kabal_widget.games.pyramid.search.best_first import EXHAUSTED, WON
from kabal_widget.games.pyramid.search.runner import BestFirstSearch
from kabal_widget.runtime import Work, finish
from kabal_widget.solver.search import Budget, Goal, Outcome, Visit


def prepare() -> None:
    finish(search(deal(1), Budget(), "verdict"))


def search(
    position: Position, budget: Budget, goal: Goal, visit: Visit | None = None
) -> Work[Outcome]:
    assert isinstance(position, PyramidPosition)
    attempt = BestFirstSearch(position, shortest=False)
    status = yield from attempt.run(budget)
    moves = attempt.winning_moves() if status == WON and goal != "verdict" else ()
    if moves and goal == "short":
        attempt = BestFirstSearch(position, shortest=True)
        moves = attempt.winning_moves() if (yield from attempt.run(budget)) == WON else moves
    if visit:
        attempt.tell(visit, budget)
    if status != WON:
        return Outcome("unwinnable" if status == EXHAUSTED else "unknown")
    return Outcome("winnable", moves)


def shortest(position: Position, win: tuple[Move, ...], budget: Budget) -> Work[Outcome]:
    assert isinstance(position, PyramidPosition)
    attempt = BestFirstSearch(position, shortest=True)
    if (yield from attempt.run(budget)) == WON:
        return Outcome("winnable", moves := attempt.winning_moves(), len(moves))
    return Outcome("winnable", win, attempt.lower_bound)


def can_free(position: PyramidPosition, cards: Cards, budget: Budget) -> Work[bool | None]:
    status = yield from BestFirstSearch(position, shortest=False, goal=cards).run(budget)
    return {WON: True, EXHAUSTED: False}.get(status)
