"""What the lesson says is true, by the engine alone."""

import pytest

from kabal_widget import IllegalMove
from kabal_widget.coach.lessons.reading import built_in
from kabal_widget.core.history import History
from kabal_widget.core.moves import DRAW
from tests.coach.lessons.test_built_in import step_called
from tests.positions import reachable


def after_the_mistake(title):
    (mistake,) = step_called("spider", title).task.mistakes.values()
    return mistake.history.position


def movable(position):
    return {move.card for move in position.legal_moves()}


def test_the_lesson_ends_with_a_win():
    assert built_in("spider").steps[-1].end.position.is_won


def test_the_hearts_are_all_that_moves_in_the_mixed_column():
    step = step_called("spider", "Mixed suits don't")
    position = step.start.position
    assert (
        list(step.task.answer)
        == [*position.order.runs(position.columns[4][position.face_down[4] :])][:1]
    )


def test_nothing_moves_before_the_new_row():
    assert step_called("spider", "A new row").start.position.legal_moves() == [DRAW]


def test_the_deal_is_refused_until_any_card_fills_the_column():
    step = step_called("spider", "No deal with an empty column")
    with pytest.raises(IllegalMove, match="fill column 4"):
        step.start.after(DRAW)
    for move in step.start.position.legal_moves():
        assert step.task.goal(step.start.after(move).after(DRAW))


def test_only_the_run_in_one_suit_leaves():
    end = step_called("spider", "From king to ace").end.position
    assert (end.completed, end.columns.count(())) == (("S",), 2)
    assert after_the_mistake("From king to ace").completed == ()


def test_three_moves_that_finish_a_run_make_597():
    last = step_called("spider", "Your first win")
    history = History.new(last.start.position).extended([move] for move in last.end.moves[:3])
    assert (len(history.position.completed), history.score) == (7, 597)


def test_building_in_suit_leaves_both_eights_free_to_move():
    assert {"8S", "8H"} <= movable(step_called("spider", "Own suit first").end.position)
    assert "8S" not in movable(after_the_mistake("Own suit first"))


def test_the_low_card_first_leaves_a_card_hidden_for_good():
    assert sum(step_called("spider", "High cards first").end.position.face_down) == 0
    assert {sum(each.face_down) for each in reachable(after_the_mistake("High cards first"))} == {1}


def test_borrowing_a_column_takes_three_moves_and_gives_it_back():
    step = step_called("spider", "Borrow an empty column")
    games = [step.start]
    for _ in range(2):
        games = [game.after(move) for game in games for move in game.position.legal_moves()]
        assert not any(map(step.task.goal, games))
    assert step.end.position.columns.count(()) == 1
