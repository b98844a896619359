"""Decides a position: ever longer attempts at the game, and between them at easier ones."""

import random
from collections.abc import Iterator, Sequence
from itertools import count

from kabal_widget.core.position import Position
from kabal_widget.games.yukon.search.depth_first import LOST, SEARCHING
from kabal_widget.games.yukon.search.masks import PAIRS
from kabal_widget.games.yukon.search.runner import Attempt, most_states
from kabal_widget.runtime import Work
from kabal_widget.solver.search import Budget

_FIRST_STATES = 8000
#: The trial of one pair gets this many times fewer states than the proof that follows.
_TRIAL_SHARE = 16


def decide(position: Position, attempt: Attempt, budget: Budget) -> Work[int]:
    """WON leaves the win in `attempt`. SEARCHING means that the budget or the memory ran out."""
    for order, states in zip(_orders(), _efforts(most_states(budget)), strict=False):
        status = yield from attempt.run(states // 2, budget)
        if status != SEARCHING or not budget.spend(0):
            return status
        if (yield from _is_lost_when_easier(position, attempt.goal, order, states, budget)):
            return LOST
    return (yield from attempt.run(most_states(budget), budget))


def _efforts(most: int) -> Iterator[int]:
    states = _FIRST_STATES
    while states < most:
        yield states
        states += states // 2


def _orders() -> Iterator[Sequence[int]]:
    """No one order of freeing the pairs suits every loss."""
    yield from (PAIRS[::-1], PAIRS)
    for seed in count():
        generator = random.Random(seed)
        yield sorted(PAIRS, key=lambda _: generator.random())


def _is_lost_when_easier(
    position: Position, goal: int, pairs: Sequence[int], states: int, budget: Budget
) -> Work[bool]:
    """Frees one pair of twins after another, except those with which a win turns up.

    Wins are quick to find, and each pair that has no part in the loss makes its proof shorter.
    """
    free = 0
    for pair in pairs:
        trial = Attempt(position, free | pair, goal=goal)
        status = yield from trial.run(states // _TRIAL_SHARE, budget)
        if status == LOST:
            return True
        if status == SEARCHING:
            free |= pair
    return (yield from Attempt(position, free, goal=goal).run(states, budget)) == LOST
