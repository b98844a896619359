import pytest

from kabal_widget import IllegalMove, Move
from kabal_widget.core.cards import DECK
from kabal_widget.core.history import History
from kabal_widget.core.shortcuts import finishing_moves
from kabal_widget.engine import klondike
from kabal_widget.games.klondike.rules import REDEALS
from tests.positions import klondike_with, played, refusal_of

SEVEN = "AC 2C 3C 4C 5C 6C 7C"


def test_the_deal_has_seven_columns_with_only_the_top_card_face_up():
    position = klondike.deal(1)
    assert [len(column) for column in position.columns] == [1, 2, 3, 4, 5, 6, 7]
    assert position.face_down == (0, 1, 2, 3, 4, 5, 6)
    assert (len(position.stock), position.waste) == (24, ())
    assert sorted(position.cards()) == sorted(DECK)


def test_a_foundation_is_one_suit_from_the_ace():
    position = klondike_with("AH", "2H", "2D", "3H")
    assert "starts with its ace" in refusal_of(position, "2H f")
    position = position.after("AH f")
    assert "must wait for the ace of diamonds" in refusal_of(position, "2D f")
    assert "must wait for the 2 of hearts" in refusal_of(position, "3H f")
    assert position.after("2H f").to_dict()["foundations"] == {"C": 0, "D": 0, "H": 2, "S": 0}


@pytest.mark.parametrize("top", ["8S", "8C"])
def test_a_column_takes_one_rank_lower_of_the_other_colour(top):
    assert klondike_with("7H", top).after("7H t2").columns[1] == (top, "7H")


@pytest.mark.parametrize("top", ["8D", "8H", "9S", "7S", "6S"])
def test_a_column_takes_nothing_else(top):
    assert "the 7 of hearts needs a black 8" in refusal_of(klondike_with("7H", top), "7H t2")


def test_a_run_moves_as_one_and_so_does_its_lower_part():
    position = klondike_with("9H 8S 7H", "TS", "9D")
    assert position.after("9H t2").columns[:2] == ((), ("TS", "9H", "8S", "7H"))
    assert position.after("8S t3").columns[:3] == (("9H",), ("TS",), ("9D", "8S", "7H"))


def test_an_uncovered_card_is_turned_within_the_move():
    assert klondike_with("2C 3C | 7H", "8S").after("7H t2").face_down[0] == 1


def test_a_face_down_card_does_not_travel_with_the_run_that_it_happens_to_fit():
    position = klondike_with("4C | 3D", "5H")
    assert "not face up" in refusal_of(position, "4C t2")
    assert position.legal_moves() == []


def test_an_empty_column_takes_only_a_king():
    position = klondike_with("2C | KS QH", "3C | QD")
    assert position.after("KS t3").columns[2] == ("KS", "QH")
    assert "only a king" in refusal_of(position, "QD t3")


def test_only_the_top_of_a_foundation_comes_down():
    position = klondike_with("4S", "3S", up="3H")
    assert position.after("3H t1").foundations == (0, 0, 2, 0)
    assert "lies under the 3 of hearts" in refusal_of(position, "2H t2")


@pytest.mark.parametrize(("turn", "sizes"), [(1, [1, 2, 3]), (2, [2, 4, 6, 7]), (3, [3, 6, 7])])
def test_a_draw_turns_so_many_cards_or_what_is_left(turn, sizes):
    position = klondike_with(stock=SEVEN, turn=turn)
    for size in sizes:
        position = position.after("draw")
        assert position.waste == tuple(SEVEN.split()[:size])
    assert position.piles()[1].fanned == turn


def test_only_the_top_waste_card_plays_and_then_the_one_beneath():
    position = klondike_with(waste="4C 3C 2C AC", turn=3)
    assert "only the top waste card" in refusal_of(position, "2C f")
    position = played(position, "AC f, 2C f, 3C f")
    assert position.piles()[1].face_up == ("4C",)
    assert Move("4C f") in position.legal_moves()


def test_a_draw_on_the_empty_stock_starts_a_pass_and_turns_cards():
    position = klondike_with(waste=SEVEN, turn=3)
    game = History.new(position).after("draw")
    assert game.position.waste == ("AC", "2C", "3C")
    assert game.undone().position == position
    assert played(position, ", ".join(["draw"] * 30)) == position


def test_there_is_no_draw_without_cards():
    position = klondike_with("KS")
    assert Move("draw") not in position.legal_moves()
    with pytest.raises(IllegalMove, match="nothing to draw"):
        position.after("draw")


def test_the_reversed_redeal_draws_in_the_opposite_order():
    position = klondike_with(waste=SEVEN, turn=3, redeal="reversed").after("draw")
    assert (position.waste, position.stock) == (("7C", "6C", "5C"), ("4C", "3C", "2C", "AC"))
    assert klondike.deal(1, turn=3).redeal == "same"


@pytest.mark.parametrize("redeal", REDEALS)
def test_draw_undo_draw_gives_the_same_position(redeal):
    game = History.new(klondike_with(stock=SEVEN, turn=3, redeal=redeal))
    for _ in range(8):
        before, game = game.position, game.after("draw")
        assert game.undone().position == before
        assert game.undone().after("draw").position == game.position


@pytest.mark.parametrize(
    ("move", "points"),
    [("AH f", 10), ("AS f", 15), ("2D f", 15), ("2D t4", 5), ("2C t3", 0), ("2S t3", 0)],
)
def test_points(move, points):
    position = klondike_with("AH", "9C | AS", "3H", "3C", "2S", waste="2D", up="AD 2C")
    assert History.new(position).after(move).score == points


def test_turning_a_card_scores_5_on_top_of_the_move():
    assert History.new(klondike_with("9C | 7H", "8S")).after("7H t2").score == 5


def test_up_and_down_again_earns_10_each_time():
    game = History.new(klondike_with("2S AH")).extended([["AH f"], ["AH t1"], ["AH f"]])
    assert [game.at(played).score for played in range(4)] == [0, 10, 10, 20]


@pytest.mark.parametrize(("turn", "score"), [(1, 30), (2, 30), (3, 10)])
def test_a_new_pass_costs_20_in_turn_3_only(turn, score):
    game = History.new(klondike_with(waste="KS 2H AH", turn=turn))
    assert game.after("AH f").after("2H f").after("draw").score == score


def test_the_score_stops_at_0_and_undo_restores_it():
    game = History.new(klondike_with(waste="KS AH", turn=3)).after("AH f").after("draw")
    assert (game.score, game.undone().score) == (0, 15)


def test_the_game_is_won_when_all_cards_are_up_and_not_before():
    position = klondike_with("KS", up="KC KD KH QS")
    assert not position.is_won
    assert position.after("KS f").is_won


def test_auto_complete_needs_an_empty_stock_and_waste_and_all_cards_face_up():
    up = "KC KD QH JS"
    assert finishing_moves(klondike_with("KH QS", "KS", up=up))
    assert not finishing_moves(klondike_with("KH | QS", "KS", up=up))
    assert not finishing_moves(klondike_with("KH QS", waste="KS", up=up))
    assert not finishing_moves(klondike_with("KH QS", stock="KS", up=up))


def test_auto_complete_scores_as_by_hand_and_is_one_undo():
    start = klondike_with("KH QS", "KS", up="KC KD QH JS")
    game = History.new(start).completed()
    assert (game.position.is_won, game.score, game.undone().position) == (True, 30, start)


def test_a_card_that_was_taken_down_does_not_fly_back():
    game = History.new(klondike_with("3S", "9H", "TS", up="2H")).after("2H t1", "safe")
    assert game.after("9H t3", "safe").position.columns[0] == ("3S", "2H")


def test_visible_names_no_face_down_card():
    position = klondike.deal(1).after("draw")
    visible = position.visible()
    assert visible["columns"][2] == [None, None, "5C"]
    assert (visible["stock"], visible["waste"]) == ([None] * 23, ["4H"])
    assert not any(card in f"{visible} {position}" for card in position.hidden_cards())


@pytest.mark.parametrize("options", [{"turn": 14}, {"turn": True}, {"turn": "3"}, {"redeal": "x"}])
def test_a_bad_option_says_what_is_allowed(options):
    with pytest.raises(ValueError, match=r"turn must be .* 1 to 13|redeal must be one of"):
        klondike.deal(1, **options)
