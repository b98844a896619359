"""The fitted weights, which `python -m tools.freecell_fit` writes."""

from pathlib import Path

from kabal_widget.games.freecell.search.layout import WEIGHTS
from kabal_widget.solver import weights
from kabal_widget.solver.jit import Array

FILE = Path(__file__).with_suffix(".toml")


def read_weights() -> dict[str, Array]:
    return {
        name: weights.as_record(each, WEIGHTS) for name, each in weights.read_weights(FILE).items()
    }
