import pytest

from kabal_widget import Patience, Rules, agents, evaluate
from kabal_widget.coach.stuck import is_stuck
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.engine import klondike
from kabal_widget.solver import fair_plan
from kabal_widget.solver.general import fair
from kabal_widget.solver.plans import keeping_to
from tests.positions import random_line, with_unseen_cards_shuffled

GAMES = [
    *map(Rules.named, ("canfield", "golf", "spiderette", "forty-thieves", "scorpion")),
    klondike.deal(1, turn=3, passes=2).rules,
]


@pytest.fixture(autouse=True)
def _few_samples(monkeypatch):
    monkeypatch.setattr(fair, "_SEARCHES_A_ROUND", 8)


def wandered(rules, length):
    start = rules.deal(3)
    return History.new(start).extended([move] for move in random_line(start, 1, length))


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_a_plan_does_not_depend_on_the_unseen_cards_and_stops_at_the_first(rules):
    history = wandered(rules, 3)
    known, plan = Knowledge.of(history), fair_plan(history)
    assert plan == fair_plan(with_unseen_cards_shuffled(history, 1))
    shown = [known.shows_a_card(each) for each in history.extended([plan]).so_far[-len(plan) :]]
    assert shown == [False] * (len(plan) - 1) + [True]


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_following_the_hints_ends_in_a_win_or_where_no_way_on_is_found(rules):
    history = wandered(rules, 5)
    while plan := fair_plan(history):
        history = history.after(plan[0])
        assert history.played < 600
    assert history.position.is_won or is_stuck(history) or Knowledge.of(history).is_certain


def test_the_hints_win_more_than_the_greedy_player():
    players = {"hints": agents.hints, "greedy": agents.greedy}
    table = evaluate(players, "canfield", deals=range(1, 21), workers=1)
    assert table.difference("hints", "greedy").interval[0] > 0


def test_the_board_gives_them():
    board = Patience("canfield", deal=1)
    assert board.hint().move == fair_plan(board)[0]
    assert "thumb" not in board.hint().text


def test_plans_that_undo_each_other_come_to_an_end():
    """Each new plan begins by shifting a card, and only then deals."""

    def planner(known):
        now = known.stand_in
        gap = now.columns.index(())
        card = next(column[0] for column in now.columns if column)
        return now.resolve(f"{card} t{gap + 1}"), now.resolve("draw")

    start = Rules(columns=[1, 0, 0], build="none", draw="columns").deal(1)
    plan, history = keeping_to(planner), History.new(start)
    history = history.after(f"{start.columns[0][0]} t3")
    while len(history.position.stock) == len(start.stock):
        history = history.after(plan(Knowledge.of(history))[0])
        assert history.played < 12
