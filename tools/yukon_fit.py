"""Fits the network of Yukon's fair player, by temporal-difference learning in self-play.

python -m tools.yukon_fit [--games N]
"""

import argparse
import random
from dataclasses import replace
from itertools import islice

import numpy as np

from kabal_widget.core.cards import DECK
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.yukon import rules
from kabal_widget.games.yukon.fair.network import UNITS, WEIGHTS_FILE, chance
from kabal_widget.games.yukon.fair.traits import TRAITS, VALUES, describe
from kabal_widget.games.yukon.fair.ways import NONE, Tables, best_way, state_of
from kabal_widget.games.yukon.search.masks import CARDS
from kabal_widget.games.yukon.search.outlook import DEAD, distance
from kabal_widget.games.yukon.search.state import Start, State, encode
from kabal_widget.solver.jit import Array, inner, kernel

_SHAPE = rules.deal(1)
#: Far fewer than the fair player has, which makes the games quick.
_NODES = 512
#: How much of a target comes from the later estimates, rather than from the next one.
_TRACE = 0.6
_FIRST_RATE = 1e-3
_REPORT_GAMES = 10_000


def shuffled(generator: random.Random) -> RulesPosition:
    """A deal that has no number, so that no numbered deal is learnt."""
    cards = iter(generator.sample(DECK, len(DECK)))
    columns = tuple(tuple(islice(cards, len(column))) for column in _SHAPE.columns)
    return replace(_SHAPE, columns=columns)


@kernel
def learn_from_game(
    start: Start, state: State, weights: Array, rate: float, tables: Tables
) -> bool:
    """Plays a game, and says if it came to a likely win."""
    played = []
    while start.hidden & state.covered:
        way, estimate = best_way(start, state, weights, tables)
        if way == NONE:
            break
        unseen = start.hidden & state.covered
        state = state_of(tables.ways, way)
        played.append((state, unseen, estimate))
    is_won = not start.hidden & state.covered and distance(start, state) != DEAD
    target = 1.0 if is_won else 0.0
    for end, unseen, estimate in played[::-1]:
        describe(start, end, unseen, tables.traits)
        error = target - chance(weights, tables.traits, tables.sums)
        _nudge(weights, tables.traits, tables.sums, rate * error)
        target = _TRACE * target + (1 - _TRACE) * estimate
    return is_won


@inner
def _nudge(weights: Array, traits: Array, sums: Array, amount: float) -> None:
    for card in range(CARDS):
        for unit in range(UNITS):
            sign = 1 if unit < UNITS // 2 else -1
            sums[card, unit] = sign * amount if sums[card, unit] > 0 else 0
        for trait in range(TRAITS):
            row, change = weights[trait, traits[card, trait]], sums[card]
            for unit in range(len(row)):
                row[unit] += change[unit]


def fit(games: int) -> Array:
    generator, tables, wins = random.Random(0), Tables.of(_NODES), 0
    weights = np.random.default_rng(0).normal(0, 0.005, (TRAITS, VALUES, UNITS)).astype(np.float32)
    for game in range(1, games + 1):
        rate = _FIRST_RATE * (1 - game / games)
        wins += learn_from_game(*encode(shuffled(generator)), weights, rate, tables)
        if game % _REPORT_GAMES == 0:
            print(f"{game} games, {wins / _REPORT_GAMES:.1%} of the latest won", flush=True)
            wins = 0
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    np.save(WEIGHTS_FILE, fit(parser.parse_args().games).astype(np.float16))


if __name__ == "__main__":
    main()
