"""What the lesson claims is true, by the engine alone."""

import pytest

from kabal_widget.coach.lessons.reading import built_in
from kabal_widget.core.moves import COLUMNS
from tests.coach.lessons.test_built_in import step_called
from tests.positions import reachable


def after_the_mistake(title):
    (mistake,) = step_called("yukon", title).task.mistakes.values()
    return mistake.history.position


@pytest.mark.parametrize("title", ["What goes up stays up", "Two cards, one place"])
def test_the_answer_is_the_only_move_that_turns_a_card_and_it_wins(title):
    step = step_called("yukon", title)
    start = step.start.position
    ends = map(start.after, start.legal_moves())
    assert [end for end in ends if end.face_down != start.face_down] == [step.end.position]
    assert any(position.is_won for position in reachable(step.end.position))


def test_with_both_red_tens_up_the_nine_never_moves():
    for position in reachable(after_the_mistake("What goes up stays up")):
        assert "9S" not in [move.card for move in position.legal_moves()]


def test_the_wrong_ten_leaves_no_move():
    assert after_the_mistake("Two cards, one place").legal_moves() == []


def test_only_the_card_to_point_at_fits():
    step = step_called("yukon", "Look inside the columns")
    moves = step.start.position.legal_moves()
    assert tuple(move.card for move in moves if move.to == COLUMNS[0]) == step.task.answer


def test_the_lesson_ends_with_a_win():
    assert built_in("yukon").steps[-1].end.position.is_won
