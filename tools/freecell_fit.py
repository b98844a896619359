"""Fits FreeCell's weights, by an evolution strategy, and writes them into the package.

Each attempt's weights are fitted to the deals that the attempts before it fail to win, for the
fewest nodes. The beam's are fitted for the fewest moves. A run goes on from the present weights.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np

from kabal_widget.games.freecell.search import ATTEMPTS
from kabal_widget.games.freecell.search.best_first import WON
from kabal_widget.games.freecell.search.layout import WEIGHTS
from kabal_widget.games.freecell.search.runner import attempt_each
from kabal_widget.games.freecell.search.starts import dealt_starts
from kabal_widget.games.freecell.search.weights import FILE, read_weights
from kabal_widget.solver.jit import Array

TUNING_DEALS = range(40_001, 100_000)
PAIRS, DEALS_PER_PAIR = 64, 12
BEAM_WIDTH, LOST_BEAM_MOVES = 40, 55
#: How far a weight is varied. Those that count many cards or moves are varied less.
SPREAD = 12.0
SMALL_SPREADS = {
    "over_lower": 1.5,
    "over_own_suit": 4.0,
    "covers_next": 2.5,
    "covers_second": 1.5,
    "uneven": 4.0,
    "move_made": 3.0,
    "rank_ahead": 6.0,
    "lie": 8.0,
    "loose_above": 8.0,
    "built_above": 6.0,
}

#: The mean cost of some weights on some starts.
Cost = Callable[[Array, Array], float]


def nodes_cost(capacity: int) -> Cost:
    def cost(weights: Array, starts: Array) -> float:
        endings = attempt_each(starts, weights, capacity)
        # The root keeps a few bad deals from drowning out the rest.
        return float(
            np.sqrt(np.where(endings["status"] == WON, endings["nodes"], 2 * capacity)).mean()
        )

    return cost


def moves_cost(weights: Array, starts: Array) -> float:
    endings = attempt_each(starts, weights, BEAM_WIDTH * LOST_BEAM_MOVES, BEAM_WIDTH)
    return float(np.where(endings["status"] == WON, endings["moves"], LOST_BEAM_MOVES).mean())


def directions() -> Array:
    """The ways to vary the weights, as rows: each alone, and each table's level and slope."""
    size, rows = WEIGHTS.itemsize // 4, []
    for name, (kind, offset) in WEIGHTS.fields.items():
        length = kind.itemsize // 4
        shapes = list(np.eye(length))
        if length > 1:
            shapes += [np.full(length, 0.7), np.linspace(-1, 1, length)]
        for shape in shapes:
            rows.append(np.zeros(size))
            rows[-1][offset // 4 :][:length] = shape * SMALL_SPREADS.get(name, SPREAD)
    return np.array(rows)


def as_weights(vector: Array) -> Array:
    return np.rint(vector).astype(np.int32).view(WEIGHTS)


def fitted(weights: Array, cost: Cost, starts: Array, seconds: float, pace: float) -> Array:
    """Try opposite variations on the same deals, and move towards the better, ever more slowly."""
    generator, basis = np.random.default_rng(0), directions()
    vector, began = weights.view(np.int32).astype(float), time.process_time()
    while (left := 1 - (time.process_time() - began) / seconds) > 0:
        variations = generator.standard_normal((PAIRS, len(basis))) @ basis
        gains = np.zeros(PAIRS)
        for pair, variation in enumerate(variations):
            sample = starts[generator.integers(len(starts), size=DEALS_PER_PAIR)]
            minus, plus = (cost(as_weights(vector + sign * variation), sample) for sign in (-1, 1))
            gains[pair] = minus - plus
        vector += pace * left * gains @ variations / (PAIRS * gains.std())
    return as_weights(vector)


def task_of(name: str, sets: dict[str, Array]) -> tuple[Cost, Array]:
    """What a set of weights is fitted for, and on which starts."""
    starts = dealt_starts(TUNING_DEALS)
    if name == "short":
        return moves_cost, starts
    for earlier, capacity in ATTEMPTS:
        if earlier == name:
            break
        starts = starts[attempt_each(starts, sets[earlier], capacity)["status"] != WON]
    return nodes_cost(capacity), starts


def write_weights(sets: dict[str, Array]) -> None:
    tables = (
        f"[{name}]\n"
        + "".join(f"{field} = {weights[field][0].tolist()}\n" for field in WEIGHTS.names)
        for name, weights in sets.items()
    )
    heading = "# Written by `python -m tools.freecell_fit`. layout.py explains each.\n"
    FILE.write_text("\n".join([heading, *tables]), encoding="utf-8")


def main() -> None:
    sets = read_weights()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=list(sets), help="the set of weights to fit")
    parser.add_argument("--start", choices=list(sets), help="go on from this other set")
    parser.add_argument("--seconds", type=float, default=120, help="CPU time to spend")
    parser.add_argument("--pace", type=float, default=1.0, help="the size of the first steps")
    options = parser.parse_args()

    cost, starts = task_of(options.name, sets)
    before = sets[options.start or options.name]
    after = fitted(before, cost, starts, options.seconds, options.pace)
    costs = [cost(weights, starts[:3000]) for weights in (before, after)]
    print(f"{options.name}, {len(starts)} deals: cost {costs[0]:.2f} before, {costs[1]:.2f} after")
    write_weights({**read_weights(), options.name: after})


if __name__ == "__main__":
    main()
