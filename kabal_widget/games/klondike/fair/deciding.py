"""Picks the fair player's next choices.

A decision depends on the state's family, not on the member, and on which deck cards can be
reached, not on how many draws it takes. So it stands while the moves that lead up to it are made.
"""

import random
from collections import defaultdict
from functools import lru_cache

import numpy as np

from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import DRAW
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.fair.playouts import ENOUGH, MOST, best_prospect, play_on
from kabal_widget.games.klondike.fair.prospects import MOST_NODES, OUTLOOK, look_ahead
from kabal_widget.games.klondike.fair.situation import Situation
from kabal_widget.games.klondike.rules import deal
from kabal_widget.games.klondike.search.masks import CARDS
from kabal_widget.games.klondike.search.state import (
    BACKWARDS,
    CARD,
    Record,
    State,
    is_progress,
    runs_backwards,
)

_ENOUGH_AT_FIRST = 500
#: What each choice takes off a chance, so that of two equal ways the shorter is taken.
_TOLL = 0.0003
_STOCK_SAMPLES = 24
#: How much of the chance a move may cost by being made before the stock has been seen.
_HASTE = 0.002


def prepare_fair_play() -> None:
    situation, outlook = Situation.of(deal(1)), np.zeros(1, OUTLOOK)[0]
    layout = situation.layout()
    look_ahead(outlook, situation.weights, situation.state, layout, ENOUGH, MOST)
    play_on(outlook, situation.weights, outlook["prospects"][0], layout, np.zeros((1, 0), np.int64))


@lru_cache(maxsize=64)
def way_to_next_card(situation: Situation) -> tuple[int, ...]:
    """The best choices that turn a card; none if no card can be turned."""
    state, layout, weights = situation.state, situation.layout(), situation.weights
    outlook = np.zeros(1, OUTLOOK)[0]
    if look_ahead(outlook, weights, state, layout, _ENOUGH_AT_FIRST, MOST_NODES) < 0:
        return ()
    prospects = outlook["prospects"][: outlook["found"]]
    ways = [_way_to(outlook, prospect) for prospect in prospects]
    return ways[best_prospect(situation, prospects, _TOLL * np.array([len(way) for way in ways]))]


def can_turn_a_card(known: Knowledge) -> bool | None:
    assert isinstance(known.stand_in, RulesPosition)
    situation, outlook = Situation.of(known.stand_in), np.zeros(1, OUTLOOK)[0]
    look_ahead(outlook, situation.weights, situation.state, situation.layout(), 0, MOST_NODES)
    return True if outlook["found"] else None if outlook["size"] == MOST_NODES else False


def choice_before_drawing(known: Knowledge) -> tuple[int, ...]:
    """A choice that needn't wait until the stock has been seen, if there is one."""
    position = known.stand_in
    assert isinstance(position, RulesPosition)
    outlook = np.zeros(1, OUTLOOK)[0]
    totals: dict[int, float] = defaultdict(float)
    after_looking = 0.0
    for seed in range(_STOCK_SAMPLES):
        sample = known.sample(random.Random(seed))
        assert isinstance(sample, RulesPosition)
        for choice, chance in _first_choices(outlook, sample).items():
            if _needs_no_draw(sample, choice):
                # Which way is forwards depends on the sample.
                turnabout = runs_backwards(sample) ^ runs_backwards(position)
                is_on_waste = CARDS[choice & CARD] in sample.waste
                totals[choice ^ turnabout if is_on_waste else choice] += chance
        after_looking += max(_first_choices(outlook, sample.after(DRAW)).values(), default=0)
        if not totals or max(totals.values()) < after_looking - _HASTE * _STOCK_SAMPLES:
            return ()
    return (max(totals, key=totals.__getitem__),)


def _needs_no_draw(position: RulesPosition, choice: int) -> bool:
    card = CARDS[choice & CARD]
    if position.waste[-1:] == (card,):
        return choice & BACKWARDS == runs_backwards(position)
    return card not in position.stock + position.waste


def _first_choices(outlook: Record, position: RulesPosition) -> dict[int, float]:
    """The best chance that each first choice leads to."""
    situation = Situation.of(position)
    look_ahead(outlook, situation.weights, situation.state, situation.layout(), ENOUGH, MOST)
    prospects = sorted(outlook["prospects"][: outlook["found"]], key=lambda one: one["chance"])
    return {_way_to(outlook, prospect)[0]: prospect["chance"] for prospect in prospects}


def _way_to(outlook: Record, end: Record) -> tuple[int, ...]:
    choices: list[int] = []
    while end["parent"] >= 0:
        choice, end = int(end["choice"]), outlook["nodes"][end["parent"]]
        if is_progress(State(*end["state"].tolist()), choice):
            choices.append(choice)
    return tuple(reversed(choices))
