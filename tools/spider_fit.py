"""Fits one set of Spider's weights, by an evolution strategy, and writes it into the package.

The search's sets are fitted to win within a few nodes, each on the deals that those before it fail.
The fair player's are fitted by playing games. A run goes on from the present weights.
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from pathlib import Path

import numpy as np

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.spider import search
from kabal_widget.games.spider.fair import planning
from kabal_widget.games.spider.fair.deciding import Taste, way_to_next_card
from kabal_widget.games.spider.rules import SUIT_COUNTS, deal
from kabal_widget.games.spider.search.best_first import WON
from kabal_widget.games.spider.search.prices import Weights, prices_of, read_weights
from kabal_widget.games.spider.search.runner import Attempt
from kabal_widget.solver.search import Budget

TUNING_DEALS = range(41_001, 100_000)
PAIRS, RATE = 40, 0.3
SEARCH_NODES, FAIR_NODES = 12_000, 1000
#: For each of the fair player's sets, and for the search's: how often a deal has 1, 2 and 4 suits.
FAIR_MIXES = {"four_suits": (0, 0, 1), "fewer_suits": (0.25, 0.75, 0)}
SEARCH_MIX = (0.15, 0.1, 0.75)
#: How far a weight is varied, by the start of its name. The first that fits counts.
SPREADS = {
    ("short_run", "suit_links"): 0.6,
    ("card", "move", "depth_"): 3.0,
    ("crowd", "row_crowd", "half_depth", "top_ranks", "open_"): 7.0,
    ("curve", "deal"): 100.0,
    ("fill", "fits", "takes", "first_gap", "second_gap"): 50.0,
    ("",): 20.0,
}

#: How well some weights do on a deal: 1 for a win, and less the further from one.
Merit = Callable[[Weights, RulesPosition], float]


def search_merit(weights: Weights, start: RulesPosition) -> float:
    attempt = Attempt(start, prices_of(weights), SEARCH_NODES)
    if attempt.run(Budget()) == WON:
        return 1
    columns = attempt.tables.columns[attempt.nodes["columns"][-SEARCH_NODES // 6 :: 10]]
    left = columns["size"].sum(axis=1) + 3 * columns["hidden"].sum(axis=1)
    return float(0.7 - 0.003 * left.min())


def fair_merit(weights: Weights, position: RulesPosition) -> float:
    """A game in which every card has come to light counts as won."""
    taste, hidden = Taste.of(weights), sum(position.face_down)
    while position.stock or any(position.face_down):
        if not (plan := way_to_next_card(position, taste, FAIR_NODES)):
            turned = 1 - sum(position.face_down) / hidden
            return 0.6 * turned**2 + 0.04 * len(position.completed)
        position = reduce(RulesPosition.after, plan, position)
    return 1


def deals(mix: Sequence[float], earlier: Sequence[Weights] = ()) -> Iterator[RulesPosition]:
    """Those that the search's earlier sets fail."""
    generator = np.random.default_rng()
    while True:
        suits = int(generator.choice(SUIT_COUNTS, p=mix))
        start = deal(int(generator.integers(TUNING_DEALS.start, TUNING_DEALS.stop)), suits=suits)
        if all(search_merit(weights, start) < 1 for weights in earlier):
            yield start


def spread_of(name: str) -> float:
    name = name.removeprefix("late_")
    return next(spread for starts, spread in SPREADS.items() if name.startswith(starts))


def fitted(
    weights: Weights, merit: Merit, starts: Iterator[RulesPosition], seconds: float
) -> Weights:
    """Each step tries pairs of opposite changes, a pair to a deal, and goes the better way."""
    generator, end = np.random.default_rng(), time.process_time() + seconds
    spreads = np.array(list(map(spread_of, weights)))
    path = [np.array(list(weights.values()))]

    def named(values: np.ndarray) -> Weights:
        return dict(zip(weights, values.round(2).tolist(), strict=True))

    while time.process_time() < end:
        changes = spreads * generator.standard_normal((PAIRS, len(spreads)))
        merits = np.array(
            [
                [merit(named(path[-1] + sign * change), start) for sign in (1, -1)]
                for change, start in zip(changes, starts, strict=False)
            ]
        )
        gains = merits[:, 0] - merits[:, 1]
        path.append(path[-1] + RATE * gains @ changes / (np.linalg.norm(gains) or 1))
        print(f"step {len(path) - 1}: merit {merits.mean():.3f}", flush=True)
    return named(np.mean(path[3 * len(path) // 4 :], axis=0))


def write(file: Path, sets: dict[str, Weights]) -> None:
    tables = (
        f"[{name}]\n" + "".join(f"{key} = {value:g}\n" for key, value in weights.items())
        for name, weights in sets.items()
    )
    file.write_text("\n".join(("# Written by tools/spider_fit.py.\n", *tables)), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=[*read_weights(search.WEIGHTS_FILE), *FAIR_MIXES])
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time")
    arguments = parser.parse_args()
    name, is_fair = arguments.name, arguments.name in FAIR_MIXES
    file = planning.WEIGHTS_FILE if is_fair else search.WEIGHTS_FILE
    sets = read_weights(file)
    if is_fair:
        merit, starts = fair_merit, deals(FAIR_MIXES[name])
    else:
        merit, starts = search_merit, deals(SEARCH_MIX, [*sets.values()][: [*sets].index(name)])
    write(file, sets | {name: fitted(sets[name], merit, starts, arguments.seconds)})


if __name__ == "__main__":
    main()
