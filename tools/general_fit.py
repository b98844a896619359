"""Fits sets of the general search's weights, and writes them into the package.

Each set is fitted to win in few states, under drawn rules of its kind. A run goes on from the
present weights.
"""

import argparse
import math
import random
from collections.abc import Iterator

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.runtime import finish
from kabal_widget.solver.general.best_first import EXHAUSTED, WON
from kabal_widget.solver.general.runner import Attempt
from kabal_widget.solver.general.weights import FITTED, WEIGHTS_FILE, kind_of, packed
from kabal_widget.solver.search import Budget
from kabal_widget.solver.weights import Weights, read_weights
from tools.drawn_rules import drawn_rules
from tools.evolving import fitted, write

STATES = 30_000
#: A win in fewer states than this is as good as any.
QUICK = 600
#: How far a weight is varied, by the end of its name. The first that fits counts.
SPREADS = {("burying", "covers", "move", "ready", "variety"): 3.0, ("",): 18.0}


def merit(weights: Weights, start: RulesPosition) -> float:
    attempt, budget = Attempt(start, packed(weights)), Budget(max_states=STATES)
    if finish(attempt.run(budget)) == WON:
        return -math.log(QUICK + budget.states)
    left = attempt.tables.progress["fewest_left"].item() / len(start.deck)
    return float(-math.log(QUICK + STATES) - 0.5 - left)


def deals(kind: str) -> Iterator[RulesPosition]:
    """Neither won at once nor plainly lost, and few of those that no weights get far with."""
    generator, weights = random.Random(), packed(FITTED[kind])
    for rules in (each for each in drawn_rules(generator) if kind_of(each) == kind):
        start = rules.deal(generator.randrange(10**6, 10**9))
        attempt, budget = Attempt(start, weights), Budget(max_states=STATES)
        status = finish(attempt.run(budget))
        is_telling = budget.states > QUICK if status == WON else generator.random() < 0.5
        if status != EXHAUSTED and is_telling:
            yield start


def spread_of(name: str) -> float:
    return next(spread for ends, spread in SPREADS.items() if name.endswith(ends))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="+", choices=list(FITTED))
    parser.add_argument("--seconds", type=float, default=300, help="of CPU time for each set")
    arguments = parser.parse_args()
    for kind in arguments.kinds:
        better = fitted(FITTED[kind], spread_of, merit, deals(kind), arguments.seconds)
        write(WEIGHTS_FILE, read_weights(WEIGHTS_FILE) | {kind: better}, "general_fit")


if __name__ == "__main__":
    main()
