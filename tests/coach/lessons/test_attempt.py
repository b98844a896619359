import pytest

from kabal_widget import Move
from kabal_widget.coach.lessons.attempt import Attempt
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.coach.lessons.reading import read_course

COLUMNS = ["AS | 7H", "8S", "7D", "8C"]


def attempt_at(game="klondike", **step):
    steps = [{"text": "Go.", "columns": COLUMNS} | step]
    return Attempt(read_course({"version": 1, "title": "T", "game": game, "steps": steps}).steps[0])


def play(attempt, moves):
    for move in moves.split(","):
        shown = attempt.play([Move(move)])
    return shown


def said(attempt):
    return attempt.feedback.tone, plain(attempt.feedback.words, "en")


@pytest.mark.parametrize(
    ("goal", "answer", "other_way", "not_enough"),
    [
        ({"up": "AS"}, "7H 8S, AS f", "7H 8C, AS f", "7H 8C"),
        ({"free": "AS"}, "7H 8S", "7H 8C", "7D 8C"),
        ({"face_up": "AS"}, "7H 8S", "7D 8S, 7H 8C", "7D 8S"),
        ({"built": "7H 8S"}, "7H 8S", "7H 8C, 7H 8S", "7D 8S"),
        ({"hidden": 0}, "7H 8S", "7H 8C", "7D 8C"),
        ({"empty_columns": 4}, "7D 8S", "7H 8C, AS f", "7H 8C"),
        ({"score": 15}, "7H 8S, AS f", "7H 8C, AS f", "7H 8C"),
        ({"hidden": 0, "empty_columns": 4}, "7H 8S, AS f", "7D 8S, 7H 8C", "7D 8S"),
    ],
)
def test_any_moves_that_meet_the_goal_count(goal, answer, other_way, not_enough):
    attempt = attempt_at(answer=answer, goal=goal)
    play(attempt, not_enough)
    assert (attempt.is_done, attempt.feedback) == (False, None)
    attempt.reset()
    play(attempt, other_way)
    assert (attempt.outcome, attempt.tries) == ("solved", 1)


def test_without_a_goal_the_answers_position_is_reached_in_any_order():
    attempt = attempt_at(answer="7H 8S, 7D 8C")
    play(attempt, "7D 8C, 7H 8S")
    assert attempt.outcome == "solved"


def test_a_wrong_move_stays_with_its_reply_until_it_is_taken_back():
    attempt = attempt_at(answer="7H 8S", mistakes=[{"moves": "7D 8S", "reply": "Empty."}])
    play(attempt, "7D t2, 7H 8C")
    assert (said(attempt), attempt.tries) == (("wrong", "Empty."), 1)
    assert attempt.table.moves == (Move("7D t2"),)
    attempt.undo()
    assert (attempt.table.moves, attempt.feedback) == ((), None)


def test_moving_the_card_back_takes_a_wrong_move_back():
    attempt = attempt_at("freecell", columns=["8S 7H", "8C", "9D"], answer="8C 9D")
    play(attempt, "7H 8C, 7H 8S")
    assert (attempt.table.moves, attempt.feedback, attempt.tries) == ((), None, 1)


def test_a_mistake_that_stays_does_not_lift_the_limit():
    mistakes = [{"moves": "7D 8S", "reply": "Undo.", "stays": True}]
    attempt = attempt_at(answer="7H 8S", goal={"hidden": 0}, most_moves=1, mistakes=mistakes)
    play(attempt, "7D 8S, 7H 8C")
    assert (attempt.outcome, attempt.table.played) == (None, 1)
    assert "You have used the moves" in attempt.note.say("en")


def test_misses_that_a_step_asks_for_are_not_counted():
    attempt = attempt_at(answer="7H 8S", explore=True)
    play(attempt, "7D 8S")
    attempt.undo()
    play(attempt, "7H 8S")
    assert (attempt.outcome, attempt.tries) == ("solved", 1)


def test_a_mistake_may_stay_for_the_pupil_to_undo():
    mistakes = [{"moves": "7D 8S", "reply": "Undo.", "stays": True}]
    attempt = attempt_at(answer="7H 8S, AS f", mistakes=mistakes)
    play(attempt, "7D 8S")
    assert (attempt.history.played, attempt.can_undo) == (1, True)
    attempt.undo()
    play(attempt, "7H 8S, AS f")
    assert (attempt.outcome, attempt.tries) == ("solved", 2)


def test_too_many_moves_are_taken_back_as_far_as_they_were_wrong():
    attempt = attempt_at(answer="7H 8S, AS f")
    play(attempt, "7H 8S, 7D 8C")
    assert attempt.history.moves == (Move("7H t2"),)
    assert said(attempt) == ("wrong", "That didn't get there in 2 moves. Try another way.")
    attempt.reset()
    play(attempt, "7D 8C, 7H 8S")
    assert attempt.history.moves == ()


def test_a_move_that_leaves_no_other_is_taken_back():
    attempt = attempt_at(columns=COLUMNS[:3], answer="7H 8S", goal={"hidden": 0})
    play(attempt, "7D 8S")
    assert (attempt.history.moves, said(attempt)[1]) == (
        (),
        "That left no move to make. Try another way.",
    )


def test_hints_give_the_words_and_then_the_card():
    attempt = attempt_at(answer="7H 8S, AS f", goal={"up": "AS"}, hint="Dig.")
    attempt.hint()
    assert (said(attempt), attempt.feedback.marks) == (("hint", "Dig."), None)
    play(attempt, "7H 8S")
    attempt.hint()
    assert attempt.feedback.marks.highlights == ("AS",)
    play(attempt, "7D 8C")
    attempt.hint()
    assert (attempt.feedback.marks.highlights, attempt.tries) == (("AS",), 0)


def test_the_authors_hint_is_not_given_once_the_cards_have_moved():
    attempt = attempt_at(answer="7H 8S, AS f", goal={"up": "AS"}, hint="Move the [7H].")
    play(attempt, "7H 8C")
    attempt.hint()
    assert said(attempt) == ("hint", "Look at the ace of spades.")


def test_with_no_way_left_the_hint_is_to_undo():
    attempt = attempt_at(columns=COLUMNS[:3], stock="2C", answer="7H 8S", goal={"hidden": 0})
    play(attempt, "7D 8S")
    attempt.hint()
    assert "Undo a move" in said(attempt)[1]


@pytest.mark.parametrize(
    ("language", "wrong", "hint"),
    [
        ("en", "No, that is column 5.", "Look at the stock."),
        ("nb", "Nei, det er kolonne 5.", "Se på trekkbunken."),
    ],
)
def test_piles_are_named_as_in_a_sentence(language, wrong, hint):
    attempt = attempt_at(point="stock")
    attempt.point("t5", None)
    assert plain(attempt.feedback.words, language).startswith(wrong)
    attempt.hint()
    assert plain(attempt.feedback.words, language) == hint


def test_show_me_goes_on_from_the_table_or_else_from_the_start():
    attempt = attempt_at(answer="7H 8S, 7D 8C, AS f")
    play(attempt, "7H 8S")
    assert [game.played for game in attempt.show()] == [2]
    attempt.reset()
    play(attempt, "7D 8S")
    assert [game.played for game in attempt.show()] == [0, 1, 2]
    assert (attempt.history, attempt.outcome, attempt.tries) == (attempt.step.end, "shown", 0)


def test_doing_a_step_again_keeps_its_result():
    attempt = attempt_at(answer="7H 8S")
    attempt.show()
    attempt.try_again()
    play(attempt, "7D 8S")
    attempt.undo()
    play(attempt, "7H 8S")
    assert (attempt.is_done, attempt.outcome, attempt.tries) == (True, "shown", 0)


def test_a_run_is_unfolded_a_card_at_a_time():
    attempt = attempt_at("freecell", columns=["9S 8H 7S", "TD"], answer="9S TD", unfold=True)
    _, start, *singles = play(attempt, "9S TD")
    assert start.position == attempt.step.start.position
    assert list(map(str, singles[-1].moves)) == ["7S c1", "8H c2", "9S t2", "8H t2"]
    assert attempt.history.position == singles[-1].position.after("7S t2")


def test_pointing():
    attempt = attempt_at(point="t2", mistakes=[{"point": "t1", "reply": "Left."}])
    attempt.point("t1", "7H")
    assert said(attempt) == ("wrong", "Left.")
    attempt.point("t3", "7D")
    assert said(attempt) == ("wrong", "No, that is the 7 of diamonds. Look again.")
    attempt.point("t2", "8S")
    assert (attempt.outcome, attempt.tries) == ("solved", 3)


def test_a_wrong_choice_counts_once():
    attempt = attempt_at(choices=["No", {"text": "Yes", "right": True}])
    for index in (0, 0, 1):
        attempt.choose(index)
    assert (attempt.outcome, attempt.tries) == ("solved", 2)
