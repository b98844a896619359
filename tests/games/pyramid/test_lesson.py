"""What the lesson says is true, by the engine alone."""

import pytest

from kabal_widget.coach.lessons.reading import built_in
from tests.coach.lessons.test_built_in import step_called
from tests.positions import reachable


def can_be_won(position):
    return any(each.is_won for each in reachable(position))


def test_the_lesson_ends_with_a_win():
    assert built_in("pyramid").steps[-1].end.position.is_won


def test_only_one_six_is_free():
    step = step_called("pyramid", "Free or covered?")
    sixes = [card for card in step.start.position.free_in_pyramid() if card[0] == "6"]
    assert sixes == list(step.task.answer)


def test_a_card_does_not_pair_with_its_cover():
    assert step_called("pyramid", "Both must be free").start.position.legal_moves() == []


def test_the_waste_goes_back_twice():
    position, returns = step_called("pyramid", "Three passes").start.position, 0
    while position.can_draw:
        position, returns = position.after("draw"), returns + (not position.stock)
    assert returns == 2


def test_six_cards_are_left_after_the_win():
    end = step_called("pyramid", "Only the pyramid counts").end.position
    assert (end.is_won, len(end.stock + end.waste)) == (True, 6)


@pytest.mark.parametrize(
    ("title", "stuck"), [("Look in the pyramid first", "9D"), ("See what you set free", "7S")]
)
def test_the_answer_and_a_draw_keep_the_win_and_the_mistake_strands_a_card(title, stuck):
    step = step_called("pyramid", title)
    assert can_be_won(step.end.position)
    assert can_be_won(step.start.position.after("draw"))
    (mistake,) = step.task.mistakes.values()
    assert all(stuck in each.slots for each in reachable(mistake.history.position))
