import random
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from kabal_widget.core.cards import DECK
from kabal_widget.core.history import History
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.engine import klondike
from kabal_widget.games.klondike.fair import deciding, endgame, playouts
from kabal_widget.games.klondike.search import search
from kabal_widget.runtime import finish
from kabal_widget.solver.search import Budget
from tests.games.klondike.search.unpruned import MODES, made_up_position
from tests.positions import (
    fair_plan,
    klondike_with,
    random_line,
    seen_cards,
    with_unseen_cards_shuffled,
)


@pytest.fixture(autouse=True)
def _small_budget(monkeypatch):
    monkeypatch.setattr(playouts, "_STATES", 5000)
    monkeypatch.setattr(deciding, "_STOCK_SAMPLES", 4)
    yield
    forget()


def forget():
    deciding.way_to_next_card.cache_clear()
    playouts._known_results.cache_clear()
    endgame.short_win.cache_clear()


def followed(game):
    """The game at the end of the hints, none of which may bring back a position and its news."""
    visited = set()
    while plan := fair_plan(game):
        seen = frozenset(seen_cards(game))
        assert (game.position.key, seen) not in visited
        assert all(move.card in (None, *seen) for move in plan)
        visited.add((game.position.key, seen))
        game.extended([plan])
        game = game.after(plan[0])
    return game


@cache
def hinted_game(deal, turn, redeal):
    return followed(History.new(klondike.deal(deal, turn=turn, redeal=redeal)))


@pytest.mark.parametrize(("turn", "redeal"), MODES)
def test_shuffling_the_unseen_cards_never_changes_the_plan(turn, redeal):
    hinted = hinted_game(1, turn, redeal)
    start = klondike.deal(2, turn=turn, redeal=redeal)
    careless = History.new(start).extended([random_line(start, turn, 60)])
    for whole in (hinted, careless):
        for played in range(0, min(whole.played, 100), 23):
            game = whole.at(played)
            plan = fair_plan(game)
            forget()
            assert fair_plan(with_unseen_cards_shuffled(game, played)) == plan


@pytest.mark.parametrize(("turn", "redeal"), MODES)
def test_no_hint_takes_back_the_last_one(turn, redeal):
    for deal in (1, 2):
        game = hinted_game(deal, turn, redeal)
        for number, (first, second) in enumerate(pairwise(game.moves)):
            before, after = game.positions[number : number + 2]
            if first.card and before.face_down == after.face_down:
                assert first.card != second.card


def test_with_every_card_known_the_hints_keep_to_one_win():
    start = klondike.deal(1, turn=3)
    game = History.new(replace(start, columns=((),) * 7, face_down=(0,) * 7, stock=DECK[::-1]))
    game = game.extended([[DRAW] * 18])
    plan = fair_plan(game)
    assert game.extended([plan]).position.is_won
    assert followed(game).moves[game.played :] == plan


def test_the_hints_win_most_easy_games():
    assert sum(hinted_game(deal, *mode).position.is_won for deal in (1, 2) for mode in MODES) >= 7


def test_from_any_position_the_hints_end_only_in_a_win_or_a_lost_game():
    endings = set()
    for seed in range(60):
        end = followed(History.new(made_up_position(random.Random(seed)))).position
        assert end.is_won or finish(search(end, Budget(), "verdict")).verdict == "unwinnable"
        endings.add(end.is_won)
    assert endings == {True, False}


@pytest.mark.parametrize(("turn", "redeal"), MODES)
def test_a_dead_stock_is_looked_through_once(turn, redeal):
    tops = ["TC", "TS", "QC", "QS", "KC", "KS", "9C"]
    stock, up = ["9S", "JC", "JS"], DECK[:24]
    rest = [card for card in DECK if card not in (*tops, *stock, *up)]
    columns = [f"{' '.join(rest[index::7])} | {top}" for index, top in enumerate(tops)]
    options = {"turn": turn, "redeal": redeal}
    dead = klondike_with(*columns, stock=" ".join(stock), up="6C 6D 6H 6S", **options)
    assert followed(History.new(dead)).moves == (DRAW,) * -(-3 // turn)


def test_a_plan_shows_the_card_that_its_draws_are_for():
    position = klondike_with(
        "8S 8C | 9H",
        "9C 9S | KD",
        "8D 8H | KH",
        "9D TS | TD",
        "JC JS | TH",
        "QC QS | JD",
        "KC KS | QH",
        waste="TC QD JH",
        up="7C 7D 7H 7S",
    )
    assert fair_plan(History.new(position)) == (DRAW, Move("TC t6"), Move("9H t6"))
