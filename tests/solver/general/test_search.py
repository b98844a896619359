import json
import threading
import tracemalloc
from collections import Counter

import pytest

from kabal_widget import Rules, SearchTree, solve, survey
from kabal_widget.engine import freecell, klondike, spider, yukon
from kabal_widget.runtime import finish
from kabal_widget.solver import choosing, general
from kabal_widget.solver.search import Budget

HARD = Rules.named("forty-thieves").deal(1)


def test_the_verdicts_are_solvitaires(shared):
    """Where whole suits leave, the peer played an easier game, so only its losses hold."""
    found = Counter()
    for game in map(json.loads, (shared / "data/general-solver.jsonl").read_text().splitlines()):
        rules = Rules(**game["rules"])
        for cards, theirs, _ in game["deals"][:20]:
            start = rules.lay_out([cards[at : at + 2] for at in range(0, len(cards), 2)])
            ours = solve(start, state_limit=60_000, shorten=False).verdict
            is_easier = (rules.foundations, theirs) == ("runs", "winnable")
            if "unknown" not in (ours, theirs) and not is_easier:
                assert ours == theirs, (game["name"], cards)
                found[ours] += 1
    assert min(found.values()) > 40


@pytest.mark.parametrize(
    "start",
    [
        *(
            klondike.deal(n, turn=1 + n % 3, redeal=("same", "reversed")[n % 2])
            for n in range(1, 40)
        ),
        *(freecell.deal(n, cells=1) for n in range(1, 12)),
        *(yukon.deal(n) for n in (1, 2, 3, 10, 28)),
    ],
    ids=lambda _: "",
)
def test_it_agrees_with_the_special_searches(start):
    verdict = finish(general.search(start, Budget(max_states=100_000), "verdict")).verdict
    assert verdict in ("unknown", solve(start, shorten=False).verdict)


def test_it_serves_just_the_rules_that_have_no_search_of_their_own():
    assert choosing.compiled_search(klondike.deal(1, passes=1)) is general
    assert choosing.compiled_search(Rules(columns=[5] * 4).deal(1)) is general
    assert choosing.compiled_search(spider.deal(1)) is not general


def test_a_lone_ace_does_not_go_up_in_simple_simon():
    cards = (
        "2C8D8C7D7H3D8HTS4H9C4CQDKHTDTC4D6D7SAS2H4S7CJD2S5H3S"
        "3CQHJHQC8S6C6SKDTHKC9H3H5C9DQSACKS9S5S5D2DADAHJS6HJC"
    )
    start = Rules.named("simple-simon").lay_out([cards[at : at + 2] for at in range(0, 104, 2)])
    assert solve(start).verdict == "unwinnable"


@pytest.mark.parametrize("megabytes", [2, 24])
def test_it_keeps_within_its_memory_and_uses_much_of_it(megabytes):
    solve(HARD, state_limit=1)
    tracemalloc.start()
    result = solve(HARD, memory_limit=megabytes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (result.verdict, result.limit) == ("unknown", "memory_limit")
    assert 0.5 < peak / 2**20 / megabytes < 1.05


def test_a_limit_on_states_repeats_exactly():
    first, second = (solve(HARD, state_limit=30_000, time_limit=None) for _ in range(2))
    assert first == second
    assert (first.limit, first.states // 1000) == ("state_limit", 30)


def test_another_thread_can_stop_it():
    stop = threading.Event()
    budget = Budget(stop=stop, on_progress=lambda states: states > 100_000 and stop.set())
    assert finish(general.search(HARD, budget, "moves")).verdict == "unknown"
    assert budget.states < 250_000


@pytest.mark.parametrize("game", ["canfield", "seahaven", "scorpion", "golf"])
def test_a_tree_is_told_of_the_search_and_the_win(game):
    deals = survey(game, range(1, 20), state_limit=5000).verdicts
    start = Rules.named(game).deal(next(n for n in deals if deals[n] == "winnable"))
    told = []

    class Tree:
        def add(self, position, parent, /, **labels):
            told.append(position)
            assert position in map(parent.after, parent.legal_moves())

    result = solve(start, tree=Tree(), shorten=False)
    assert len(told) > len(result.moves)
    assert any(position.is_won for position in told)


def test_it_fills_a_search_tree():
    start = Rules.named("eight-off").deal(1)
    tree = SearchTree(start)
    solve(start, tree=tree)
    assert tree.path()[-1].is_won


def test_a_short_win_is_shorter():
    starts = [Rules.named("canfield").deal(number) for number in range(1, 8)]
    first, short = (
        sum(
            len(finish(general.search(start, Budget(max_states=300_000), goal)).moves)
            for start in starts
        )
        for goal in ("moves", "short")
    )
    assert 0 < short < 0.95 * first
