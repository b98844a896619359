from functools import reduce
from itertools import accumulate, pairwise
from statistics import mean

import pytest

from kabal_widget.engine import Position, freecell
from kabal_widget.solver import solve, survey
from tests.positions import freecell_with

#: As published for Microsoft's first million deals.
UNWINNABLE = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]


def deal_1_after(*moves):
    return reduce(Position.after, moves, freecell.deal(1))


def test_of_the_first_32000_deals_only_11982_is_unwinnable():
    verdicts = survey("freecell", range(1, 32001), time_limit=None, progress=False).verdicts
    assert len(verdicts) == 32000
    assert {deal: v for deal, v in verdicts.items() if v != "winnable"} == {11982: "unwinnable"}


def test_the_published_unwinnable_deals_are_proved():
    assert survey("freecell", UNWINNABLE, time_limit=None).counts["unwinnable"] == len(UNWINNABLE)


def test_a_survey_searches_as_solve_does():
    for record in survey("freecell", range(1, 301)).to_records():
        assert solve(freecell.deal(record["deal"]), shorten=False).states == record["states"]


def test_emptying_column_2_of_deal_1_into_the_cells_loses_at_the_third_card():
    moves = [f"{card} cell" for card in reversed(freecell.deal(1).columns[1])]
    verdicts = [solve(deal_1_after(*moves[:count]), shorten=False).verdict for count in range(5)]
    assert verdicts == ["winnable"] * 3 + ["unwinnable"] * 2


def test_three_cards_of_column_1_in_the_cells_do_not_lose_deal_1():
    assert solve(deal_1_after("6S cell", "6D cell", "3S cell")).verdict == "winnable"


def test_a_position_that_needs_only_moves_up_gets_only_those():
    result = solve(freecell_with("KS QH", "QS", cells="KH", up="KC KD JH JS"))
    assert sorted(map(str, result.moves)) == ["KH f", "KS f", "QH f", "QS f"]


@pytest.mark.parametrize("state_limit", [None, 1000], ids=["with the beam", "without time for it"])
def test_solutions_are_fit_to_watch(state_limit):
    for start in map(freecell.deal, range(1, 16)):
        moves = solve(start, time_limit=None, state_limit=state_limit).moves
        line = list(accumulate(moves, Position.after, initial=start))
        assert len({position.key for position in line}) == len(line)
        assert all(
            move in position.legal_moves() for position, move in zip(line, moves, strict=False)
        )
        for position, (first, second) in zip(line, pairwise(moves), strict=False):
            assert first.card != second.card, f"{first}, {second} in {position!r}"


def test_solutions_are_short():
    results = [solve(freecell.deal(deal), time_limit=None) for deal in range(21, 27)]
    assert {result.verdict for result in results} == {"winnable"}
    assert mean(len(result.moves) for result in results) < 80
