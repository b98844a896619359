import pytest

pytest.importorskip("numba")

from kabal_widget.core.history import History
from kabal_widget.core.moves import DRAW
from kabal_widget.games.pyramid.rules import SLOTS, PyramidPosition, deal
from kabal_widget.solver import fair_plan, solve
from tests.positions import seen_cards, with_unseen_cards_shuffled

LOST, WINNABLE = 40002, 40003


def followed(history):
    """Each game on the way, when only the first move of each plan is made."""
    yield history
    while plan := fair_plan(history):
        assert history.played < 200
        history = history.after(plan[0])
        yield history


def test_games_that_differ_only_in_unseen_cards_get_the_same_plan():
    differing = 0
    for number in (LOST, WINNABLE):
        for history in followed(History.new(deal(number))):
            other = with_unseen_cards_shuffled(history, history.played)
            differing += other.position != history.position
            assert fair_plan(other) == fair_plan(history)
    assert differing > 30


def test_a_plan_is_one_move_while_cards_are_unseen():
    assert len(fair_plan(History.new(deal(WINNABLE)).extended([[DRAW]] * 22))) == 1


def test_once_all_is_seen_the_plan_is_a_shortest_win():
    history = History.new(deal(WINNABLE)).extended([[DRAW]] * 25)
    plan = fair_plan(history)
    assert history.extended([plan]).position.is_won
    assert len(plan) == len(solve(history.position).moves)


def test_a_pair_that_loses_is_passed_over():
    """The first legal move, 6C 7H, leaves the 7S over the only other 6."""
    slots = ("KC", "6D", "KH", "7S", None, "7H") + (None,) * (len(SLOTS) - 6)
    position = PyramidPosition.with_cards(slots, ("3C", "TC", "KD"), ("6C",))
    assert solve(position.after(position.legal_moves()[0])).verdict == "unwinnable"
    assert list(followed(History.new(position)))[-1].position.is_won


@pytest.mark.parametrize("passes", [1, 3, None])
def test_following_the_plans_of_a_lost_deal_ends_with_every_card_seen(passes):
    *_, last = followed(History.new(deal(LOST, passes=passes)))
    assert len(seen_cards(last)) == 52
    assert not last.position.is_won


@pytest.mark.parametrize(("number", "passes"), [(40001, 3), (40005, 3), (40007, None)])
def test_following_the_plans_wins(number, passes):
    *_, last = followed(History.new(deal(number, passes=passes)))
    assert last.position.is_won
