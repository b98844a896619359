"""Keeps a fair player to its plan, so that no hint undoes the last and most cost nothing."""

from collections.abc import Callable
from typing import TypeAlias

from kabal_widget.core.history import History
from kabal_widget.core.moves import Move

Planner: TypeAlias = Callable[[History], tuple[Move, ...]]


def keeping_to(planner: Planner) -> Planner:
    """The rest of the plan that was made when a card last came to light, if the player has
    followed it; otherwise a new one. The answer depends on the game alone, not on earlier calls."""
    latest: list[tuple[History, tuple[Move, ...]]] = []

    def fair_plan(history: History) -> tuple[Move, ...]:
        covers = [(each.face_down, len(each.stock)) for each in history.so_far]
        since = history.played
        while since and covers[since - 1] == covers[-1]:
            since -= 1
        then, made = history.at(since).extended([]), history.moves_since(since)
        known = [plan for game, plan in latest if game == then]
        plan = known[0] if known else planner(then)
        latest[:] = [(then, plan)]
        is_followed = not made or (plan[: len(made)] == made and len(plan) > len(made))
        return plan[len(made) :] if is_followed else planner(history)

    return fair_plan
