import random
import threading
import tracemalloc
from collections import Counter
from dataclasses import replace
from functools import cache, reduce
from itertools import accumulate, pairwise

import pytest

from kabal_widget.core.rules.position import RulesPosition

pytest.importorskip("numba")

from kabal_widget.core.cards import RANKS
from kabal_widget.core.moves import DRAW, as_move
from kabal_widget.games.spider.rules import deal
from kabal_widget.games.spider.search import prepare, search
from kabal_widget.games.spider.search.shortening import shortened
from kabal_widget.runtime import finish
from kabal_widget.solver import plain, solve
from kabal_widget.solver.search import Budget
from tests.positions import spider_with

KING_TO_TWO = " ".join(f"{rank}H" for rank in "KQJT98765432")
#: Too many positions to try, and with a suit incomplete no win among them.
HOPELESS = replace(deal(1, suits=4), stock=("KS",) * 50)


def wins(start, moves):
    return reduce(RulesPosition.after, moves, start).is_won


def made_up_position(seed):
    """Two or three suits, cut into runs and heaped anyhow, some face down or in the stock."""
    generator, runs = random.Random(seed), []
    for suit in generator.choices("HS", k=generator.choice((2, 3))):
        cuts = [0, *sorted(generator.sample(range(1, 13), generator.randint(2, 6))), 13]
        runs += [[rank + suit for rank in RANKS[::-1][a:b]] for a, b in pairwise(cuts)]
    generator.shuffle(runs)
    columns = [[] for _ in range(10)]
    for index, run in enumerate(runs):
        columns[index if index < 10 else generator.randrange(10)] += run
    stock = []
    while seed % 2 and len(stock) < 10:
        stock.append(max(columns, key=len).pop())
    face_down = [generator.randrange(len(column) or 1) for column in columns]
    return replace(
        deal(1, suits=2),
        columns=tuple(map(tuple, columns)),
        face_down=tuple(face_down),
        stock=tuple(stock),
    )


@cache
def late_position(seed):
    """A deal played at random to the last row or beyond, and on until few moves are left."""
    position = deal(40001 + seed, suits=4)
    generator = random.Random(seed)
    for _ in range(5 - seed % 2):
        position = position.after(DRAW)
    for _ in range(30):
        afters = [position.after(move) for move in position.legal_moves() if move.card]
        if len(afters) <= 1 + seed % 3:
            break
        position = generator.choice(afters)
    return position


def everything_reached(start, most):
    """The keys of all positions that the engine can reach; None if there are too many."""
    keys, waiting = {start.key}, [start]
    while waiting and len(keys) <= most:
        position = waiting.pop()
        for after in map(position.after, position.legal_moves()):
            if after.key not in keys:
                keys.add(after.key)
                waiting.append(after)
    return None if waiting else keys


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_deals_are_won(suits):
    for number in range(1, 11):
        start = deal(number, suits=suits)
        assert wins(start, finish(search(start, Budget(max_states=5_000_000), "moves")).moves)


def test_wins_replay_and_losses_are_those_of_the_plain_search():
    checked = Counter()
    for start in [*map(made_up_position, range(40)), *map(late_position, range(16))]:
        outcome = finish(search(start, Budget(max_states=50_000), "moves"))
        if wins(start, outcome.moves):
            expected = "winnable"
        else:
            expected = finish(plain.search(start, Budget(max_states=150), "verdict")).verdict
        assert outcome.verdict == expected or (expected == "unknown" and not outcome.moves)
        checked[expected] += 1
    assert min(checked["winnable"], checked["unwinnable"]) >= 5


def test_a_loss_is_proved_by_visiting_every_position_that_the_engine_reaches():
    sizes = []
    for start in map(late_position, range(30)):
        if keys := everything_reached(start, 150):
            visited = {start.key}
            outcome = finish(
                search(
                    start,
                    Budget(),
                    "verdict",
                    lambda each, _, seen=visited, **__: seen.add(each.key),
                )
            )
            assert (outcome.verdict, visited) == ("unwinnable", keys)
            sizes.append(len(keys))
    assert len(sizes) >= 5
    assert max(sizes) > 50


def test_a_won_position_needs_no_moves():
    outcome = finish(search(spider_with(), Budget(), "short"))
    assert (outcome.verdict, outcome.moves) == ("winnable", ())


def test_with_too_few_cards_to_fill_the_columns_the_stock_is_never_dealt():
    start = spider_with("KH QH", "JH", stock="TH 9H 8H 7H 6H 5H 4H 3H 2H AH")
    assert finish(search(start, Budget(), "verdict")).verdict == "unwinnable"


def test_a_suit_is_left_unfinished_while_its_cards_are_needed_for_the_deal():
    start = spider_with(KING_TO_TWO, "AH", "KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS")
    moves = finish(search(start, Budget(), "short")).moves
    assert wins(start, moves)
    assert not reduce(RulesPosition.after, moves[: moves.index(DRAW)], start).completed


def test_a_dealt_card_can_finish_a_suit():
    others = [f"{rank}S" for rank in "KQJT98765"]
    stock = "AH 4S 3S 2S AS KD QD JD TD 9D"
    start = spider_with("8D 7D 6D 5D 4D 3D 2D AD " + KING_TO_TWO, *others, stock=stock)
    assert wins(start.after(DRAW), finish(search(start.after(DRAW), Budget(), "moves")).moves)
    assert wins(start, finish(search(start, Budget(), "moves")).moves)


def test_a_column_may_hold_every_card():
    cards = tuple(rank + "S" for rank in RANKS) * 8
    start = replace(deal(1), columns=(cards, *[()] * 9), face_down=(103, *[0] * 9), stock=())
    assert wins(start, solve(start).moves)


def test_a_short_win_repeats_no_position_and_moves_no_run_twice_running():
    for start in (deal(number, suits=4) for number in range(1, 6)):
        moves = finish(search(start, Budget(), "short")).moves
        line = list(accumulate(moves, RulesPosition.after, initial=start))
        assert line[-1].is_won
        assert len({position.key for position in line}) == len(line) < 230
        assert not any(
            (first.card, first.to) == (second.card, second.source)
            and first.source != second.to  # which may have turned a card
            for first, second in pairwise(moves)
        )


@pytest.mark.parametrize(
    ("line", "shorter"),
    [
        ("t1:7H t2, t4:3C t5, t2:7H t3", "t1:7H t3, t4:3C t5"),
        ("t1:7H t6, t4:3C t5, t6:7H t1", "t4:3C t5"),
        ("t1:7H t6, t1:8C t7, t6:7H t1", "t1:7H t6, t1:8C t7, t6:7H t1"),
    ],
)
def test_only_detours_are_taken_out(line, shorter):
    start = spider_with("8D 8C 7H", "8S", "8H", "3C", "4C")
    moves = tuple(map(as_move, line.split(", ")))
    assert ", ".join(map(str, finish(shortened(start, moves)))) == shorter


def test_the_state_limit_is_kept_exactly():
    budget = Budget(max_states=12_345)
    assert finish(search(HOPELESS, budget, "moves")).verdict == "unknown"
    assert budget.states == 12_345


def test_a_stop_is_heeded_within_a_slice():
    stop = threading.Event()
    budget = Budget(stop=stop, on_progress=lambda states: states > 200_000 and stop.set())
    assert finish(search(HOPELESS, budget, "moves")).verdict == "unknown"
    assert budget.states < 250_000


@pytest.mark.parametrize("megabytes", [1, 16])
def test_with_no_other_limit_the_search_ends_within_its_memory(megabytes):
    prepare()
    tracemalloc.start()
    try:
        verdict = finish(search(HOPELESS, Budget(memory_bytes=megabytes << 20), "moves")).verdict
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert verdict == "unknown"
    assert peak < megabytes << 20


def test_each_visit_is_one_move_from_an_earlier_one():
    start = deal(1, suits=2)
    depths = {start: 0}

    def visit(position, parent, *, g, h):
        assert position in map(parent.after, parent.legal_moves()) or not parent.stock
        assert g == depths[parent] + 1
        depths[position] = g

    finish(search(start, Budget(max_states=300), "moves", visit))
    assert len(depths) > 100
