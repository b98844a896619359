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
        formats=formats.FORMATS,
        methods=Methods(
            reasons=advice.REASONS,
            fewest_moves=advice.fewest_moves,
            compiled_search=f"{__name__}.search",
            fair_player=f"{__name__}.fair",
        ),
    )
