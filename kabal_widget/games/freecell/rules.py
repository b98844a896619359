"""The rules of FreeCell, and its deal numbers."""

from collections.abc import Sequence
from typing import Any

from kabal_widget.core.cards import DECK, SUITS, Card, Cards
from kabal_widget.core.deals import microsoft_shuffle
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.rules import Family, Rules

SIZES = {"cells": range(9), "columns": range(4, 11), "ranks": range(3, 14)}
USUAL = {"cells": 4, "columns": 8, "ranks": 13}


def _shuffle(rules: Rules, number: int) -> list[Card]:
    return microsoft_shuffle(number, DECK[: len(SUITS) * rules.ranks] * rules.decks)


RULES = Family.of(
    "freecell",
    Rules(name="FreeCell", columns=(7, 7, 7, 7, 6, 6, 6, 6), cells=4),
    sizes=SIZES,
    shuffle=_shuffle,
    last_deal=2**33 - 1,
    column_words="freecell.column",
).rules


def deal(
    number: int, *, cells: int = 4, columns: int = 8, ranks: int = 13, **house_rules: Any
) -> RulesPosition:
    """The deal that Microsoft FreeCell gives this number. A short deck is shuffled likewise."""
    return RULES.changed(cells=cells, columns=columns, ranks=ranks, **house_rules).deal(number)


def dealt_out(cards: Sequence[Card], columns: int) -> list[Cards]:
    return [tuple(cards[index::columns]) for index in range(columns)]
