import math
from xml.etree import ElementTree

import pytest

from kabal_widget import Klondike, check_heuristic, solve
from kabal_widget.engine import freecell, klondike, pyramid
from kabal_widget.games.freecell.advice import fewest_moves
from tests.pictures import cards_in, pictures_in

SMALL = freecell.deal(11, ranks=3, columns=4, cells=1).after("AD f").after("3S c1").after("2C t2")


def cards_left(position):
    return position.count_in_play()


def optimum(position):
    return len(solve(position, optimal=True).moves)


def test_the_solvers_own_bound_is_admissible_and_consistent():
    check = check_heuristic(fewest_moves, SMALL)
    assert (check.is_admissible, check.is_consistent, check.drop) == (True, True, None)
    assert check.worst_estimate == fewest_moves(check.worst)
    assert check.worst_distance == optimum(check.worst)


def test_an_overestimate_is_shown_where_it_is_greatest():
    check = check_heuristic(lambda position: 2 * cards_left(position), SMALL)
    assert (check.is_admissible, check.is_consistent) == (False, False)
    assert check.worst_estimate - check.worst_distance >= 2 * cards_left(SMALL) - optimum(SMALL)
    assert check.worst_distance == optimum(check.worst)
    plot, table, _ = pictures_in(check._repr_html_())
    assert cards_in(table) == cards_in(check.worst.to_svg())
    assert "Too high" in ElementTree.fromstring(plot).itertext()
    assert "Not admissible" in repr(check)


def test_an_admissible_heuristic_that_is_not_consistent_gets_its_move():
    def uneven(position):
        return cards_left(position) if None in position.cells else 0

    check = check_heuristic(uneven, SMALL)
    assert (check.is_admissible, check.is_consistent) == (True, False)
    position, move, before, after = check.drop
    assert (uneven(position), uneven(position.after(move))) == (before, after)
    assert before - after > 1
    assert f"The move {move} lowers h" in repr(check)


@pytest.mark.parametrize(
    ("h", "verdicts"),
    [
        (lambda position: 0, (True, True)),
        (lambda position: 1, (False, False)),
        (lambda position: sum([0.1] * 10 * cards_left(position)), (True, True)),
        (lambda position: -5, (True, True)),
        (lambda position: 0 if position.is_won else math.inf, (False, False)),
    ],
)
def test_the_edges_of_the_definitions(h, verdicts):
    check = check_heuristic(h, SMALL)
    assert (check.is_admissible, check.is_consistent) == verdicts
    assert check.to_png().startswith(b"\x89PNG")
    assert ("Not admissible" not in repr(check), "Not consistent" not in repr(check)) == verdicts


def test_a_lost_game_says_that_it_proves_nothing():
    lost = next(
        start
        for start in (freecell.deal(n, ranks=4, columns=4, cells=0) for n in range(1, 50))
        if solve(start).verdict == "unwinnable"
    )
    assert "None can be won" in repr(check_heuristic(cards_left, lost))


def test_the_end_of_another_game_can_be_checked():
    position = pyramid.deal(1)
    for move in solve(position).moves[:-6]:
        position = position.after(move)
    assert "Tillatelig" in repr(check_heuristic(lambda _: 0, position, language="nb"))


def test_a_large_game_is_refused_before_h_is_called():
    for start in (freecell.deal(1), klondike.deal(1)):
        with pytest.raises(ValueError, match=r"too large .* 52 cards in play"):
            check_heuristic(pytest.fail, start)
    ending = Klondike(1).replay(solve(klondike.deal(1), shorten=False)).positions[-2]
    with pytest.raises(ValueError, match="may come back from the foundations"):
        check_heuristic(pytest.fail, ending)
    with pytest.raises(ValueError, match="more than 1,000 positions"):
        check_heuristic(pytest.fail, freecell.deal(1, ranks=5), state_limit=1000)


@pytest.mark.parametrize("value", [None, "3", math.nan])
def test_a_heuristic_must_give_a_number(value):
    with pytest.raises(ValueError, match="h must give a number"):
        check_heuristic(lambda _: value, SMALL)


def test_swapped_arguments_are_named():
    with pytest.raises(TypeError, match="a function and then a position"):
        check_heuristic(SMALL, cards_left)
