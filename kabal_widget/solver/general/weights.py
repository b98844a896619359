"""The weights of the prices, with a set for each kind of game."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from kabal_widget.core.rules.rules import Rules
from kabal_widget.solver.jit import Array
from kabal_widget.solver.weights import Weights, as_record, read_weights

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
FITTED = read_weights(WEIGHTS_FILE)
_WEIGHTS = np.dtype([(name, np.float64) for name in sorted(FITTED["runs"])])


def kind_of(rules: Rules) -> str:
    """The name of the set of weights that suits some rules."""
    if rules.foundations == "one":
        return "one_foundation"
    if rules.foundations == "runs":
        return "runs_and_rows" if rules.stock_size else "runs"
    if rules.has_waste and rules.passes:
        return "few_passes_single_cards" if rules.move == "one" else "few_passes"
    return {"one": "single_cards", "any": "heaps"}.get(rules.move, "whole_runs")


def packed(weights: Weights) -> Array:
    return as_record(weights, _WEIGHTS)


@lru_cache(maxsize=64)
def fitted_for(rules: Rules) -> Array:
    return packed(FITTED[kind_of(rules)])
