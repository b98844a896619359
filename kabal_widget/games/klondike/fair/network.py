"""A small neural network that estimates a prospect's chance of being won by fair play.

Each unmoved card's rows are summed and rectified; the cards' results are pooled; and one more
layer gives the log-odds. tools/klondike_fit.py fits the weights.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np

from kabal_widget.games.klondike.fair.features import (
    ROWS,
    SURVEY,
    TABLE_ROWS,
    describe,
    describe_table,
    look_over,
)
from kabal_widget.games.klondike.search.state import Record, State, unmoved
from kabal_widget.solver.bits import lowest
from kabal_widget.solver.jit import LANES, Array, Vector, inner
from kabal_widget.solver.vectors import (
    plus,
    row,
    set_row,
    times,
    where_positive,
)

WEIGHTS_FOLDER = Path(__file__).with_name("weights")

# The weights are one table. After the cards' rows come those of the table as a whole, a row for
# each pooled figure, and the row of the output.
MIXING = ROWS + TABLE_ROWS
OUTPUT = MIXING + LANES
SHAPE = (OUTPUT + 1, LANES)

#: The workings of one estimate.
WORKINGS = np.dtype([("survey", SURVEY), ("layers", np.float32, (2, LANES))])
POOLED, MIXED = range(2)


def weights_file(turn: int, redeal: str) -> Path:
    return WEIGHTS_FOLDER / ("turn1.npy" if turn == 1 else f"turn{turn}-{redeal}.npy")


@cache
def read_weights(turn: int, redeal: str) -> Array:
    return np.load(weights_file(turn, redeal), allow_pickle=False).astype(np.float32)


@inner
def summed(weights: Array, rows: tuple[int, ...]) -> Vector:
    total = row(weights, rows[0])
    for index in rows[1:]:
        total = plus(total, row(weights, index))
    return total


@inner
def chance(workings: Record, weights: Array, state: State, layout: Record, face_down: int) -> float:
    survey, layers = workings.survey, workings.layers
    look_over(survey, state, layout)
    mixed = summed(weights, describe_table(survey, state, layout, face_down))
    pooled, cards = times(mixed, 0), unmoved(state)
    while cards:
        card = summed(weights, describe(survey, state, layout, lowest(cards)))
        pooled = plus(pooled, where_positive(card, card))
        cards &= cards - 1
    set_row(layers, POOLED, pooled)
    for unit in range(LANES):
        mixed = plus(mixed, times(row(weights, MIXING + unit), layers[POOLED, unit]))
    set_row(layers, MIXED, where_positive(mixed, mixed))
    odds = 0.0
    for unit in range(LANES):
        odds += layers[MIXED, unit] * weights[OUTPUT, unit]
    return 1 / (1 + math.exp(-odds))
