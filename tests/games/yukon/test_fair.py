from dataclasses import replace
from itertools import accumulate

import pytest

pytest.importorskip("numba")

from kabal_widget.core.history import History
from kabal_widget.core.position import Position
from kabal_widget.games.yukon.fair import planning
from kabal_widget.games.yukon.rules import deal
from kabal_widget.solver import solve
from tests.positions import fair_plan, random_line, with_unseen_cards_shuffled, yukon_with


@pytest.fixture
def _few_nodes(monkeypatch):
    monkeypatch.setattr(planning, "_NODES", 2**12)


def followed(position, planner):
    """Where the first move of each plan leads. No position may come twice."""
    game, seen = History.new(position), set()
    while plan := planner(game):
        assert game.position not in seen
        seen.add(game.position)
        game = game.after(plan[0])
    return game.position


def forgetful(game):
    return fair_plan(History.new(game.position))


@pytest.mark.parametrize("number", range(40001, 40007))
def test_a_plan_ends_by_turning_a_card_and_ignores_where_the_unseen_ones_lie(number):
    position = History.new(deal(number)).extended([random_line(deal(number), 0, 2)]).position
    plan = fair_plan(History.new(position))
    assert fair_plan(with_unseen_cards_shuffled(History.new(position), number)) == plan
    hidden = [sum(each.face_down) for each in accumulate(plan, Position.after, initial=position)]
    assert hidden == [hidden[0]] * len(plan) + [hidden[0] - 1]


@pytest.mark.usefixtures("_few_nodes")
def test_the_hints_win_many_games():
    assert sum(followed(deal(number), fair_plan).is_won for number in range(40001, 40021)) >= 6


@pytest.mark.usefixtures("_few_nodes")
def test_a_player_who_is_always_off_the_plan_does_not_circle():
    assert any(followed(deal(number), forgetful).is_won for number in range(40001, 40005))


def test_with_every_card_face_up_a_win_is_found_and_followed():
    position = replace(deal(40010), face_down=(0,) * 7)
    assert solve(position).verdict == "winnable"
    assert followed(position, fair_plan).is_won


@pytest.mark.parametrize("column", ["KS JS | QS", "JS | QS KS", "JS QS KS"])
def test_there_is_no_plan_when_nothing_is_left_to_gain(column):
    assert fair_plan(History.new(yukon_with(column, up="KC KD KH TS"))) == ()
