"""Compares the best-looking prospects by playing on from each, with the same sampled cards."""

import random
from functools import lru_cache

import numpy as np

from kabal_widget.games.klondike.fair.prospects import OUTLOOK, look_ahead, turned
from kabal_widget.games.klondike.fair.situation import Situation
from kabal_widget.games.klondike.search.masks import numbers_in
from kabal_widget.games.klondike.search.state import Record, State
from kabal_widget.solver.jit import Array, kernel

#: How far a playout searches for each card that it turns; see `look_ahead`.
ENOUGH, MOST = 100, 1024

_CANDIDATES = 8
_MARGIN = 0.06  # a prospect that looks this much worse than the best is no candidate
_CARDS_TURNED = 3
_STATES = 150_000
_MOST_ROUNDS = 20


@kernel
def play_on(
    outlook: Record, weights: Array, start: Record, layout: Record, samples: Array
) -> float:
    """The mean chance after turning a sample's cards in order, each by the best-looking way."""
    total = 0.0
    for sample in range(len(samples)):
        prospect, chance = start, start.chance
        for index in range(samples.shape[1]):
            state = turned(prospect, layout, samples[sample, index])
            # For bare constants, numba would compile `look_ahead` once more.
            best = look_ahead(outlook, weights, state, layout, int(ENOUGH), int(MOST))
            if best < 0:
                chance = 0.0
                break
            prospect = outlook.prospects[best]
            chance = prospect.chance
        total += chance
    return total / len(samples)


def best_prospect(situation: Situation, prospects: Array, tolls: Array) -> int:
    """The index of the prospect whose chance, less its toll, proves best.

    Each round plays every candidate on new samples. The worst drop out as the budget is used.
    """
    looks = prospects["chance"] - tolls
    order = np.argsort(-looks, kind="stable")[:_CANDIDATES].tolist()
    candidates: list[int] = [index for index in order if looks[index] >= looks.max() - _MARGIN]
    trials = {index: _Trial(situation, prospects[index]) for index in candidates}
    outlook, totals = np.zeros(1, OUTLOOK)[0], np.zeros(len(prospects))
    rounds = states = 0
    while len(candidates) > 1:
        for index in candidates:
            chance, effort = trials[index].result(rounds, outlook)
            totals[index] += chance - tolls[index]
            states += effort
        rounds += 1
        left = 1 - max(states / _STATES, rounds / _MOST_ROUNDS)
        kept = max(2, round(len(trials) * left**2)) if left > 0 else 1
        candidates = sorted(candidates, key=lambda index: -totals[index])[:kept]
    return candidates[0]


class _Trial:
    """One prospect's playouts."""

    def __init__(self, situation: Situation, prospect: Record) -> None:
        self._prospect = prospect
        self._situation = situation.at(State(*prospect["state"].tolist()))
        self._results = _known_results(self._situation, int(prospect["face_down"]))

    def result(self, round_number: int, outlook: Record) -> tuple[float, int]:
        """A round's mean chance, and the states that it takes."""
        if round_number not in self._results:
            situation, before = self._situation, int(outlook["effort"])
            samples = _samples(situation.state.hidden, round_number)
            mean = play_on(outlook, situation.weights, self._prospect, situation.layout(), samples)
            self._results[round_number] = mean, int(outlook["effort"]) - before
        return self._results[round_number]


@lru_cache(maxsize=256)
def _known_results(_situation: Situation, _face_down: int) -> dict[int, tuple[float, int]]:
    """The hints on the way to a card mostly weigh the same prospects, and share their results."""
    return {}


@lru_cache(maxsize=_MOST_ROUNDS)
def _samples(hidden: int, seed: int) -> Array:
    """Orders in which the cards may turn up. Each card comes once in each place."""
    generator = random.Random(hidden + (seed << 52))
    cards = np.array(sorted(numbers_in(hidden), key=lambda _: generator.random()), np.int64)
    places = np.arange(len(cards))[:, None] + np.arange(min(_CARDS_TURNED, len(cards) - 1))
    return cards[places % len(cards)]
