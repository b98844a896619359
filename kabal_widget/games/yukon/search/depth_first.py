"""The kernel: a depth-first search that remembers the states it has found lost."""

from typing import Any, TypeAlias

import numpy as np

from kabal_widget.games.yukon.search.masks import CARDS
from kabal_widget.games.yukon.search.outlook import DEAD, distance
from kabal_widget.games.yukon.search.state import Start, State, key_of
from kabal_widget.games.yukon.search.steps import (
    MOST_STEPS,
    STRAIGHT,
    after,
    is_possible,
    list_steps,
)
from kabal_widget.solver.jit import Array, inner, kernel
from kabal_widget.solver.table import scrambled, slot

SEARCHING, WON, LOST = range(3)
#: A card is built at most once, and goes up once.
MOST_DEPTH = 2 * CARDS + 1
UNLISTED = -1
STEP_BITS = 8

Frame: TypeAlias = Any
#: A state on the line that is being searched, and the `choice` that led to it: a step, with its
#: score above the STEP_BITS. The first `untried` of its own `choices` are left, the best last.
FRAME = np.dtype(
    [(name, np.int64) for name in (*State._fields, "choice", "untried")]
    + [("choices", np.int64, MOST_STEPS)]
)
_NOISE = 100
#: Every card has to go up, so only the other steps make a win longer.
_COST_OF_BUILDING = 100


@kernel
def advance(
    start: Start, line: Array, depth: int, keys: Array, checks: Array, most: int, seed: int
) -> tuple[int, int, int]:
    """Searches on for `most` states. Gives the status, the depth reached and the states used."""
    states = 0
    while line[depth].loose & start.goal:
        frame = line[depth]
        state = State(frame.up, frame.loose, frame.crossed, frame.covered)
        if frame.untried == UNLISTED:
            if states == most:
                return SEARCHING, depth, states
            states += 1
            _list_choices(start, state, frame, keys, checks, seed)
        if frame.untried:
            depth += _try_next(start, state, frame, line[depth + 1], keys, checks)
        elif depth:
            _note_lost(keys, checks, state)
            depth -= 1
        else:
            return LOST, depth, states
    return WON, depth, states


@inner
def _list_choices(
    start: Start, state: State, frame: Frame, keys: Array, checks: Array, seed: int
) -> None:
    """Seed 0 orders the steps by their outlook, and each other seed adds its own noise."""
    choices, count = frame.choices[:], 0
    for index in range(list_steps(start, state, choices)):
        step = choices[index]
        child = after(start, state, step)
        if _is_lost(keys, checks, child) or not is_possible(start, state, step):
            continue
        score = distance(start, child)
        if score != DEAD:
            score += scrambled(seed * (step + 1 << 32 | 1)) % _NOISE
            score += _COST_OF_BUILDING if step >= STRAIGHT else 0
            _insert(choices, count, score << STEP_BITS | step)
            count += 1
    frame.untried = count


@inner
def _try_next(
    start: Start, state: State, frame: Frame, deeper: Frame, keys: Array, checks: Array
) -> bool:
    """Whether the best untried choice led on, and not to a state that was found lost meanwhile."""
    frame.untried -= 1
    choice = frame.choices[frame.untried]
    child = after(start, state, choice % (1 << STEP_BITS))
    deeper.up, deeper.loose, deeper.crossed, deeper.covered = child
    deeper.choice, deeper.untried = choice, UNLISTED
    return not _is_lost(keys, checks, child)


@inner
def _insert(choices: Array, count: int, choice: int) -> None:
    while count and choices[count - 1] < choice:
        choices[count] = choices[count - 1]
        count -= 1
    choices[count] = choice


@inner
def _note_lost(keys: Array, checks: Array, state: State) -> None:
    key, check = key_of(state)
    index = slot(keys, key)
    keys[index], checks[index] = key, check


@inner
def _is_lost(keys: Array, checks: Array, state: State) -> bool:
    key, check = key_of(state)
    return bool(checks[slot(keys, key)] == check)
