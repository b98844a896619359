"""What a review's page shows, and where its buttons lead."""

import pytest

from kabal_widget import FreeCell, Klondike, Move, Yukon, play
from kabal_widget.coach import chances, inquiry
from kabal_widget.coach.review import Finding
from kabal_widget.widgets.review import Review
from tests.browser_side import press, send, view

pytest.importorskip("numba")

#: In deal 6 the other black 10 needs the jack.
WRONG_TEN = ["QS t2", "9D t5", "3H t4", "draw", "draw", "JD t2", "7S t7", "TC t2"]


@pytest.fixture(autouse=True)
def _few_samples(monkeypatch):
    monkeypatch.setattr(chances, "_MOST_SAMPLES", 20)


def played(game, moves):
    for move in moves:
        game.move(move)
    return game


def shown(review):
    send(review, "inquire", is_wanted=True)
    return review


def lose_by_the_cells(game):
    return played(game, ["9C c1", "8S c2", "TD c3"])


def test_the_three_answers_and_their_marks():
    review = shown(played(Klondike(6), WRONG_TEN).review())
    assert (review.blocked, review.pattern) == (("TS",), "wrong_card")
    assert review.better_line == (Move("TS t2"),)
    assert [*view(review)["answers"]] == ["impossible", "better", "lesson"]
    assert view(review._board)["marks"]["labels"] == [["TC", "Played"], ["TS", "Better"]]
    review.language = "nb"
    assert view(review._board)["marks"]["labels"] == [["TC", "Ditt trekk"], ["TS", "Bedre"]]
    send(review, "go", step=review.losing_move)
    assert view(review._board)["marks"] == {
        "highlights": ["TS"],
        "labels": [["stock", "J♥"]],
        "arrows": [["TS", "JD"], ["TS", "stock"]],
    }


def test_a_face_down_card_is_pointed_at_where_it_lies():
    review = shown(Yukon(10).review())
    marks, position = view(review._board)["marks"], review._board.position
    for (name, label), card in zip(marks["labels"], ["JH", "JD"], strict=True):
        pile, depth = name.removeprefix("t").split("@")
        assert (position.columns[int(pile) - 1][int(depth)], label[0]) == (card, "J")
    assert review._board.to_svg().count("<polygon") == len(marks["arrows"]) == 1


def test_the_two_lines_end_where_the_card_is_free_in_one_and_stuck_in_the_other():
    review = shown(played(Klondike(6), WRONG_TEN).review())
    send(review, "compare")
    own, better = review.on_show._reels
    assert (own["moves"], better["moves"]) == ([["TC", "t2"]], [["TS", "t2"]])
    assert own["notes"] == {"1": "Here the 10 of spades is stuck for good."}
    assert better["notes"] == {"1": "Here the 10 of spades has come free."}


def test_the_lesson_opens_at_the_patterns_step():
    review = shown(lose_by_the_cells(FreeCell(1, language="nb")).review())
    send(review, "practise")
    course = review.on_show
    assert (course.name, course.steps[course.step]) == (
        "freecell-strategy",
        "Hold fricellene ledige",
    )


def test_a_move_that_was_the_hints_own_is_said_to_be():
    game = played(Klondike(6), WRONG_TEN[:-1])
    assert game.hint().move == Move(WRONG_TEN[-1])
    own = "The hint would have made this move too."
    assert own in view(shown(played(game, WRONG_TEN[-1:]).review()))["judgement"]
    assert own not in view(shown(lose_by_the_cells(FreeCell(1)).review()))["judgement"]


def test_bad_luck_is_not_scolded_and_a_stuck_card_is_said_to_be_face_down():
    review = shown(played(Klondike(6, turn=3), ["7S t7"]).review())
    assert (review.judgement, review.blocked) == ("bad luck", ("7C",))
    assert "the 7 of clubs, which is face down, can never move" in review.reason
    assert "This time you couldn't know" in view(review)["answers"]["lesson"]


def test_a_verdict_that_is_not_known_is_searched_for_longer():
    history = lose_by_the_cells(FreeCell(1))._live.history
    review = shown(Review(Finding(history, 0, None), {"language": "en"}, lambda *_: None))
    assert "not known" in view(review)["summary"]
    assert view(review)["can_deepen"]
    send(review, "deepen")
    assert (review.losing_move, view(review)["step"], view(review)["can_deepen"]) == (3, 2, False)
    assert review.blocked


def test_a_grade_and_a_cause_that_are_not_known_are_searched_for_longer(monkeypatch):
    monkeypatch.setattr(chances, "_STATES_A_SAMPLE", 0)
    monkeypatch.setattr(inquiry, "exploring", lambda *_: iter(()))
    review = shown(played(Klondike(6), WRONG_TEN).review())
    assert "not known whether you could have seen" in view(review)["judgement"]
    assert "could not point to a card" in view(review)["answers"]["impossible"]
    assert (review.reason, review.blocked, view(review)["can_deepen"]) == (None, (), True)
    monkeypatch.undo()
    send(review, "deepen")
    assert (review.blocked, bool(review.judgement), view(review)["can_deepen"]) == (
        ("TS",),
        True,
        False,
    )


def test_statistics_count_each_reviewed_loss_once_and_keep_it_until_reset():
    app = play("freecell")
    app.switch("freecell", 1)
    lose_by_the_cells(app.game)
    assert app.statistics().habits == {}
    press(app.game, "review")
    shown(app.on_show)
    app.game.restart()
    send(app, "review", key=app.statistics().games[0].id)
    shown(app.on_show)
    app.close()

    app = play("freecell")
    assert (app.statistics().habits, app.statistics("yukon").habits) == ({"no_free_cell": 1}, {})
    send(app, "page", name="statistics")
    [(code, name, count, _)] = view(app)["page"]["habits"]
    assert (name, count) == ("The free cells used up", "1 of 1 reviewed loss")
    send(app, "practise", code=code)
    assert app.on_show.steps[app.on_show.step] == "Keep the cells free"
    assert send(app, "practise", code="other")["error"]
    send(app, "reset")
    assert play("freecell").statistics().habits == {}
