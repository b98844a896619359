"""Spider."""

from pathlib import Path

from kabal_widget.core.registry import Methods, register
from kabal_widget.games.spider import advice, formats, rules


def add() -> None:
    register(
        rules.RULES,
        folder=Path(__file__).parent,
        modes={f"spider{suits}": {"suits": suits} for suits in rules.SUIT_COUNTS},
        lessons=("spider",),
        formats=formats.FORMATS,
        methods=Methods(
            reasons=advice.REASONS,
            fewest_moves=advice.fewest_moves,
            compiled_search=f"{__name__}.search",
            fair_player=f"{__name__}.fair",
        ),
    )
