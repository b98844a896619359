import json

import pytest

from kabal_widget import FormatError, Move, Yukon
from kabal_widget.core.shortcuts import finishing_moves
from kabal_widget.engine import from_dict, yukon
from tests.positions import played, refusal_of, yukon_with


def test_the_deal_has_all_the_cards_on_the_table_and_no_score():
    position = yukon.deal(1)
    assert [len(column) for column in position.columns] == [1, 6, 7, 8, 9, 10, 11]
    assert position.face_down == (0, 1, 2, 3, 4, 5, 6)
    assert refusal_of(position, "draw") == "this game has no stock to draw from"
    assert Yukon(1).score is None


def test_the_reference_deals(shared):
    lines = map(json.loads, (shared / "data/new-games.jsonl").read_text().splitlines())
    samples = [line for line in lines if line["position"]["game"] == "yukon"]
    assert samples
    for sample in samples:
        assert yukon.deal(sample["deal"]).to_dict() == sample["position"]


def test_any_face_up_card_moves_with_all_that_lies_on_it():
    position = yukon_with("4D | QC 7H 2C KD", "8S").after("7H 8S")
    assert position.columns[:2] == (("4D", "QC"), ("8S", "7H", "2C", "KD"))
    assert position.face_down[0] == 1


@pytest.mark.parametrize("top", ["8D", "9S", "7S", "6S"])
def test_a_column_takes_only_one_rank_lower_of_the_other_colour(top):
    assert "the 7 of hearts needs a black 8" in refusal_of(yukon_with("7H 2C", top), "7H t2")


def test_a_card_is_not_built_on_its_own_column_or_on_a_covered_card():
    assert yukon_with("7H 2C 8S").legal_moves() == []
    assert "is already there" in refusal_of(yukon_with("7H 2C 8S"), "7H 8S")
    assert "covered by the 2 of clubs" in refusal_of(yukon_with("7H", "8S 2C"), "7H 8S")


def test_a_face_down_card_stays_where_it_is():
    assert "is not face up" in refusal_of(yukon_with("7H | 2C", "8S"), "7H t2")


def test_an_empty_column_takes_only_a_king_and_the_card_beneath_is_turned():
    position = yukon_with("3D 4D | KS 2H 9C", "QH")
    assert "takes only a king" in refusal_of(position, "QH t3")
    assert "takes only a king" in refusal_of(position, "2H t3")
    assert position.after("KS t3") == yukon_with("3D | 4D", "QH", "KS 2H 9C")


def test_cards_go_up_one_at_a_time_and_stay_up():
    assert "one at a time" in refusal_of(yukon_with("AH 5C"), "AH f")
    position = played(yukon_with("2H AH", "3S"), "AH f, 2H f")
    assert "stays up" in refusal_of(position, "2H 3S")


def test_auto_complete_waits_until_the_cards_can_go_straight_up():
    assert finishing_moves(yukon_with("QS KS", up="KC KD KH JS")) == []
    moves = finishing_moves(yukon_with("KS QS", up="KC KD KH JS"))
    assert moves == [Move("QS f"), Move("KS f")]


def test_a_position_has_no_stock():
    with pytest.raises(FormatError, match="'stock' is not known here"):
        from_dict(yukon.deal(1).to_dict() | {"stock": []})
