"""The fitted weights, which `python -m tools.freecell_fit` writes."""

import tomllib
from pathlib import Path

import numpy as np

from kabal_widget.games.freecell.search.layout import WEIGHTS
from kabal_widget.solver.jit import Array

FILE = Path(__file__).with_suffix(".toml")


def read_weights() -> dict[str, Array]:
    """Each set of weights by its name, as an array of one record. A weight left out is 0."""
    sets = tomllib.loads(FILE.read_text(encoding="utf-8"))
    return {
        name: np.array([tuple(values.get(field, 0) for field in WEIGHTS.names or ())], WEIGHTS)
        for name, values in sets.items()
    }
