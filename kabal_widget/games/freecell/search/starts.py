"""Positions as the search takes them: 52 pairs of a card and its place, lower cards first.

A short deck is searched as the highest ranks of a whole one, with the others already up.
"""

from collections.abc import Sequence

import numpy as np

from kabal_widget.core.cards import DECK, Card
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.freecell.rules import USUAL
from kabal_widget.games.freecell.search.layout import CELL, FOUNDATION
from kabal_widget.solver.jit import Array, inner, kernel

_COLUMNS = USUAL["columns"]


def numbered_cards(position: RulesPosition) -> dict[int, Card]:
    return dict(enumerate(position.deck, len(DECK) - len(position.deck)))


def start_of(position: RulesPosition) -> Array:
    """An array of one start."""
    numbers = {card: number for number, card in numbered_cards(position).items()}
    piles = (*enumerate(position.columns), (CELL, position.cells))
    places = {numbers[card]: place for place, cards in piles for card in cards if card}
    up = [(number, FOUNDATION) for number in range(len(DECK)) if number not in places]
    return np.array([[*places.items(), *up]], np.uint8)


def dealt_starts(deals: Sequence[int]) -> Array:
    """The engine's shuffle for many deals at once, since it takes as long as a search does."""
    starts = np.empty((len(deals), 52, 2), np.uint8)
    _deal(np.array(deals, np.int64), starts, np.empty(52, np.uint8))
    return starts


@kernel
def _deal(numbers: Array, starts: Array, deck: Array) -> None:
    for row in range(len(numbers)):
        number = state = numbers[row]
        for card in range(52):
            deck[card] = card
        for dealt in range(52):
            state = (state * 214013 + 2531011) & 0xFFFFFFFF
            pick = _draw(number, state) % (52 - dealt)
            starts[row, dealt, 0], starts[row, dealt, 1] = deck[pick], dealt % _COLUMNS
            deck[pick] = deck[51 - dealt]


@inner
def _draw(number: int, state: int) -> int:
    if number < 2**31:
        return state >> 16 & 0x7FFF
    return state >> 16 | 0x8000 if number < 2**32 else (state >> 16) + 1
