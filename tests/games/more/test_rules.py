import json
from functools import reduce
from itertools import product

import pytest

from kabal_widget import IllegalMove, Patience, Rules, catalogue, play, survey
from kabal_widget.core.cards import DECK, RANK
from kabal_widget.core.deals import pysol_shuffle
from kabal_widget.engine import Position
from kabal_widget.games.more.aces_up import AcesUp
from kabal_widget.games.more.clock import Clock
from kabal_widget.games.more.tripeaks import TriPeaks
from kabal_widget.widgets.app import chooser
from tests.browser_side import send, view

NAMES = catalogue()[5:]


def moves_of(position):
    return {str(move) for move in position.legal_moves()}


def test_there_are_thirteen():
    assert set(NAMES) == {
        *("bakers-game", "seahaven", "eight-off", "beleaguered-castle", "golf", "canfield"),
        *("simple-simon", "spiderette", "forty-thieves", "scorpion"),
        *("tripeaks", "aces-up", "clock"),
    }


def test_the_keywords_are_the_specified_ones(shared):
    games = map(json.loads, (shared / "data/general-solver.jsonl").read_text().splitlines())
    named = {game["name"]: game["rules"] for game in games if game["name"] in NAMES}
    assert len(named) == 9
    for name, keywords in named.items():
        assert Rules.named(name).values | {"name": None} == Rules(**keywords).values


def test_scorpion():
    start = Rules.named("scorpion").deal(1)
    assert ([*map(len, start.columns)], start.face_down) == ([7] * 7, (3, 3, 3, 3, 0, 0, 0))
    assert [*map(len, start.after("draw").columns)] == [8, 8, 8, 7, 7, 7, 7]
    for move in start.card_moves():
        parent = start.columns[int(move.to[1]) - 1][-1]
        assert (parent[1], RANK[parent]) == (move.card[1], RANK[move.card] + 1)
    assert any(len(start.lift(move.card)[1]) > 2 for move in start.card_moves())
    assert (start.rules.empty, start.rules.foundations) == ("king", "runs")


def test_tripeaks_turns_a_card_when_both_covers_are_gone():
    row = ["AS", "2S", *DECK[20:28]]
    rest = [card for card in DECK if card not in (*row, "KH")]
    start = TriPeaks.lay_out((*rest[:18], *row, "KH", *rest[18:]))
    assert (len(start.stock), len(start.hidden_cards())) == (23, 41)
    assert moves_of(start) == {"AS f", "draw"}
    with pytest.raises(IllegalMove, match="one rank"):
        start.after("2S f")
    assert len(start.after("AS f").hidden_cards()) == 41
    assert start.after("AS f").effect(start.after("AS f").resolve("2S f")).turned == (rest[9],)
    drawn = reduce(Position.after, ["draw"] * 23, start)
    assert (drawn["f"], drawn.can_draw) == (("KH", *rest[18:]), False)


def test_tripeaks_is_won_with_stock_left():
    assert TriPeaks.of({"p1": ("2S",), "f": ("AS",), "stock": ("9D",)}).after("2S f").is_won


def test_aces_up():
    position = AcesUp.of({"t1": ("9H", "KS"), "t2": ("AS",), "t3": ("2D",)})
    assert moves_of(position) == {"KS f", "KS t4", "AS t4", "2D t4"}
    for move, reason in (("AS f", "never removed"), ("2D f", "no other top"), ("2D t2", "empty")):
        with pytest.raises(IllegalMove, match=reason):
            position.after(move)
    cards = pysol_shuffle(1)
    assert AcesUp.deal(1).after("draw").columns == tuple(zip(cards[:4], cards[4:8], strict=True))
    others = tuple(card for card in DECK if card[0] != "A" and card != "2S")
    last = AcesUp.of({"t1": ("AS",), "t2": ("AH", "2S"), "t3": ("AC",), "t4": ("AD",), "f": others})
    assert (last.is_won, last.after("2S f").is_won) == (False, True)


def comes_out(cards):
    """Clock, played with lists."""
    piles, hour, turned = [list(cards[at::13]) for at in range(13)], 13, 0
    while piles[hour - 1]:
        hour, turned = RANK[piles[hour - 1].pop()], turned + 1
    return turned == 52


def test_clock_has_no_choice_and_ends_with_the_fourth_king():
    position = Clock.deal(1)
    while moves := position.legal_moves():
        assert len(moves) == 1
        position = position.after(moves[0])
    assert len(position["f13"]) == 4
    assert all(RANK[card] == hour for hour in range(1, 14) for card in position[f"f{hour}"])
    verdicts = survey("clock", range(1, 101)).verdicts
    assert all((verdicts[n] == "winnable") == comes_out(pysol_shuffle(n)) for n in verdicts)
    assert "winnable" in verdicts.values()


def test_a_card_dropped_on_another_hour_of_the_clock_is_refused():
    board = Patience("clock", deal=1)
    card = board.position.legal_moves()[0].card
    send(board, "move", card=card, to=f"f{RANK[card] % 13 + 1}")
    assert not board.moves
    send(board, "move", card=card, to=f"r{RANK[card]}")
    assert len(board.moves) == 1


@pytest.mark.parametrize(("name", "language"), [*product(["golf", "clock"], ["en", "nb"])])
def test_the_app_leaves_out_what_they_lack(name, language):
    app = play(name, language=language)
    assert not view(app)["has_daily"]
    assert "difficulty" not in view(app.game)["settings"]
    send(app, "page", name="lessons")
    assert view(app)["page"]["lessons"][0]["name"] == name
    app.close()


def test_the_chooser_has_the_main_games_first_and_the_rest_by_group():
    app = play(language="en")
    games = send(app, "games")["reply"]
    assert [game["name"] for game in games[:5]] == [
        "Klondike",
        "FreeCell",
        "Yukon",
        "Spider",
        "Pyramid",
    ]
    groups = [game["group"] for game in games]
    assert groups == sorted(groups, key=groups.index)
    assert (len(games), len(set(groups))) == (18, 5)
    assert all(game["share"].endswith("% can be won") for game in games)
    app.close()


@pytest.mark.parametrize(
    ("game", "said"), [("clock", "to 10 o'clock"), ("aces-up", "to the discard pile")]
)
def test_a_hint_calls_a_pile_by_its_own_name(game, said):
    assert said in Patience(game, deal=5).hint().text


def test_the_chooser_gives_only_a_floor_where_most_deals_are_unknown():
    shares = {game["name"]: game["share"] for game in chooser.games("en")}
    assert (shares["Golf"], shares["Aces Up"]) == ("43–50% can be won", "At least 12% can be won")


def test_a_printed_waste_of_three_cards_stays_apart_from_the_reserve():
    position = Rules.named("canfield").deal(2).after("draw")
    assert {*position.waste, position.reserve[-1]} <= set(str(position).split())
