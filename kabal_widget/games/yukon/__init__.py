"""Yukon."""

from pathlib import Path

from kabal_widget.core.registry import Methods, register
from kabal_widget.games.yukon import advice, formats, rules


def add() -> None:
    register(
        rules.RULES,
        folder=Path(__file__).parent,
        modes={"yukon": {}},
        lessons=("yukon",),
        exercises={
            "sent_up_early": ("yukon", "What goes up stays up"),
            "wrong_king": ("yukon", "Which king?"),
            "covered_card": ("yukon", "Don't cover a card that must move"),
            "wrong_card": ("yukon", "Two cards, one place"),
        },
        formats=formats.FORMATS,
        methods=Methods(
            reasons=advice.REASONS,
            fewest_moves=advice.fewest_moves,
            compiled_search=f"{__name__}.search",
            fair_player=f"{__name__}.fair",
        ),
    )
