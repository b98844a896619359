"""Each keyword does at the table what the manual says."""

import json
from itertools import islice

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from kabal_widget import Move, Patience, Rules, solve
from kabal_widget.core.history import History
from kabal_widget.core.registry import read_position
from kabal_widget.engine import klondike
from tests.positions import played, random_line, reachable, refusal_of
from tests.random_rules import own_rules


def table(*columns, piles=None, **keywords):
    """Only the cards named. In a column, those before a `|` are face down."""
    rules = Rules(**{"columns": [3] * len(columns), **keywords})
    data = {"game": rules.game, "rules": rules.to_dict(), **(piles or {})}
    data["columns"] = [column.replace("|", " ").split() for column in columns]
    if rules.face_down:
        data["face_down"] = [len(column.rpartition("|")[0].split()) for column in columns]
    return read_position(data, partial=True)


def moves_of(position, card):
    return [str(move) for move in position.legal_moves() if move.card == card]


@pytest.mark.parametrize(
    ("build", "places", "reason"),
    [
        ("alternate", ["7H t2"], "the 7 of hearts needs a black 8, not the 9 of clubs"),
        ("suit", ["7H t4"], "the 7 of hearts needs the 8 of hearts, not the 9 of clubs"),
        (
            "any",
            ["7H t4", "7H t2", "7H t3"],
            "the 7 of hearts goes on any 8, not on the 9 of clubs",
        ),
        ("none", [], "no card is built on another in this game"),
    ],
)
def test_build(build, places, reason):
    position = table("7H", "8S", "8D", "8H", "9C", build=build)
    assert (moves_of(position, "7H"), refusal_of(position, "7H t5")) == (places, reason)


@pytest.mark.parametrize(
    ("move", "cards"),
    [("one", "5S"), ("suit run", "6S 5S"), ("run", "7H 6S 5S"), ("any", "KD 7H 6S 5S")],
)
def test_move(move, cards):
    position = table("2C KD 7H 6S 5S", "", build="any", move=move)
    assert [each.card for each in position.legal_moves()] == cards.split()


@pytest.mark.parametrize(("empty", "limit"), [("any", 6), ("king", 3), ("none", 3)])
def test_only_usable_empty_columns_lengthen_a_run(empty, limit):
    position = table("9S 8H 7S 6H", "TH", "", cells=2, empty=empty)
    assert position.run_limit() == limit
    assert (Move("9S t2") in position.legal_moves()) == (limit > 3)


def test_empty():
    def cards_to_gap(**keywords):
        position = table("2C 7H", "3C KS", "", **keywords)
        return [move.card for move in position.legal_moves() if move.to == "t3"]

    assert [cards_to_gap(empty=each) for each in ("any", "king", "none")] == [
        ["7H", "KS"],
        ["KS"],
        [],
    ]
    assert refusal_of(table("2C 7H", "", empty="king", ranks=8), "7H t2") == (
        "an empty column takes only an 8, not the 7 of hearts"
    )


def test_the_reserve_fills_a_gap_at_once_and_shows_only_its_top_card():
    position = table("7H", "8S", reserve=3, empty="reserve", piles={"reserve": ["2C", "3C", "4C"]})
    assert position.visible()["reserve"] == [None, None, "4C"]
    assert refusal_of(position, "3C t1") == "the 3 of clubs is not face up on the table"
    board = Patience(position.rules, 1)
    board._live.lay(History.new(position))
    board.move("7H t2")
    assert (board.position.columns[0], board.position.reserve) == (("4C",), ("2C", "3C"))
    assert "4 of clubs fills the gap from the reserve, which turns up the 3" in (
        board._live.status.text.say()
    )


def test_any_card_of_an_open_reserve_plays():
    position = table("8S", reserve=3, open_reserve=True, piles={"reserve": ["7H", "AC", "KD"]})
    assert played(position, "7H t1, r2:AC f").reserve == (None, None, "KD")


def test_any_pile_can_be_named_as_a_source():
    position = klondike.deal(1).after("draw").after("draw")
    assert position.resolve("waste:AC f") == position.tap("waste:AC") == Move("AC f")
    assert refusal_of(position, "waste:AH f") == "the ace of hearts is not face up in the waste"


def test_passes():
    position = played(klondike.deal(1, turn=3, passes=2), ", ".join(["draw"] * 16))
    assert (position.passes_used, position.stock, position.figures) == (2, (), {"passes_left": 0})
    assert refusal_of(position, "draw") == "the stock is empty, and all 2 passes are used"


def test_rows_are_dealt_while_the_cards_last_and_on_gaps_if_allowed():
    keywords = {"columns": [16, 16, 18], "draw": "columns", "piles": {"stock": ["2C", "3C"]}}
    position = table("", "8S", "9S", **keywords)
    assert position.after("draw").columns == (("2C",), ("8S", "3C"), ("9S",))
    assert "fill column 1 first" in refusal_of(
        table("", "8S", "9S", **keywords, deal_on_gaps=False), "draw"
    )


@pytest.mark.parametrize(("wrap", "cards"), [(False, ["QD"]), (True, ["AC", "QD"])])
def test_a_single_foundation(wrap, cards):
    piles = {"foundations": ["KH"], "stock": ["5C"]}
    keywords = {"foundations": "one", "draw": "foundation", "build": "none", "piles": piles}
    position = table("AC", "QD", "KS", wrap=wrap, **keywords)
    assert [move.card for move in position.legal_moves() if move.card] == cards
    assert position.after("draw").played == ("KH", "5C")
    assert table("QD", **keywords).after("QD f").is_won


def test_ranks_count_round_from_a_dealt_first_card():
    piles = {"foundations": {"H": 2}, "lowest": "Q"}
    position = table("KS", "AH", "JD", "QS", "2C", first="dealt", piles=piles)
    assert [str(move) for move in position.legal_moves() if move.card] == [
        "KS t2",
        "AH f",
        "AH t5",
        "QS f",
    ]
    assert "starts with the queen of spades" in refusal_of(position, "KS f")
    assert refusal_of(position, "JD t4").endswith("no other card, but may go to an empty column")


def test_with_two_decks_each_suit_has_two_foundations_and_equal_cards_are_told_apart():
    position = table("AS", "AS", "7S 3C 7S", "8H", decks=2, move="any", come_back=True)
    assert "more than one ace of spades" in refusal_of(position, "AS f")
    assert played(position, "t2:AS f, AS f").foundations == (0, 0, 0, 0, 0, 0, 1, 1)
    assert moves_of(position, "7S") == ["t3:7S' t4", "t3:7S t4"]
    assert position.after("t3:7S' t4").columns[3] == ("8H", "7S", "3C", "7S")


def test_a_whole_suit_leaves_when_it_is_uncovered():
    position = table("3S 2S AS 2H", "3H", ranks=3, build="suit", foundations="runs", move="any")
    assert position.after("2H t2").completed == ("S",)


def test_vegas_starts_below_zero_and_follows_the_cards_that_are_up():
    history = History.new(table("AH", "2S", come_back=True, scoring="vegas"))
    scores = [history.extended([moves]).score for moves in (["AH f"], ["AH f", "AH t2"])]
    assert [history.score, *scores] == [-52, -47, -52]


@settings(max_examples=250, suppress_health_check=HealthCheck)
@given(own_rules(ranks=(3, 4, 5), most_columns=5), st.integers(1, 10**6), st.integers(0, 60))
def test_the_plain_search_agrees_with_trying_every_move(rules, seed, length):
    """So its safe moves and its folded draws lose no win, under any rules."""
    position = rules.deal(seed)
    for move in random_line(position, seed, length):
        position = position.after(move)
    reached = list(islice(reachable(position), 600))
    is_won = any(each.is_won for each in reached)
    assume(is_won or len(reached) < 600)
    result = solve(position, shorten=seed % 2 == 0, progress=False)
    assert result.verdict == ("winnable" if is_won else "unwinnable")


def test_verdicts_agree_with_solvitaires(shared):
    decided = 0
    for game in map(json.loads, (shared / "data/general-solver.jsonl").read_text().splitlines()):
        for deck, verdict, _ in sorted(game["deals"], key=lambda deal: deal[2])[:4]:
            start = Rules(**game["rules"]).lay_out(
                deck[at : at + 2] for at in range(0, len(deck), 2)
            )
            ours = solve(start, shorten=False, state_limit=1500, progress=False).verdict
            assert "unknown" in (ours, verdict) or ours == verdict
            decided += ours == verdict != "unknown"
    assert decided >= 25
