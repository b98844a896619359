"""The kernel: a depth-first search that remembers the states it has found lost."""

from typing import Any, TypeAlias

import numpy as np

from kabal_widget.games.yukon.search.masks import CARDS
from kabal_widget.games.yukon.search.outlook import DEAD, distance
from kabal_widget.games.yukon.search.state import Start, State
from kabal_widget.games.yukon.search.steps import MOST_STEPS, after, is_possible, list_steps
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
_SPREAD = 0x2545F4914F6CDD1D


@kernel
def advance(
    start: Start, line: Array, depth: int, keys: Array, checks: Array, most: int, seed: int
) -> tuple[int, int, int]:
    """Searches on for `most` states. Gives the status, the depth reached and the states used."""
    states = 0
    while line[depth].loose:
        frame = line[depth]
        state = State(frame.up, frame.loose, frame.crossed, frame.covered)
        if frame.untried == UNLISTED:
            if states == most:
                return SEARCHING, depth, states
            states += 1
            _list_choices(start, state, frame, keys, checks, seed)
        if frame.untried:
            frame.untried -= 1
            choice = frame.choices[frame.untried]
            child = after(start, state, choice % (1 << STEP_BITS))
            if not _is_lost(keys, checks, child):
                depth += 1
                frame = line[depth]
                frame.up, frame.loose, frame.crossed, frame.covered = child
                frame.choice, frame.untried = choice, UNLISTED
        elif depth:
            key, check = _key(state)
            index = slot(keys, key)
            keys[index], checks[index] = key, check
            depth -= 1
        else:
            return LOST, depth, states
    return WON, depth, states


@inner
def _list_choices(
    start: Start, state: State, frame: Frame, keys: Array, checks: Array, seed: int
) -> None:
    """Seed 0 orders the steps by their outlook alone, and each other seed in its own way."""
    choices, count = frame.choices, 0
    for index in range(list_steps(start, state, choices)):
        step = choices[index]
        child = after(start, state, step)
        if _is_lost(keys, checks, child) or not is_possible(start, state, step):
            continue
        score = distance(start, child)
        if score != DEAD:
            score += scrambled(seed * (step + 1 << 32 | 1)) % _NOISE
            _insert(choices, count, score << STEP_BITS | step)
            count += 1
    frame.untried = count


@inner
def _insert(choices: Array, count: int, choice: int) -> None:
    while count and choices[count - 1] < choice:
        choices[count] = choices[count - 1]
        count -= 1
    choices[count] = choice


@inner
def _key(state: State) -> tuple[int, int]:
    """Two words that tell the state exactly. A crossed card is neither up nor loose."""
    check = state.up | state.crossed | 1 << CARDS
    return (state.loose | state.crossed) ^ check * _SPREAD, check


@inner
def _is_lost(keys: Array, checks: Array, state: State) -> bool:
    key, check = _key(state)
    return bool(checks[slot(keys, key)] == check)
