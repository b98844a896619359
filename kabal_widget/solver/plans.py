"""Keeps a fair player to its plan, so that no hint undoes the last and most cost nothing."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from typing import Any, TypeAlias

from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import Move

Planner: TypeAlias = Callable[[Knowledge], tuple[Move, ...]]
_FIRST_DOUBLING = 8


def keeping_to(planner: Planner) -> Planner:
    """The rest of the plan that was made when a card last came to light, if the player has
    followed it; otherwise a new one. The answer depends on the game alone, not on earlier calls.

    New plans could undo each other for ever. So a plan also stands if it was made 8, 16, 32 ...
    moves after the card, until the next of those.
    """
    plans: deque[tuple[Knowledge, tuple[Move, ...]]] = deque(maxlen=3)

    def plan_at(known: Knowledge, played: int) -> tuple[Move, ...]:
        then = replace(known, stand_in=known.so_far[played], moves=known.moves[:played])
        kept = [plan for knowledge, plan in list(plans) if knowledge == then]
        plans.append((then, plan := kept[0] if kept else planner(then)))
        return plan

    def fair_plan(known: Knowledge) -> tuple[Move, ...]:
        never_drawn = accumulate((len(each.stock) for each in known.so_far), min)
        covers = list(zip((each.hidden_counts for each in known.so_far), never_drawn, strict=True))
        since, now = covers.index(covers[-1]), len(known.moves)
        doubled = 1 << (now - since).bit_length() >> 1
        for played in [since] + [since + doubled] * (doubled >= _FIRST_DOUBLING):
            plan, made = plan_at(known, played), known.moves[played:]
            if not made or (plan[: len(made)] == made and len(plan) > len(made)):
                return plan[len(made) :]
        return planner(known)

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
