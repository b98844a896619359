import pytest

from kabal_widget import IllegalMove, Move, load, solve
from kabal_widget.core.history import History
from kabal_widget.core.shortcuts import automatic_moves, finishing_moves
from kabal_widget.engine import freecell
from tests.positions import freecell_with, played, refusal_of

RUN = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"]
FILLERS = ["KD", "KH", "QD", "9D", "7D", "5D", "3D"]
IN_CELLS = ["2C", "4C", "6C", "8C"]


def with_room(cells, gaps, run, target):
    """A run in the first column, a target in the second, and so much room besides."""
    columns = [" ".join(run), target, *FILLERS[: 6 - gaps]]
    return freecell_with(*columns, cells=" ".join(IN_CELLS[cells:]))


def test_the_deal_is_eight_columns_face_up_with_cells_left_and_foundations_right():
    position = freecell.deal(1)
    assert [len(column) for column in position.columns] == [7, 7, 7, 7, 6, 6, 6, 6]
    assert position.hidden_cards() == []
    top_row = sorted((pile.x, pile.id) for pile in position.piles() if pile.y == 0)
    assert [name for _, name in top_row] == ["c1", "c2", "c3", "c4", "fC", "fD", "fH", "fS"]
    assert History.new(position).score is None
    assert "no stock" in refusal_of(position, "draw")


def test_top_cards_and_cards_in_cells_move_and_a_cell_holds_one():
    position = freecell_with("2D 7H", "8S", "9H 8C 7D", cells="7C KS")
    assert position.after("7H c3").cells == ("7C", "KS", "7H", None)
    assert position.after("KS t4").cells == ("7C", None, None, None)
    assert "covered by the 7 of hearts" in refusal_of(position, "2D c3")
    assert "holds one card" in refusal_of(position, "7H c1")
    assert "holds one card" in refusal_of(position, "8C c3")


def test_a_column_builds_down_in_the_other_colour_and_an_empty_one_takes_any_card():
    position = freecell_with("2D 7H", "8S", "8D")
    assert position.after("7H t2").columns[1] == ("8S", "7H")
    assert "needs a black 8" in refusal_of(position, "7H t3")
    assert position.after("7H t8").columns[7] == ("7H",)


def test_a_card_that_went_up_stays_up():
    position = freecell_with("3S", "3H", up="2H")
    assert position.after("3H f").foundations == (0, 0, 3, 0)
    assert "stays up" in refusal_of(position, "2H t1")


@pytest.mark.parametrize(
    ("cells", "gaps", "limit"), [(0, 0, 1), (2, 0, 3), (4, 0, 5), (2, 1, 6), (4, 1, 10), (0, 3, 8)]
)
def test_the_run_limit_and_the_single_moves_that_it_stands_for(cells, gaps, limit):
    longest = with_room(cells, gaps, RUN[1 : limit + 1], "KC")
    assert longest.run_limit() == limit
    assert Move("QH t2") in longest.legal_moves()
    position = longest
    for single in longest.unfold("QH t2"):
        assert len(position.lift(single.card)[1]) == 1
        position = position.after(single)
    assert position == longest.after("QH t2")

    too_long = with_room(cells, gaps, RUN[1 : limit + 2], "KC")
    assert Move("QH t2") not in too_long.legal_moves()
    assert f"only {limit} card" in refusal_of(too_long, "QH t2")


def test_the_empty_column_that_is_the_target_does_not_count():
    position = with_room(4, 0, ["AD", *RUN[:6]], "")
    assert position.after("QH t2").columns[1] == tuple(RUN[1:6])
    reason = refusal_of(position, "KS t2")
    assert reason == "only 5 cards can move now: 4 free cells, no other empty column"


@pytest.mark.parametrize(
    ("level", "cards"), [("off", []), ("aces", ["AH"]), ("safe", ["AH", "2H", "3H"])]
)
def test_automatic_moves(level, cards):
    position = freecell_with("4H 3H 2H AH", up="2C 2S")
    assert [move.card for move in automatic_moves(position, level)] == cards


def test_a_two_goes_up_although_the_other_aces_are_down():
    assert automatic_moves(freecell_with("3H 2H", up="AH"), "safe") == [Move("2H f")]


def test_one_undo_takes_back_a_move_with_its_followers():
    start = freecell_with("2H AH 9C", "AS")
    game = History.new(start).after("9C c1", "safe")
    assert [str(move) for move in game.moves] == ["9C c1", "AH f", "AS f", "2H f"]
    assert game.undone().position == start
    assert game.undone().redone().position == game.position


def test_a_card_that_is_still_needed_stays_down(shared):
    position = load(shared / "samples/positions/autoplay.board").position
    assert Move("6S f") not in automatic_moves(position, "safe")
    assert solve(position, shorten=False).verdict == "winnable"
    assert solve(position.after("6S f"), shorten=False).verdict == "unwinnable"


def test_three_cards_in_cells_is_not_stuck():
    position = played(freecell.deal(1), "6S c1, 6D c2, 3S c3")
    assert position.legal_moves()
    assert solve(position, shorten=False).verdict == "winnable"


def test_auto_complete_is_offered_when_only_foundation_moves_are_needed():
    ready = freecell_with("KS QS", cells="KH", up="KC KD QH JS")
    assert History.new(ready).completed().position.is_won
    assert not finishing_moves(freecell_with("QS KS", cells="KH", up="KC KD QH JS"))


def test_legal_moves_leaves_out_what_makes_no_difference_and_after_takes_it():
    position = freecell_with("9H 8S", cells="KD")
    assert {str(move) for move in position.legal_moves()} == {"8S c2", "8S t2", "KD t2"}
    for move in ("KD c4", "9H t5"):
        assert position.after(move) != position
        assert position.after(move).key == position.key
    assert position.after("8S c4").key == position.after("8S c2").key != position.key


@pytest.mark.parametrize("move", ["t2:6S cell", "6S t9"])
def test_norwegian_refusals_keep_to_the_games_own_word_for_a_column(move):
    with pytest.raises(IllegalMove) as refused:
        freecell.deal(1).after(move)
    assert "kolonne" not in refused.value.phrase.say("nb")
