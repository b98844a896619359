import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from kabal_widget import IllegalMove, formats
from kabal_widget.engine import klondike
from kabal_widget.formats import to_fc_solve, to_pyksolve, to_standard_notation
from kabal_widget.readers.reading import read_line
from tests.positions import freecell_with, random_line
from tests.readers.texts import DEAL_1, ENDGAME, TURN_3


def test_the_public_names():
    assert formats.__all__ == ["to_fc_solve", "to_pyksolve", "to_standard_notation"]


def test_a_board_for_fc_solve():
    assert to_fc_solve(ENDGAME) == (
        "Foundations: H-Q C-J D-T S-Q\nFreecells: - KH - -\n"
        ": QC KS\n:\n: JD KC QD\n:\n: KD\n:\n:\n:\n"
    )


def test_a_deck_goes_across_the_columns_and_then_through_the_stock():
    deck = to_pyksolve(TURN_3)
    assert (len(deck), deck[:9], deck[-3:]) == (156, "123073052", "063")  # QH 7H 5D … 6H


def test_only_a_run_to_an_empty_column_gets_a_count():
    start = freecell_with("KS QH JS TH 9S 8H 7S 6H 5S 4H 3S", "KC")
    assert to_standard_notation(start, ["QH t2", "QH t3", "3S cell"]) == "12 23va 3a\n"


@given(st.integers())
@example(4362869)
def test_standard_notation_reads_back(seed):
    """A reading that wins comes first, so a line that stops just short of a win is finished."""
    moves = tuple(random_line(ENDGAME, seed, 25))
    line = read_line(to_standard_notation(ENDGAME, moves), ENDGAME)
    assert line.moves[: len(moves)] == moves
    assert line.is_won or len(line.moves) == len(moves)


@pytest.mark.parametrize(
    ("write", "position", "cause"),
    [
        (to_fc_solve, TURN_3, "can't write Klondike"),
        (to_pyksolve, DEAL_1, "can't write FreeCell"),
        (to_pyksolve, TURN_3.after("draw"), "before its first move"),
        (to_pyksolve, klondike.deal(1, redeal="reversed"), "would solve another game"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(write, position, cause):
    with pytest.raises(ValueError, match=cause):
        write(position)


def test_bad_arguments():
    with pytest.raises(IllegalMove, match="move 2"):
        to_standard_notation(DEAL_1, ["6C c1", "8H c1"])
    with pytest.raises(TypeError, match=r"game\.position"):
        to_fc_solve(1)
