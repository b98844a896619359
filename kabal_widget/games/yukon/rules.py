"""The rules of Yukon, and its deal numbers."""

from typing import Any

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.rules import Family, Rules

COLUMN_COUNT = 7

RULES = Family.of(
    "yukon",
    Rules(
        name="Yukon",
        columns=(1, 6, 7, 8, 9, 10, 11),
        face_down=range(COLUMN_COUNT),
        move="any",
        empty="king",
    ),
    # PySolFC deals six rows face down, four face up, and one across the table.
    order=[
        column
        for first in (*range(1, COLUMN_COUNT), 1, 1, 1, 1, 0)
        for column in range(first, COLUMN_COUNT)
    ],
).rules


def deal(number: int, **house_rules: Any) -> RulesPosition:
    """The deal that PySolFC gives this number."""
    return RULES.changed(**house_rules).deal(number)
