"""Pyramid."""

from pathlib import Path

from kabal_widget.core.registry import Methods, register
from kabal_widget.games.pyramid import advice, formats, rules


def add() -> None:
    register(
        rules.PyramidPosition,
        folder=Path(__file__).parent,
        modes={"pyramid": {"passes": 3}},
        lessons=("pyramid",),
        exercises={
            "stranded_card": ("pyramid", "See what you set free"),
            "drew_past": ("pyramid", "Look before you draw"),
        },
        formats=formats.FORMATS,
        methods=Methods(
            reasons=advice.REASONS,
            trap=advice.trap,
            fewest_moves=advice.fewest_moves,
            compiled_search=f"{__name__}.search",
            shortest_search=f"{__name__}.search",
            fair_player=f"{__name__}.fair",
        ),
    )
