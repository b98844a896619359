import random
import threading
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import accumulate

import numpy as np
import pytest

pytest.importorskip("numba")

from numba import njit

from kabal_widget.core.cards import CHILDREN, DECK, RANK, SUIT
from kabal_widget.core.position import Position
from kabal_widget.games.yukon.rules import deal
from kabal_widget.games.yukon.search import search
from kabal_widget.games.yukon.search.depth_first import LOST
from kabal_widget.games.yukon.search.masks import PAIRS
from kabal_widget.games.yukon.search.runner import Attempt
from kabal_widget.games.yukon.search.state import encode
from kabal_widget.games.yukon.search.steps import MOST_STEPS, after, is_possible, list_steps
from kabal_widget.runtime import finish
from kabal_widget.solver import solve
from kabal_widget.solver.search import Budget
from tests.positions import random_line, yukon_with

#: It takes some hundred thousand states to prove lost, and millions without the easier games.
HARD_LOSS = 40073


def made_up(seed):
    """A late position that play may never reach: uneven suits, gaps, and cards built anywhere."""
    generator = random.Random(seed)
    lowest = generator.randint(3, 9)
    heights = [generator.choice([lowest, lowest, generator.randint(lowest, 13)]) for _ in range(4)]
    cards = [card for card in DECK if RANK[card] > heights[SUIT[card]]]
    columns = [[] for _ in range(7)]
    used = generator.sample(columns, generator.randint(2, 7))
    for card in generator.sample(cards, len(cards)):
        parents = [column for column in used if column and card in CHILDREN[column[-1]]]
        generator.choice(parents if parents and generator.random() < 0.7 else used).append(card)
    face_down = [generator.choice([0, generator.randrange(len(each) or 1)]) for each in columns]
    return replace(
        deal(1),
        columns=tuple(map(tuple, columns)),
        face_down=tuple(face_down),
        foundations=tuple(heights),
    )


def unpruned_verdict(position, most):
    seen, waiting = {position.key}, [position]
    while waiting and len(seen) < most:
        before = waiting.pop()
        if before.is_won:
            return "winnable"
        for each in map(before.after, before.legal_moves()):
            if each.key not in seen:
                seen.add(each.key)
                waiting.append(each)
    return "unknown" if waiting else "unwinnable"


def wins(position, moves):
    return reduce(Position.after, moves, position).is_won


def is_lost_when_easier(position, seed):
    generator = random.Random(seed)
    free = sum(generator.sample(PAIRS, generator.randint(1, len(PAIRS))))
    return finish(Attempt(position, free).run(2000, Budget())) == LOST


def compare(seeds, most):
    """Counts the wins, and the losses by what the engine alone makes of them."""
    tally = Counter()
    for seed in seeds:
        position = made_up(seed)
        outcome = finish(search(position, Budget(), "moves"))
        if outcome.verdict == "winnable":
            assert wins(position, outcome.moves), seed
            assert not is_lost_when_easier(position, seed), seed
            tally["won"] += 1
        else:
            verdict = unpruned_verdict(position, most)
            assert verdict != "winnable", seed
            tally[verdict] += 1
    return tally


@njit
def states_by_steps(start, state):
    steps = np.zeros(MOST_STEPS, np.int64)
    listed = steps[: list_steps(start, state, steps)]
    return [after(start, state, step) for step in listed if is_possible(start, state, step)]


def states_by_moves(position):
    """The other states that the engine reaches by any shifts, and then one move."""
    own, family, found = encode(position)[1], [position], set()
    for member in family:
        for each in map(member.after, member.legal_moves()):
            if (state := encode(each)[1]) != own:
                found.add(state)
            elif each not in family:
                family.append(each)
    return found


def compare_steps(numbers):
    """Counts the positions along random games in which the steps are the engine's."""
    count = 0
    for number in numbers:
        line = random_line(deal(number), number, 60)
        for position in list(accumulate(line, Position.after, initial=deal(number)))[::6]:
            if not any(position.is_safe_to_send_up(move.card) for move in position.moves_up()):
                assert set(states_by_steps(*encode(position))) == states_by_moves(position)
                count += 1
    return count


def test_a_state_offers_just_the_steps_that_the_engine_does_after_any_shifts():
    assert compare_steps(range(40001, 40016)) > 80


def test_verdicts_on_made_up_positions_are_the_engines():
    tally = compare(range(200), most=100)
    assert tally["won"] > 100
    assert tally["unwinnable"] > 10


def test_deals_and_games_under_way_are_won_and_not_lost_when_easier():
    won = 0
    for number in range(40001, 40041):
        position = reduce(Position.after, random_line(deal(number), 0, number % 12), deal(number))
        outcome = finish(search(position, Budget(max_states=5000), "moves"))
        if outcome.verdict == "winnable":
            won += 1
            assert wins(position, outcome.moves)
            assert not any(is_lost_when_easier(position, seed) for seed in range(5))
    assert won > 25


def test_a_won_position_needs_no_moves():
    result = solve(yukon_with(up="KC KD KH KS"))
    assert (result.verdict, result.moves) == ("winnable", ())


def test_a_short_win_is_shorter_than_the_first():
    first, short = (
        finish(search(deal(40011), Budget(), goal)).moves for goal in ("moves", "short")
    )
    assert wins(deal(40011), short)
    assert len(short) < len(first) - 5


def test_a_hard_loss_is_proved_in_an_easier_game():
    assert solve(deal(HARD_LOSS), time_limit=None, state_limit=400_000).verdict == "unwinnable"


@pytest.mark.parametrize("states", [1, 777, 5000])
def test_the_state_limit_is_kept(states):
    result = solve(deal(HARD_LOSS), state_limit=states)
    assert (result.verdict, result.states) == ("unknown", states)


def test_stop_ends_the_search_within_a_slice():
    stop = threading.Event()
    budget = Budget(stop=stop, on_progress=lambda states: states > 6000 and stop.set())
    assert finish(search(deal(HARD_LOSS), budget, "moves")).verdict == "unknown"
    assert budget.states <= 6500


def test_with_too_little_memory_it_stays_within_it_and_gives_up():
    finish(search(deal(1), Budget(), "verdict"))
    tracemalloc.start()
    outcome = finish(search(deal(HARD_LOSS), Budget(memory_bytes=400_000), "moves"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert outcome.verdict == "unknown"
    assert peak < 400_000


@pytest.mark.parametrize("number", [40011, HARD_LOSS])
def test_visits_make_a_tree_of_legal_moves_and_change_nothing(number):
    reached = {deal(number)}

    def visit(position, parent, **_):
        assert parent in reached
        assert position in map(parent.after, parent.legal_moves())
        reached.add(position)

    watched, unwatched = Budget(max_states=700), Budget(max_states=700)
    assert finish(search(deal(number), watched, "moves", visit)) == finish(
        search(deal(number), unwatched, "moves")
    )
    assert len(reached) > watched.states / 2
    assert watched.states == unwatched.states
