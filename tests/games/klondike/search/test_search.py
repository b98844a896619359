import csv
import random
import threading
from functools import partial, reduce
from itertools import accumulate, pairwise

import pytest

from kabal_widget.core.cards import DECK
from kabal_widget.core.moves import DRAW, FOUNDATION, Move
from kabal_widget.engine import Position, klondike
from kabal_widget.games.klondike.rules import TURNS
from kabal_widget.games.klondike.search import search
from kabal_widget.runtime import finish
from kabal_widget.solver.search import Budget
from kabal_widget.solver.tidying import tidying
from tests.games.klondike.search.unpruned import MODES
from tests.positions import klondike_with, random_line

#: It takes millions of states to decide.
HARD = klondike.deal(41464, turn=3)


def wins(position, moves):
    return reduce(Position.after, moves, position).is_won


def short_win(position):
    outcome = finish(search(position, Budget(), "short"))
    assert wins(position, outcome.moves)
    return outcome.moves


@pytest.mark.parametrize(("turn", "redeal"), MODES)
def test_wins_from_any_point_of_a_game_replay(turn, redeal):
    won = 0
    for deal in range(1, 21):
        start = klondike.deal(deal, turn=turn, redeal=redeal)
        position = reduce(Position.after, random_line(start, deal, 3 * deal), start)
        outcome = finish(search(position, Budget(max_states=100_000), "moves"))
        assert wins(position, outcome.moves) == (outcome.verdict == "winnable")
        won += outcome.verdict == "winnable"
    assert won >= 8


@pytest.mark.parametrize("turn", TURNS)
def test_no_verdict_contradicts_the_reference(shared, turn):
    with (shared / "data" / "klondike-verdicts.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    unknown = 0
    for row in rows:
        position = klondike.deal(int(row["deal"]), turn=turn)
        verdict = finish(search(position, Budget(max_states=200_000), "verdict")).verdict
        assert verdict in (row[f"turn{turn}"], "unknown"), row
        unknown += verdict == "unknown"
    assert unknown < 0.05 * len(rows)


@pytest.mark.parametrize(("turn", "redeal"), MODES)
def test_short_wins_have_no_needless_moves(turn, redeal):
    for deal in (1, 2, 3):
        start = klondike.deal(deal, turn=turn, redeal=redeal)
        moves = short_win(start)
        positions = list(accumulate(moves, Position.after, initial=start))
        assert len(moves) < 135
        assert len({position.key for position in positions}) == len(positions)
        assert finish(tidying(start, moves, Budget())) == moves
        assert all(a.card is None or a.card != b.card for a, b in pairwise(moves))


@pytest.mark.parametrize(("deal", "turn"), [(40002, 1), (40022, 1), (40001, 3)])
def test_a_narrow_win_is_shortened_too(deal, turn):
    position = klondike.deal(deal, turn=turn)
    assert len(short_win(position)) < 0.75 * len(finish(search(position, Budget(), "moves")).moves)


def over_the_rest(first_column, *columns):
    """The foundations wait for 6D. All cards not named lie beneath the first column, in order."""
    up = "7C 5D 7H 7S"
    named = klondike_with(first_column, *columns, up=up).cards()
    rest = " ".join(card for card in reversed(DECK) if card not in named)
    return klondike_with(f"{rest} {first_column}", *columns, up=up)


def test_a_card_goes_up_turns_the_card_beneath_and_comes_back_to_it():
    moves = short_win(over_the_rest("6D 9H | 8S", "TC | 7D"))
    assert list(map(str, moves[:4])) == ["8S f", "8S t1", "7D t1", "9H t2"]


def test_a_hidden_card_does_not_travel_with_the_one_on_it():
    assert (
        finish(search(over_the_rest("6D 8S | 7D", "9H"), Budget(), "moves")).verdict == "unwinnable"
    )
    assert short_win(over_the_rest("6D | 8S 7D", "9H"))[0] == Move("8S t2")


@pytest.mark.parametrize(("turn", "redeal"), MODES)
@pytest.mark.parametrize("drawn", [0, 25, 52])
def test_all_the_cards_may_be_in_stock_and_waste(turn, redeal, drawn):
    cards = random.Random(1).sample(DECK, 52)
    waste, stock = " ".join(cards[:drawn]), " ".join(cards[drawn:])
    position = klondike_with(waste=waste, stock=stock, turn=turn, redeal=redeal)
    outcome = finish(search(position, Budget(max_states=300_000), "short"))
    assert wins(position, outcome.moves)


def test_a_column_may_hide_any_number_of_cards():
    position = klondike_with(" ".join(reversed(DECK[1:])) + " | AC")
    assert short_win(position) == tuple(Move(card, FOUNDATION) for card in DECK)


def test_a_won_position_needs_no_moves():
    assert short_win(klondike_with(up="KC KD KH KS")) == ()


def test_a_card_on_the_waste_is_taken_without_a_draw():
    assert DRAW not in short_win(klondike_with(waste="KS QS JS", up="KC KD KH TS", turn=3))


def test_the_redeal_can_decide_a_game():
    columns = ["JH", "TC | KC", "QH 9H | JC TH 9C", "KH | JD", "TS 8C | KS", "8S | QC"]
    columns += ["9D QD JS | KD QS"]
    table = partial(klondike_with, *columns, waste="7C 9S TD", up="6C 8D 8H 7S", turn=3)
    assert finish(search(table(), Budget(), "verdict")).verdict == "unwinnable"
    assert DRAW in short_win(table(redeal="reversed"))


def test_a_limit_on_states_is_kept_and_gives_the_same_result_each_time():
    budgets = [Budget(max_states=30_000), Budget(max_states=30_000)]
    assert [finish(search(HARD, budget, "short")).verdict for budget in budgets] == ["unknown"] * 2
    assert 30_000 <= budgets[0].states == budgets[1].states < 31_000


def test_a_full_table_gives_no_verdict():
    budget = Budget(memory_bytes=2**17, max_states=10**7)
    assert finish(search(HARD, budget, "verdict")).verdict == "unknown"
    assert budget.states < 10**6


def test_a_stop_ends_the_search():
    stop = threading.Event()
    budget = Budget(stop=stop, on_progress=lambda states: states > 20_000 and stop.set())
    assert finish(search(HARD, budget, "verdict")).verdict == "unknown"
    assert budget.states < 30_000


def test_a_win_is_kept_when_the_budget_ends_during_shortening():
    position = klondike.deal(1)
    assert wins(position, finish(search(position, Budget(max_states=2000), "short")).moves)


@pytest.mark.parametrize(("turn", "redeal"), MODES)
def test_each_visit_is_one_move_from_an_earlier_one(turn, redeal):
    start, visits = klondike.deal(12, turn=turn, redeal=redeal), []
    finish(search(start, Budget(max_states=600), "verdict", lambda *pair, **_: visits.append(pair)))
    assert len(visits) > 50
    known = {start}
    for position, parent in visits:
        assert parent in known
        assert position in map(parent.after, parent.legal_moves())
        known.add(position)
