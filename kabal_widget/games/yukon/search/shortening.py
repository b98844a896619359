"""Finds more wins, in other orders, and keeps a short one."""

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.games.yukon.search.depth_first import WON
from kabal_widget.games.yukon.search.lines import winning_moves
from kabal_widget.games.yukon.search.runner import Attempt
from kabal_widget.games.yukon.search.steps import STRAIGHT, Steps
from kabal_widget.runtime import Work
from kabal_widget.solver.search import Budget
from kabal_widget.solver.tidying import tidying

_ATTEMPTS, _STATES = 100, 300
#: Only the engine can count a win's shifts, which takes longer than to find it.
_FINALISTS = 10


def leanest_wins(position: Position, first: Steps, budget: Budget) -> Work[list[Steps]]:
    """Those that build least come first. Positions that are of one state get the same."""
    wins = [first]
    for seed in range(1, _ATTEMPTS):
        attempt = Attempt(position, seed=seed)
        if (yield from attempt.run(_STATES, budget)) == WON:
            wins.append(attempt.steps())
    wins.sort(key=lambda steps: sum(step >= STRAIGHT for step in steps))
    return wins[:_FINALISTS]


def short_win(position: Position, first: Steps, budget: Budget) -> Work[tuple[Move, ...]]:
    leanest = yield from leanest_wins(position, first, budget)
    wins = (winning_moves(position, steps) for steps in leanest)
    return (yield from tidying(position, min(wins, key=len), budget))
