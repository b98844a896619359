import random
import threading
import tracemalloc
from collections import Counter
from functools import reduce

import pytest

pytest.importorskip("numba")

from kabal_widget.core.cards import RANKS, SUITS
from kabal_widget.core.position import Position
from kabal_widget.games.pyramid.rules import PASSES, SLOTS, PyramidPosition, deal
from kabal_widget.games.pyramid.search import search, shapes
from kabal_widget.runtime import finish
from kabal_widget.solver import solve
from kabal_widget.solver.search import Budget

#: A lost deal whose proof takes several slices, and outgrows the first tables.
HARD_LOSS = 40081
EASY_WIN = 40003


def fewest_moves(position):
    """By breadth-first search on the engine; None if there is no win."""
    layer, seen, moves = [position], {position.key}, 0
    while layer and not any(each.is_won for each in layer):
        following = (each.after(move) for each in layer for move in each.legal_moves())
        layer = list({each.key: each for each in following if each.key not in seen}.values())
        seen.update(each.key for each in layer)
        moves += 1
    return moves if layer else None


def late_position(seed, passes, most_pairs=6):
    """Few ranks, so that cards have rivals; kings anywhere; any point of any pass."""
    rng = random.Random(seed)
    lows = rng.sample(range(6), rng.randint(2, 4))
    pairs = [(RANKS[low] + suit, RANKS[11 - low] + suit) for low in lows for suit in SUITS]
    cards = [card for pair in rng.sample(pairs, rng.randint(3, most_pairs)) for card in pair]
    cards += ["K" + suit for suit in SUITS[: rng.randint(0, 4)]]
    rng.shuffle(cards)
    size = rng.randint(len(cards) // 3, 2 * len(cards) // 3)
    shape = rng.choice([slots for slots in shapes.NUMBER if slots.bit_count() == size])
    slots = tuple(cards.pop() if shape >> slot & 1 else None for slot in range(len(SLOTS)))
    drawn = rng.randint(0, len(cards))
    stock, waste = tuple(cards[drawn:]), tuple(cards[:drawn])
    return PyramidPosition.with_cards(slots, stock, waste).changed(
        {}, passes=passes, passes_used=rng.randint(1, passes or 5)
    )


def checked_verdict(position):
    fewest = fewest_moves(position)
    verdict = "unwinnable" if fewest is None else "winnable"
    outcomes = {
        goal: finish(search(position, Budget(), goal)) for goal in ("verdict", "moves", "short")
    }
    assert {outcome.verdict for outcome in outcomes.values()} == {verdict}, position.to_dict()
    if fewest is not None:
        assert len(outcomes["short"].moves) == fewest, position.to_dict()
        for goal in ("moves", "short"):
            assert reduce(Position.after, outcomes[goal].moves, position).is_won
    return verdict


def test_a_pyramid_has_1430_shapes():
    assert len(shapes.NUMBER) == 1430


@pytest.mark.parametrize("passes", PASSES)
def test_verdicts_and_lengths_are_those_of_breadth_first_search(passes):
    verdicts = Counter(checked_verdict(late_position(seed, passes)) for seed in range(60))
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= 5


def test_published_decks_get_their_verdicts_and_shortest_lengths(shared):
    for line in (shared / "data/pyramid-decks.tsv").read_text("utf-8").splitlines()[1:31]:
        *cards, fewest = line.split()
        result = solve(PyramidPosition.lay_out(tuple(cards)), time_limit=None)
        verdict = "winnable" if int(fewest) else "unwinnable"
        assert (result.verdict, len(result.moves)) == (verdict, int(fewest))


def test_a_won_position_needs_no_moves():
    won = PyramidPosition.with_cards((None,) * len(SLOTS), ("5S", "KH"), ("8D",))
    outcome = finish(search(won, Budget(), "short"))
    assert (outcome.verdict, outcome.moves) == ("winnable", ())


def test_the_moves_are_resolved():
    position = deal(EASY_WIN)
    for move in finish(search(position, Budget(), "short")).moves:
        assert move in position.legal_moves()
        position = position.after(move)
    assert position.is_won


def test_the_state_limit_is_kept_exactly():
    result = solve(deal(HARD_LOSS), state_limit=7001)
    assert (result.verdict, result.limit, result.states) == ("unknown", "state_limit", 7001)


def test_a_limit_while_shortening_leaves_the_first_win():
    first, cut = (
        finish(search(deal(EASY_WIN), Budget(max_states=500), goal)) for goal in ("moves", "short")
    )
    assert (cut.verdict, cut.moves) == ("winnable", first.moves)


def test_a_stop_is_seen_between_slices():
    whole, stop = Budget(), threading.Event()
    assert finish(search(deal(HARD_LOSS), whole, "verdict")).verdict == "unwinnable"
    stopped = Budget(stop=stop, on_progress=lambda states: stop.set() if states else None)
    assert finish(search(deal(HARD_LOSS), stopped, "verdict")).verdict == "unknown"
    assert 0 < stopped.states < whole.states


@pytest.mark.parametrize("megabytes", [1, 4])
def test_memory_stays_within_the_limit(megabytes):
    solve(deal(EASY_WIN))  # compiling is not counted
    tracemalloc.start()
    result = solve(deal(HARD_LOSS), memory_limit=megabytes, progress=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (result.verdict, result.limit) == ("unknown", "memory_limit")
    assert megabytes / 4 < peak / 2**20 < megabytes


@pytest.mark.parametrize("goal", ["verdict", "short"])
def test_visits_are_one_move_from_a_position_already_told(goal):
    start = deal(EASY_WIN)
    depths = {start: {0}}

    def visit(position, parent, g, h):
        assert position in map(parent.after, parent.legal_moves())
        assert g - 1 in depths[parent]
        depths.setdefault(position, set()).add(g)

    finish(search(start, Budget(max_states=30), goal, visit))
    assert len(depths) > 100
