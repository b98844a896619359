"""Keeps a fair player to its plan, so that no hint undoes the last and most cost nothing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import Move

Planner: TypeAlias = Callable[[Knowledge], tuple[Move, ...]]


def keeping_to(planner: Planner) -> Planner:
    """The rest of the plan that was made when a card last came to light, if the player has
    followed it; otherwise a new one. The answer depends on the game alone, not on earlier calls."""
    latest: list[tuple[Knowledge, tuple[Move, ...]]] = []

    def fair_plan(known: Knowledge) -> tuple[Move, ...]:
        covers = [(each.hidden_counts, len(each.stock)) for each in known.so_far]
        since = len(known.moves)
        while since and covers[since - 1] == covers[-1]:
            since -= 1
        then = replace(known, stand_in=known.so_far[since], moves=known.moves[:since])
        made = known.moves[since:]
        kept = [plan for knowledge, plan in latest if knowledge == then]
        plan = kept[0] if kept else planner(then)
        latest[:] = [(then, plan)]
        is_followed = not made or (plan[: len(made)] == made and len(plan) > len(made))
        return plan[len(made) :] if is_followed else planner(known)

    return fair_plan


def rest_of_win(known: Knowledge, win_from: Callable[[Any], tuple[Move, ...]]) -> tuple[Move, ...]:
    """What is left of the win that was found where the player last went another way."""
    rest: tuple[Move, ...] = ()
    for position, move in zip(known.so_far, (None, *known.moves), strict=True):
        rest = rest[1:] if rest[:1] == (move,) else win_from(position)
    return rest


def until_new_card(known: Knowledge, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    position = known.stand_in
    for count, move in enumerate(moves, 1):
        position = position.after(move)
        if known.shows_a_card(position):
            return moves[:count]
    return moves
