"""FreeCell."""

from pathlib import Path

from kabal_widget.core.registry import Methods, register
from kabal_widget.games.freecell import advice, rules
from kabal_widget.games.freecell.formats import FORMATS


def add() -> None:
    register(
        rules.RULES,
        folder=Path(__file__).parent,
        modes={"freecell": {}},
        auto_play="safe",
        lessons=("freecell", "freecell-strategy"),
        formats=FORMATS,
        methods=Methods(
            reasons=advice.REASONS,
            fewest_moves=advice.fewest_moves,
            compiled_search=f"{__name__}.search",
            shortest_search=f"{__name__}.search.optimal",
        ),
    )
