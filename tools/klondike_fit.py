"""Fits the fair player's network by self-play, on shuffles that are no numbered deals.

    python -m tools.klondike_fit

The player always takes the prospect that the network likes best. Each estimate is then moved
towards the later ones of the same game, and the last towards the result: TD(λ), with Adam.
"""

import argparse
import time

import numpy as np
from numba import njit

from kabal_widget.games.klondike.fair.features import describe, describe_table
from kabal_widget.games.klondike.fair.network import (
    MIXED,
    MIXING,
    OUTPUT,
    POOLED,
    SHAPE,
    chance,
    summed,
    weights_file,
)
from kabal_widget.games.klondike.fair.playouts import ENOUGH, MOST
from kabal_widget.games.klondike.fair.prospects import OUTLOOK, PROSPECT, look_ahead, turned
from kabal_widget.games.klondike.search.depth_first import LOST, SEARCH, WON, advance, effort
from kabal_widget.games.klondike.search.masks import KINGS
from kabal_widget.games.klondike.search.state import LAYOUT, STRIDES, State, load, store, unmoved
from kabal_widget.solver.bits import count, lowest
from kabal_widget.solver.jit import LANES, inner
from kabal_widget.solver.vectors import (
    plus,
    row,
    set_row,
    times,
    where_positive,
)

#: Turn, redeal, games and learning rate. The others go on from the first one's weights.
COURSES = (
    (3, "same", 160_000, 0.0015),
    (1, "same", 100_000, 0.001),
    (3, "reversed", 40_000, 0.001),
    (2, "same", 40_000, 0.001),
    (2, "reversed", 20_000, 0.001),
)
GAMES_PER_UPDATE = 16
LAMBDA = 0.4
ENDGAME_STATES = 1000


@njit
def deal(layout, cards):
    """The state of a shuffle whose first 21 cards lie face down."""
    hidden = bases = stock = 0
    for card in cards[:21]:
        hidden |= 1 << card
    for column, card in enumerate(cards[21:28]):
        bases |= 1 << card
        layout.buried[card] = column
    layout.bottoms = 1 << cards[21]
    for card in cards[28:]:
        layout.earlier[card] = stock
        stock |= 1 << card
    reserve = stock if layout.turn == 1 else 0
    return State(0, hidden, bases & ~(KINGS & layout.bottoms), reserve, stock ^ reserve, 0)


@njit
def endgame_result(search, layout, state):
    store(search.states[0], state)
    search.depth, search.lost = -1, 0
    status = advance(
        search, layout, np.zeros(2048, np.int64), effort(search) + ENDGAME_STATES, ENDGAME_STATES
    )
    return 1.0 if status == WON else 0.0 if status == LOST else 0.3


@inner
def add_to_rows(table, rows, vector):
    for index in rows:
        set_row(table, index, plus(row(table, index), vector))


@inner
def add_gradient(gradient, workings, weights, prospect, layout, target):
    """Of the cross-entropy between the prospect's chance and the target."""
    state, survey, layers = load(prospect.state), workings.survey, workings.layers
    error = chance(workings, weights, state, layout, prospect.face_down) - target
    add_to_rows(gradient, (OUTPUT,), times(row(layers, MIXED), error))
    by_mixed = where_positive(times(row(weights, OUTPUT), error), row(layers, MIXED))
    add_to_rows(gradient, describe_table(survey, state, layout, prospect.face_down), by_mixed)
    set_row(layers, MIXED, by_mixed)
    for unit in range(LANES):
        add_to_rows(gradient, (MIXING + unit,), times(by_mixed, layers[POOLED, unit]))
        layers[POOLED, unit] = 0
        for other in range(LANES):
            layers[POOLED, unit] += weights[MIXING + unit, other] * layers[MIXED, other]
    by_pooled, cards = row(layers, POOLED), unmoved(state)
    while cards:
        rows = describe(survey, state, layout, lowest(cards))
        add_to_rows(gradient, rows, where_positive(by_pooled, summed(weights, rows)))
        cards &= cards - 1


@njit
def play(shuffles, weights, gradient, outlook, search, layout, taken):
    """Play each shuffle and add to the gradient. Gives the games won."""
    wins = 0.0
    for cards in shuffles:
        state, turns = deal(layout, cards), 0
        while state.hidden:
            best = look_ahead(outlook, weights, state, layout, ENOUGH, MOST)
            if best < 0:
                break
            taken[turns] = outlook.prospects[best]
            state = turned(taken[turns], layout, cards[turns])
            turns += 1
        target = 0.0 if count(state.hidden) else endgame_result(search, layout, state)
        wins += target
        for turn in range(turns - 1, -1, -1):
            add_gradient(gradient, outlook.workings, weights, taken[turn], layout, target)
            target = LAMBDA * target + (1 - LAMBDA) * taken[turn].chance
    return wins


def first_weights(generator):
    weights = generator.normal(0, 0.03, SHAPE).astype(np.float32)
    weights[OUTPUT] *= 5
    return weights


def fit(weights, turn, redeal, games, rate, generator):
    outlook, search, layout = (np.zeros(1, dtype)[0] for dtype in (OUTLOOK, SEARCH, LAYOUT))
    layout["turn"], layout["stride"], layout["reverses"] = turn, STRIDES[turn], redeal == "reversed"
    taken = np.zeros(21, PROSPECT)
    momentum, energy = np.zeros_like(weights), np.zeros_like(weights)
    updates, wins = games // GAMES_PER_UPDATE, []
    for update in range(1, updates + 1):
        shuffles = generator.permuted(np.tile(np.arange(52), (GAMES_PER_UPDATE, 1)), axis=1)
        gradient = np.zeros_like(weights)
        wins.append(play(shuffles, weights, gradient, outlook, search, layout, taken))
        # The small constants keep unused rows clear of subnormal numbers, which are slow.
        momentum += 0.1 * (gradient + 1e-12 - momentum)
        energy += max(0.002, 1 / update) * (gradient**2 + 1e-6 - energy)
        pace = rate * min(update / 100, 1.01 - update / updates)
        weights -= pace * momentum / np.sqrt(energy)
        if update % max(updates // 10, 1) == 0:
            share, wins = np.mean(wins) / GAMES_PER_UPDATE, []
            played = update * GAMES_PER_UPDATE
            print(
                f"{played} games, {share:.1%} won lately, {time.process_time():.0f} s", flush=True
            )


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    generator = np.random.default_rng(1)
    start = first_weights(generator)
    for number, (turn, redeal, games, rate) in enumerate(COURSES):
        print(f"Turn {turn}, {redeal}")
        weights = start.copy() if number else start
        fit(weights, turn, redeal, games, rate, generator)
        np.save(weights_file(turn, redeal), weights.astype(np.float16))


if __name__ == "__main__":
    main()
