"""The rules of Spider, and its deal numbers."""

from typing import Any

from kabal_widget.core.cards import RANK, Card
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.rules import Family, Rules

SUIT_COUNTS = (1, 2, 4)
COLUMN_COUNT = 10
_HEIGHTS = (6, 5, 5, 6, 5, 5, 6, 5, 5, 6)

RULES = Family.of(
    "spider",
    Rules(
        name="Spider",
        decks=2,
        suits=1,
        columns=_HEIGHTS,
        face_down=[height - 1 for height in _HEIGHTS],
        build="any",
        move="suit run",
        draw="columns",
        deal_on_gaps=False,
        foundations="runs",
        scoring="spider",
    ),
    options={"suits": SUIT_COUNTS},
    # PySolFC deals the fifth row to every third column.
    order=[column for step in (1, 1, 1, 1, 3, 1) for column in range(0, COLUMN_COUNT, step)],
).rules


def continues(under: Card, card: Card) -> bool:
    return under[1] == card[1] and RANK[under] == RANK[card] + 1


def deal(number: int, *, suits: int = 1, **house_rules: Any) -> RulesPosition:
    """The deal that PySolFC gives this number."""
    return RULES.changed(suits=suits, **house_rules).deal(number)
