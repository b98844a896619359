import numpy as np
import pytest
from numba import njit

from kabal_widget.engine import from_dict, klondike
from kabal_widget.games.klondike.fair.network import SHAPE, read_weights
from kabal_widget.games.klondike.fair.prospects import OUTLOOK, look_ahead
from kabal_widget.games.klondike.fair.situation import Situation
from kabal_widget.solver.jit import LANES
from kabal_widget.solver.vectors import (
    plus,
    row,
    set_row,
    times,
    where_positive,
)
from tests.games.klondike.search.unpruned import MODES


@pytest.mark.parametrize(("turn", "redeal"), MODES)
def test_the_weights_fit_the_network(turn, redeal):
    # The kernels don't check the bounds of a row.
    weights = read_weights(turn, redeal)
    assert (weights.shape, weights.flags.c_contiguous) == (SHAPE, True)
    assert np.isfinite(weights).all()


def test_vectors_reckon_as_numpy_does():
    @njit
    def reckon(table):
        set_row(
            table, 3, where_positive(plus(row(table, 0), times(row(table, 1), 3)), row(table, 2))
        )

    table = np.random.default_rng(0).normal(size=(4, LANES)).astype(np.float32)
    reckon(table)
    assert (table[3] == np.where(table[2] > 0, table[0] + 3 * table[1], 0)).all()


def chances(position):
    situation, outlook = Situation.of(position), np.zeros(1, OUTLOOK)[0]
    look_ahead(outlook, situation.weights, situation.state, situation.layout(), 1, 1024)
    return sorted(outlook["prospects"]["chance"][: outlook["found"]])


def test_the_chances_are_the_same_with_the_suits_renamed():
    position, renamed = klondike.deal(5, turn=3), dict(zip("CDHS", "HCSD", strict=True))
    data = position.to_dict()
    for pile in (*data["columns"], data["stock"]):
        pile[:] = [card[0] + renamed[card[1]] for card in pile]
    assert 0.3 < chances(position)[-1] < 1
    assert chances(from_dict(data)) == pytest.approx(chances(position), abs=1e-4)
