from functools import reduce

import pytest

from kabal_widget.engine import Move, Position, freecell, klondike
from kabal_widget.runtime import finish
from kabal_widget.solver import solve
from kabal_widget.solver.search import Budget
from kabal_widget.solver.tidying import tidying
from tests.positions import freecell_with, klondike_with


def tidied(start, moves):
    return finish(tidying(start, moves, Budget()))


def line(text):
    return tuple(map(Move, text.split(", ")))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("KS c1, KS t3, KS c2, QS f, KS f, KH f", "KS c1, QS f, KS f, KH f"),
        ("KH c1, KH t2, KS c1, QS f, KS f, KH f", "KS c1, QS f, KS f, KH f"),
        ("KH c1, KS c2, QS f, KS f, KH f", "KS c1, QS f, KS f, KH f"),
        ("KS t3, QS f, KS f, KH f", "KS t3, QS f, KS f, KH f"),
    ],
)
def test_needless_moves_go_and_needed_ones_stay(given, expected):
    start = freecell_with("QS KS", "KH", up="KC KD QH JS")
    assert tidied(start, line(given)) == line(expected)


def test_a_card_that_can_go_straight_up_does():
    start = klondike_with("KS QH JS", "KC QD", "QS", "KH", "KD", up="QC JD JH TS")
    rest = "QD f, QS f, KS f, KH f, KC f, KD f"
    assert tidied(start, line(f"JS t2, QH f, JS f, {rest}")) == line(f"JS f, QH f, {rest}")


@pytest.mark.parametrize("rules", [freecell, klondike])
def test_a_tidied_win_still_wins(rules):
    saved = 0
    for start in map(rules.deal, range(1, 12)):
        moves = solve(start, shorten=False).moves
        shorter = tidied(start, moves)
        assert reduce(Position.after, shorter, start).is_won
        saved += len(moves) - len(shorter)
    assert saved > 0
