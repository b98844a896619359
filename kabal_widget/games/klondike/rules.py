"""The rules of Klondike, and its deal numbers."""

from typing import Any

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.rules import Family, Rules

TURNS = (1, 2, 3)
REDEALS = ("same", "reversed")
COLUMN_COUNT = 7

RULES = Family.of(
    "klondike",
    Rules(
        name="Klondike",
        columns=range(1, COLUMN_COUNT + 1),
        face_down=range(COLUMN_COUNT),
        move="run",
        empty="king",
        come_back=True,
        scoring="klondike",
    ),
    options={"turn": TURNS, "redeal": REDEALS},
    # PySolFC deals the face-down rows, then the face-up one, each from right to left.
    order=[
        column
        for first in (*range(1, COLUMN_COUNT), 0)
        for column in reversed(range(first, COLUMN_COUNT))
    ],
).rules


def deal(number: int, *, turn: int = 1, redeal: str = "same", **house_rules: Any) -> RulesPosition:
    """The deal that PySolFC gives this number."""
    return RULES.changed(turn=turn, redeal=redeal, **house_rules).deal(number)
