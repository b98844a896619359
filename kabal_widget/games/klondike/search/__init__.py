"""Klondike's search. docs/study/klondike-search.md gives the method."""

import numpy as np

from kabal_widget.core.cards import Cards
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike import rules as klondike
from kabal_widget.games.klondike.search.beam import shortened
from kabal_widget.games.klondike.search.lines import winning_moves
from kabal_widget.games.klondike.search.masks import mask_of
from kabal_widget.games.klondike.search.runner import DepthFirstSearch
from kabal_widget.games.klondike.search.state import encode
from kabal_widget.games.klondike.search.verdicts import decide
from kabal_widget.games.klondike.search.visits import run_aloud
from kabal_widget.runtime import Work, finish
from kabal_widget.solver.search import Budget, Goal, Outcome, Visit
from kabal_widget.solver.table import copy_keys
from kabal_widget.solver.tidying import tidying


def prepare() -> None:
    finish(search(klondike.deal(1), Budget(), "short"))
    copy_keys(np.zeros(1, np.int64), np.zeros(1, np.int64))  # an easy deal never fills its table


def search(
    position: RulesPosition, budget: Budget, goal: Goal, visit: Visit | None = None
) -> Work[Outcome]:
    attempt = DepthFirstSearch(*encode(position), budget.memory_bytes // 2)
    if visit:
        run_aloud(attempt, position, budget, visit)
    verdict = yield from decide(position, attempt, budget)
    if verdict != "winnable" or goal == "verdict":
        return Outcome(verdict)
    if goal == "moves":
        return Outcome(verdict, winning_moves(position, attempt.win()))
    moves = winning_moves(position, (yield from shortened(position, attempt.win(), budget)))
    if budget.spend(0):
        moves = yield from tidying(position, moves, Budget())
    return Outcome(verdict, moves)


def can_free(position: RulesPosition, cards: Cards, budget: Budget) -> Work[bool | None]:
    """The pruning holds for cards of the columns only."""
    if set(cards) & {*position.stock, *position.waste}:
        return None
    attempt = DepthFirstSearch(*encode(position, goal=mask_of(cards)), budget.memory_bytes // 2)
    verdict = yield from decide(position, attempt, budget)
    return {"winnable": True, "unwinnable": False}.get(verdict)
