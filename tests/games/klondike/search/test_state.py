"""The kernels' states leave out draws and shifts. Their steps must still be the engine's moves."""

import random
from functools import reduce

from numba import njit

from kabal_widget.core.moves import FOUNDATION
from kabal_widget.engine import Position, klondike
from kabal_widget.games.klondike.search.masks import CARDS, foundation_tops, numbers_in
from kabal_widget.games.klondike.search.state import (
    BACKWARDS,
    built,
    drawable,
    encode,
    fitting,
    rising,
)
from tests.games.klondike.search.unpruned import MODES, made_up_position
from tests.positions import random_line


@njit
def steps(state, layout):
    """The cards that can be placed, those that can go up, and the built ones."""
    free = state.bases | state.reserve | foundation_tops(state.up)
    free |= drawable(state, layout, 0) | drawable(state, layout, BACKWARDS)
    return fitting(state) & free, rising(state) & (free | built(state)), built(state)


def engine_steps(start, built_cards):
    """The same on the engine, after any number of draws and of shifts of built cards."""
    places, raises, seen, waiting = set(), set(), {start.key}, [start]
    while waiting:
        position = waiting.pop()
        for move in position.legal_moves():
            if move.to == FOUNDATION:
                raises.add(move.card)
            elif move.card and move.card not in built_cards:
                places.add(move.card)
            elif (child := position.after(move)).key not in seen:
                seen.add(child.key)
                waiting.append(child)
    return places, raises


def test_a_state_offers_just_what_the_engine_does():
    for seed in range(300):
        turn, redeal = MODES[seed % len(MODES)]
        dealt = klondike.deal(seed + 1, turn=turn, redeal=redeal)
        start = dealt if seed % 5 < 2 else made_up_position(random.Random(seed))
        position = reduce(Position.after, random_line(start, seed, seed % 40), start)
        places, raises, lying = (
            {CARDS[number] for number in numbers_in(cards)} for cards in steps(*encode(position))
        )
        assert (places, raises) == engine_steps(position, lying), position
