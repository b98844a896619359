import pytest

pytest.importorskip("numba")

from kabal_widget.core.history import History
from kabal_widget.core.moves import DRAW
from kabal_widget.games.spider.fair import planning
from kabal_widget.games.spider.rules import deal
from tests.positions import fair_plan, random_line, spider_with, with_unseen_cards_shuffled

ROW = "KC KC KD KD KH KH KS KS AC AC"
BLOCKED = ["KC", "KC", "KD", "KD", "KS", "AD", "AD"]


@pytest.fixture(autouse=True)
def _small_search(monkeypatch):
    monkeypatch.setattr(planning, "_NODES", 2000)


def followed(history):
    """Each game on the way, when only the first move of each plan is made."""
    yield history
    while plan := fair_plan(history):
        assert history.played < 1000
        history = history.after(plan[0])
        yield history


def end_of(history):
    *_, last = followed(history)
    return last.position


def test_games_that_differ_only_in_unseen_cards_get_the_same_plan():
    differing = 0
    for history in list(followed(History.new(deal(1, suits=4))))[::6]:
        other = with_unseen_cards_shuffled(history, history.played)
        differing += other.position != history.position
        assert fair_plan(other) == fair_plan(history)
    assert differing > 10


def test_a_plan_ends_with_the_first_move_that_shows_a_card():
    history = History.new(deal(2, suits=4))
    while history.position.stock:
        plan, unseen = fair_plan(history), history.position.hidden_cards()
        assert history.extended([plan[:-1]]).position.hidden_cards() == unseen
        assert not plan[1:] or fair_plan(history.after(plan[0])) == plan[1:]
        history = history.extended([plan])
        assert len(history.position.hidden_cards()) < len(unseen)


def test_following_the_hints_deals_every_row_and_wins_most_games_of_one_suit():
    ends = [end_of(History.new(deal(number))) for number in range(1, 7)]
    assert not any(end.stock for end in ends)
    assert sum(end.is_won for end in ends) >= 4


def test_the_hints_come_to_an_end_after_aimless_play():
    for seed in range(3):
        start = deal(seed + 1, suits=2)
        assert not end_of(History.new(start).extended([random_line(start, seed, 30)])).stock


def test_gaps_are_filled_before_the_deal():
    start = spider_with("9S 8S 7S 6S", "9H 8H", "2C", "2D", "2H", "2S", stock=ROW)
    plan = fair_plan(History.new(start))
    assert plan[-1] == DRAW
    assert not History.new(start).extended([plan]).position.stock


def test_a_move_is_taken_back_if_that_is_the_only_way_on():
    start = spider_with("2C | 5H", "6S", "KH 5C 4C", *BLOCKED)
    history = History.new(start).after("t3:4C t1")
    assert [str(move) for move in fair_plan(history)] == ["t1:4C t3", "t1:5H t2"]


def test_there_is_no_plan_when_no_card_can_be_turned():
    assert fair_plan(History.new(spider_with("2C | KH", "9S", "9H 8C", *BLOCKED))) == ()


def test_with_all_cards_face_up_the_hints_win_whatever_was_played_before():
    start = spider_with("AS 2S 3S 4S 5S 6S", "7S 8S 9S", "TS JS QS KS")
    for seed in range(5):
        assert end_of(History.new(start).extended([random_line(start, seed, 6)])).is_won
