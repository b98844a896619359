"""The fair player for any `Rules`, who knows only the cards that the game has shown.

A search of the cards in sight finds the ways to the next new card. The best few are tried on
samples of the unseen cards, each with a brief search, and the worse half drops out in each round.
"""

import math
import random
from functools import reduce
from itertools import zip_longest

import numpy as np

from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.runtime import finish
from kabal_widget.solver import compiling, general
from kabal_widget.solver.general.best_first import EXHAUSTED, SEARCHING, WON
from kabal_widget.solver.general.encoding import UNSEEN_CARD
from kabal_widget.solver.general.layout import TO_COLUMNS
from kabal_widget.solver.general.moving import parts_of
from kabal_widget.solver.general.runner import Attempt
from kabal_widget.solver.general.weights import fitted_for
from kabal_widget.solver.plans import keeping_to, until_new_card
from kabal_widget.solver.search import Budget

#: The limits are on states and not on time, so that a hint is the same on every machine.
_STATES_IN_SIGHT, _STATES_FOR_A_PROOF, _ENDGAME_STATES = 10_000, 400_000, 400_000
_WAYS, _SEARCHES_A_ROUND, _STATES_A_SAMPLE = 8, 64, 1500
#: In the units of the weights.
_PRICE_OF_A_WIN = 500

Way = tuple[Move, ...]


def prepare() -> None:
    compiling.wait_for(general.__name__)  # whose kernels it uses


@keeping_to
def fair_plan(known: Knowledge) -> Way:
    """The moves as far as the next new card, or to the win; none if no way is found."""
    if known.is_certain:
        search = general.search(known.stand_in, Budget(max_states=_ENDGAME_STATES), "short")
        return until_new_card(known, finish(search).moves)
    attempt, status = _search_in_sight(known, _STATES_IN_SIGHT)
    if status == WON:
        return attempt.moves_to(len(attempt.nodes) - 1)
    ways = (until_new_card(known, attempt.moves_to(end)) for end in _promising_ends(attempt))
    return _best_on_samples(known, list(dict.fromkeys(ways)))


def _promising_ends(attempt: Attempt) -> list[int]:
    """For each pile that can show a card: its cheapest end, its nearest, and its next cheapest."""
    ends = np.flatnonzero(attempt.nodes["shows_a_card"])
    nodes = attempt.nodes[ends]
    costs = nodes["cost"] + attempt.tables.weights["move"] * nodes["moves"]
    by_source: dict[int, list[int]] = {}
    for at in costs.argsort(kind="stable").tolist():
        by_source.setdefault(parts_of(nodes["step"].item(at))[0], []).append(at)
    lists = (
        [each[0], min(each, key=nodes["moves"].item), *each[1:_WAYS]] for each in by_source.values()
    )
    in_turns = dict.fromkeys(at for turn in zip_longest(*lists) for at in turn if at is not None)
    return [ends.item(at) for at in in_turns][:_WAYS]


def can_turn_a_card(known: Knowledge) -> bool | None:
    attempt, status = _search_in_sight(known, 1)
    if status == WON or attempt.nodes["shows_a_card"].any():
        return True
    return False if status == EXHAUSTED else None


def _search_in_sight(known: Knowledge, states: int) -> tuple[Attempt, int]:
    """It goes on beyond `states` for as long as it has found no way to a new card."""
    position = known.with_unseen([UNSEEN_CARD] * len(known.unseen))
    attempt, budget = _attempt(position, is_blind=True), Budget(max_states=_STATES_FOR_A_PROOF)
    while True:
        status = finish(attempt.run(budget, max(states, budget.states)))
        if status != SEARCHING or attempt.nodes["shows_a_card"].any() or not budget.spend(0):
            return attempt, status


def _attempt(position: Position, *, is_blind: bool = False) -> Attempt:
    assert isinstance(position, RulesPosition)
    return Attempt(position, fitted_for(position.rules), is_blind=is_blind)


def _best_on_samples(known: Knowledge, ways: list[Way]) -> Way:
    generator, merits = random.Random(len(known.unseen)), dict.fromkeys(ways, 0.0)
    while len(ways) > 1:
        samples = [known.sample(generator) for _ in range(_SEARCHES_A_ROUND // len(ways))]
        for way in ways:
            before_last = reduce(Position.after, way[:-1], known.stand_in)
            ends = (known.as_in(sample, before_last).after(way[-1]) for sample in samples)
            merits[way] += sum(map(_merit, ends))
        ways = sorted(ways, key=lambda way: -merits[way])[: math.ceil(len(ways) / 2)]
    return ways[0] if ways else ()


def _merit(position: Position) -> float:
    """How near to a win a brief search comes. A win that is quickly found depends least on luck."""
    attempt, budget = _attempt(position), Budget(max_states=_STATES_A_SAMPLE)
    is_won = finish(attempt.run(budget)) == WON or position.is_won
    nodes = attempt.nodes
    if attempt.tables.rules["draw"] == TO_COLUMNS:  # a row that is still to come has no price
        nodes = nodes[nodes["cursor"] == nodes["cursor"].max()]
    ease = 2 - budget.states / _STATES_A_SAMPLE
    return float(_PRICE_OF_A_WIN * ease * is_won - nodes["cost"].min())
