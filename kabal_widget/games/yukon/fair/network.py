"""A small neural network that estimates the chance of a win. `tools/yukon_fit.py` fits it.

Each trait of a card picks a row of weights. The card's rows are summed and rectified, and half of
the sums count for a win and half against it. The total for all cards is the log-odds.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np

from kabal_widget.solver.jit import Array, inner

WEIGHTS_FILE = Path(__file__).with_name("weights.npy")
UNITS = 32
_ZERO = np.float32(0)


@cache
def read_weights() -> Array:
    return np.load(WEIGHTS_FILE).astype(np.float32)


@inner
def chance(weights: Array, traits: Array, sums: Array) -> float:
    """Leaves each card's sums, before they are rectified, in `sums`."""
    odds, units = 0.0, sums.shape[1]  # loops of a constant length would not be vectorised
    for card in range(len(traits)):
        for unit in range(units):
            sums[card, unit] = 0
        if not traits[card, 0]:  # it is up
            continue
        for trait in range(traits.shape[1]):
            value = traits[card, trait]
            for unit in range(units):
                sums[card, unit] += weights[trait, value, unit]
        for unit in range(units // 2):
            odds += max(sums[card, unit], _ZERO) - max(sums[card, unit + units // 2], _ZERO)
    return 1 / (1 + math.exp(-odds))
