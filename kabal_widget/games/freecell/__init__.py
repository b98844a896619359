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
        exercises={
            "covered_card": ("freecell-strategy", "Aces first"),
            "no_free_cell": ("freecell-strategy", "Keep the cells free"),
            "sent_up_early": ("freecell-strategy", "Keep middle cards down"),
            "wrong_card": ("freecell-strategy", "Two cards, one place"),
            "no_empty_column": ("freecell-strategy", "Spend the empty column well"),
        },
        formats=FORMATS,
        methods=Methods(
            reasons=advice.REASONS,
            fewest_moves=advice.fewest_moves,
            compiled_search=f"{__name__}.search",
            shortest_search=f"{__name__}.search.optimal",
        ),
    )
