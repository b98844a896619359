"""Klondike."""

from pathlib import Path

from kabal_widget.core.registry import Methods, register
from kabal_widget.games.klondike import advice, rules
from kabal_widget.games.klondike.formats import FORMATS


def add() -> None:
    register(
        rules.RULES,
        folder=Path(__file__).parent,
        modes={
            "turn1": {"turn": 1, "redeal": "same"},
            "turn2": {"turn": 2, "redeal": "same"},
            "turn3": {"turn": 3, "redeal": "reversed"},
        },
        changeable=("redeal",),
        lessons=("klondike", "klondike-strategy"),
        exercises={
            "wrong_card": ("klondike-strategy", "Two cards, one place"),
            "wrong_king": ("klondike-strategy", "Which king?"),
            "drew_past": ("klondike-strategy", "Look before you draw"),
            "sent_up_early": ("klondike-strategy", "Up is not always best"),
            "covered_card": ("klondike-strategy", "Don't cover a card that must move"),
            "shifted_stock": ("klondike-strategy", "Count in threes"),
        },
        formats=FORMATS,
        methods=Methods(
            reasons=advice.REASONS,
            ways=advice.ways,
            fewest_moves=advice.fewest_moves,
            compiled_search=f"{__name__}.search",
            fair_player=f"{__name__}.fair",
        ),
    )
