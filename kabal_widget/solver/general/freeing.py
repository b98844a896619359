"""Goes through a whole dead end, and reads off which cards have left their places in each node."""

import numpy as np

from kabal_widget.core.cards import Card, Cards
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.runtime import Work
from kabal_widget.solver.general.best_first import EXHAUSTED
from kabal_widget.solver.general.encoding import encoding_of
from kabal_widget.solver.general.runner import Attempt
from kabal_widget.solver.general.weights import fitted_for
from kabal_widget.solver.jit import Array
from kabal_widget.solver.search import Budget

#: A pile has fewer than 2 ** this many cards.
_DOUBLINGS = 6


def freed_together(
    position: RulesPosition, cards: Cards, budget: Budget
) -> Work[list[frozenset[Card]]]:
    """Each set of the cards that some line frees. There is none if the budget runs out."""
    attempt = Attempt(position, fitted_for(position.rules))
    if (yield from attempt.run(budget)) != EXHAUSTED:
        return []
    bits = {card: 1 << number for number, card in enumerate(cards)}
    in_place = _in_place_on_table(position, attempt, bits)
    for place, card in enumerate(position.waste + position.stock):
        in_place |= (attempt.nodes["talon"] >> place & 1) * bits.get(card, 0)
    return [
        frozenset(card for card, bit in bits.items() if not mask & bit)
        for mask in np.unique(in_place).tolist()
    ]


def _in_place_on_table(position: RulesPosition, attempt: Attempt, bits: dict[Card, int]) -> Array:
    """A card is in its place for as long as the pile that it topped at the start is in a row."""
    tables, ids = attempt.tables, encoding_of(position.rules, position.lowest).pile_ids
    below = tables.piles["below"][: tables.progress["piles"].item()]
    held, piles = np.zeros(len(below), np.int64), {pile.id: pile for pile in position.piles()}
    for name, number in zip(ids, tables.rows[0].tolist(), strict=True):
        for card in reversed(piles[name].cards):
            held[number], number = held[number] | bits.get(card, 0), below[number]
    for _ in range(_DOUBLINGS):  # so that each pile gets the cards of all the piles below it
        held, below = held | held[below], below[below]
    in_place = np.zeros(len(attempt.nodes), np.int64)
    for column in tables.rows[: len(in_place)].T:
        in_place |= held[column]
    return in_place
