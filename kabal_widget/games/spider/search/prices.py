"""Turns named weights into the tables by which the search prices a position. Lower is better."""

import numpy as np

from kabal_widget.games.spider.search.layout import SUIT_SIZE
from kabal_widget.solver.jit import Array
from kabal_widget.solver.weights import Weights

DEEPEST = 255
#: A joint is where a run lies on something. Its index is whether that is face down, whether it is
#: of the same suit, its rank (0 for the table), and the rank of the run's highest card.
_JOINTS = (2, 2, 16, 16)
#: Ranks from -1 to 1. An unseen card counts as a middling one.
_HEIGHT = np.array([0, *np.linspace(-1, 1, SUIT_SIZE), 0, 0])
_PLAIN = ("move", "crowd", "row_crowd", "fill", "split")

#: A column's `mess` is the sum of its joints' and its runs' prices. Its `depth`, the sum over its
#: joints, is how far it is from empty. Its cost is the mess and the `curve` at that depth, which
#: flattens: one column nearly cleared is worth more than two half cleared.
PRICES = np.dtype(
    [
        ("mess", np.int16, _JOINTS),
        ("depth", np.int16, _JOINTS),
        ("runs", np.int16, SUIT_SIZE + 1),
        ("curve", np.int16, DEEPEST + 1),
        *((name, np.int64) for name in _PLAIN),
    ],
    align=True,
)


def prices_of(weights: Weights) -> Array:
    prices = np.zeros(1, PRICES)
    length, depth = np.arange(SUIT_SIZE + 1), np.arange(DEEPEST + 1)
    unfinished = weights["card"] * length + weights["short_run"] * length * (SUIT_SIZE - length)
    prices["runs"] = unfinished.round()
    prices["curve"] = (weights["curve"] * depth / (depth + max(1, weights["half_depth"]))).round()
    prices["mess"] = _joints(weights, "").round()
    prices["depth"] = _joints(weights, "depth_").clip(0).round()
    for name in _PLAIN:
        prices[name] = round(weights.get(name, 0))
    return prices


def _joints(weights: Weights, prefix: str) -> Array:
    def weighed(**features: Array) -> Array:
        return sum(weights.get(prefix + name, 0) * each for name, each in features.items())

    is_down, same_suit, under, rank = np.indices(_JOINTS, sparse=True)
    fits, is_king = under == rank + 1, rank == SUIT_SIZE
    face_up = weighed(
        other_suit=fits & (same_suit == 0),
        other_suit_rank=(fits & (same_suit == 0)) * _HEIGHT[rank],
        loose=~fits,
        loose_rank=~fits * _HEIGHT[rank],
        loose_king=is_king,
        over_lower=under <= rank,
        covered_rank=~fits * _HEIGHT[under],
        covered_ace=under == 1,
    )
    face_down = weighed(
        hidden=1, hidden_king=is_king, hidden_rank=_HEIGHT[rank], peek=face_up / 100
    )
    on_table = weighed(base=1, base_king=is_king, base_rank=_HEIGHT[rank])
    return np.where(under == 0, on_table, np.where(is_down, face_down, face_up))
