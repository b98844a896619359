import random
import tracemalloc
from collections import Counter
from functools import reduce

import pytest

from kabal_widget import solve
from kabal_widget.engine import Position, freecell, klondike, yukon
from kabal_widget.games.more.aces_up import AcesUp
from kabal_widget.runtime import finish
from kabal_widget.solver import plain
from kabal_widget.solver.search import Budget
from tests.games.klondike.search.unpruned import made_up_position

HARD = [freecell.deal(11982), klondike.deal(12, turn=3), yukon.deal(1)]


def search(start, goal="moves", **limits):
    return finish(plain.search(start, Budget(**limits), goal))


def test_verdicts_are_those_of_the_compiled_search():
    """On late positions, where losses can be proved, under every turn and redeal."""
    found = Counter()
    for start in (made_up_position(random.Random(seed), seed % 2) for seed in range(120)):
        outcome = search(start, max_states=1500)
        found[outcome.verdict] += 1
        assert outcome.verdict in ("unknown", solve(start, shorten=False).verdict)
        assert reduce(Position.after, outcome.moves, start).is_won == (
            outcome.verdict == "winnable"
        )
    assert min(found["winnable"], found["unwinnable"]) >= 20


def test_a_freecell_loss_is_proved():
    start = reduce(Position.after, ["9C c1", "8S c2", "TD c3"], freecell.deal(1))
    assert search(start).verdict == "unwinnable"


@pytest.mark.parametrize("start", HARD, ids=lambda start: start.game)
def test_it_keeps_within_its_memory(start):
    tracemalloc.start()
    outcome = search(start, memory_bytes=2**22)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert outcome.verdict == "unknown"
    assert 2**20 < peak < 2**22


@pytest.mark.parametrize("limit", [{"time_limit": 1e-6}, {"state_limit": 700}, {"memory_limit": 1}])
def test_a_limit_gives_unknown_and_is_named(limit):
    result = solve(AcesUp.deal(1), **limit)
    assert (result.verdict, result.moves, result.limit) == ("unknown", (), *limit)


def test_it_works_in_slices():
    budget = Budget(max_states=1000)
    counts = [budget.states for _ in plain.search(yukon.deal(1), budget, "verdict")]
    assert max(later - count for count, later in zip([0, *counts], counts, strict=False)) <= 100
    assert counts[-1] > 900


def test_a_short_win_is_shorter():
    start = klondike.deal(1)
    first, short = (search(start, goal).moves for goal in ("moves", "short"))
    assert len(short) < len(first)
    assert reduce(Position.after, short, start).is_won


def test_a_tree_is_told_of_the_search():
    told, budget = [], Budget()
    start = yukon.deal(2)
    finish(plain.search(start, budget, "moves", lambda at, _, **labels: told.append((at, labels))))
    assert len(told) >= budget.states
    assert told[-1][0].is_won
    assert [labels["h"] for _, labels in told] == [at.estimate() for at, _ in told]
