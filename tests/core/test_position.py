import pickle

import pytest

from kabal_widget import FormatError, IllegalMove, Move
from kabal_widget.core.history import History
from kabal_widget.engine import freecell, from_dict, klondike
from tests.positions import freecell_with, klondike_with


def test_move_counts_from_a_deal():
    """Counted by hand: no card fits another, and each of the eight tops can go to a cell."""
    moves = freecell.deal(1).legal_moves()
    assert [str(move) for move in moves] == [f"{c[-1]} c1" for c in freecell.deal(1).columns]
    assert set(map(str, klondike.deal(1).legal_moves())) == {"AH f", "AS f", "draw"}


@pytest.mark.parametrize(
    ("spelling", "meant"),
    [
        (("7H t3",), "7H t3"),
        (("10h", 3), "TH t3"),
        (("7♥", "3"), "7H t3"),
        ((" as  Foundation ",), "AS f"),
        (("AS", "fS"), "AS f"),
        (("9c", "C2"), "9C c2"),
        (("DRAW",), "draw"),
    ],
)
def test_the_ways_to_write_a_move(spelling, meant):
    assert str(Move(*spelling)) == meant
    assert {Move(*spelling)} == {Move(meant)}


@pytest.mark.parametrize("spelling", [("7X t3",), ("7H t19",), ("7H", 0), ("7H",), ("",), (7,)])
def test_an_unreadable_move_is_a_format_error(spelling):
    with pytest.raises(FormatError, match="write"):
        Move(*spelling)


def test_a_card_or_any_cell_can_be_the_place():
    position = freecell_with("7H", "8S", cells="KD")
    assert position.resolve("7H 8S") == Move("7H t2")
    assert position.resolve("7H cell") == Move("7H c2")


def test_missing_and_doubled_cards_are_named():
    data = freecell.deal(1).to_dict()
    data["columns"][0][0] = "KD"
    with pytest.raises(FormatError, match="doubled: KD; missing: JD"):
        from_dict(data)


@pytest.mark.parametrize(
    "change",
    [{"game": "poker"}, {"columns": []}, {"cells": 4}, {"foundations": {"H": 14}}, {"colums": 1}],
)
def test_bad_data_is_a_format_error(change):
    with pytest.raises(FormatError):
        from_dict(freecell.deal(1).to_dict() | change)


def test_one_tap_prefers_up_then_a_card_then_a_cell_then_an_empty_column():
    assert freecell_with("9C 2H", "3S", up="AH").tap("2H") == Move("2H f")
    assert freecell_with("9C 2H", "3S", "3C").tap("2H") == Move("2H t2")
    assert freecell_with("9C 2H").tap("2H") == Move("2H c1")
    assert freecell_with("9C 2H", cells="KC KD KH KS").tap("2H") == Move("2H t2")
    with pytest.raises(IllegalMove, match="nowhere to go"):
        klondike_with("9C").tap("9C")


def test_a_bad_step_of_a_line_has_its_number():
    with pytest.raises(IllegalMove, match="move 2: the 9 of clubs") as caught:
        History.new(freecell.deal(1)).extended([["6S c1"], ["9C t1"]])
    assert caught.value.step == 2
    assert pickle.loads(pickle.dumps(caught.value)).reason == caught.value.reason
