import random

import pytest

from kabal_widget import class_report, play, progress, puzzles, solve
from kabal_widget.coach.difficulty import DIFFICULTIES
from kabal_widget.coach.lessons.puzzles import puzzle_sets
from kabal_widget.coach.lessons.reading import built_in
from kabal_widget.core.knowledge import Knowledge
from tests.browser_side import press, send, view


def wins(position):
    verdict = solve(position, shorten=False, time_limit=None).verdict
    assert verdict != "unknown"
    return verdict == "winnable"


def wins_soon(position):
    return solve(position, shorten=False, state_limit=20_000).verdict == "winnable"


def test_three_games_have_twenty_of_each_difficulty():
    assert sorted((game.name, name) for game, name in puzzle_sets().values()) == sorted(
        (game, name) for game in ("freecell", "klondike", "pyramid") for name in DIFFICULTIES
    )
    starts = {
        name: {each.start.position for each in built_in(name).steps} for name in puzzle_sets()
    }
    longer = {name: len(each) for name, each in starts.items() if len(each) != 20}
    assert longer == {"klondike-puzzles-easy": 28}
    assert len(set().union(*starts.values())) == 188


@pytest.mark.parametrize("name", puzzle_sets())
def test_just_the_accepted_moves_win_and_they_are_best_on_what_is_known(name):
    for step in built_in(name).steps:
        start, known = step.start, Knowledge.of(step.start)
        moves = start.position.legal_moves()
        right = [move for move in moves if step.task.goal(start.after(move))]
        assert right == [move for move in moves if wins(start.position.after(move))]
        assert len(right) in (1, 2)
        assert right != moves
        assert step.task.goal(step.end)
        if known.unseen:
            samples = [known.sample(random.Random(seed)) for seed in range(100, 112)]
            counts = {m: sum(wins_soon(each.after(m)) for each in samples) for m in moves}
            assert set(sorted(moves, key=counts.get)[-len(right) :]) == set(right)
        told = step.text.source("nb")
        assert all(f"[{card}]" in told for card in start.position.stock + start.position.waste)


@pytest.mark.parametrize("game", ["klondike", "pyramid"])
def test_always_drawing_is_no_way_through(game):
    steps = [step for each in DIFFICULTIES for step in built_in(f"{game}-puzzles-{each}").steps]
    draws = [step for step in steps[-60:] if step.start.position.can_draw]  # not the Turn 1 ones
    assert sum(step.task.goal(step.start.after("draw")) for step in draws) <= 40


@pytest.mark.parametrize("game", ["freecell", "klondike", "pyramid"])
@pytest.mark.parametrize("language", ["en", "nb"])
def test_every_move_gets_a_reply_that_fits(game, language):
    course = puzzles(game, language=language)
    for course.step in range(5):
        position = course.game.position
        moves = sorted(position.legal_moves(), key=lambda move: wins(position.after(move)))
        for tries, move in enumerate(moves, 1):
            if course.step in course.solved:
                course.try_again()
            course.game.move(move)
            assert course.game.to_svg()
            is_right = wins(position.after(move))
            assert view(course)["feedback"]["tone"] == ("right" if is_right else "wrong")
            assert course.tries[course.step] in (tries, tries - is_right)


def test_show_me_gives_the_reason_that_solving_does():
    shown, solved = puzzles("klondike"), puzzles("klondike")
    shown.show_me()
    solved.game.move(shown.game.moves[0])
    assert shown.feedback == solved.feedback


def test_a_pupils_puzzles_are_kept_reported_and_printed(tmp_path):
    course = puzzles("pyramid", difficulty="medium", pupil="Ada")
    course.show_me()
    course.next()
    course.game.move(course.game.solve().moves[0])
    assert puzzles("pyramid", difficulty="medium", pupil="Ada").solved == {0: 0, 1: 1}
    progress("Ada").save(tmp_path / "ada.json")
    (row,) = class_report(tmp_path / "ada.json").to_records()
    assert (row["lesson"], row["solved"], row["tasks"]) == ("pyramid-puzzles-medium", 1, 20)
    course.save_handout(tmp_path / "sheet.html")
    assert (tmp_path / "sheet.html").read_text(encoding="utf-8").count("The tempting one") == 20
    course.step = 19
    press(course, "sequel")
    assert course.on_show.title == "Pyramid: hard puzzles"


def test_play_leads_to_them():
    app = play()
    send(app, "page", name="lessons")
    send(app, "lesson", name=view(app)["page"]["puzzles"][2]["name"])
    assert app.on_show.title == "Klondike: hard puzzles"


@pytest.mark.parametrize(
    ("game", "difficulty", "words"),
    [
        ("yukon", "easy", "no puzzles for Yukon; these games have some: 'klondike', 'freecell'"),
        ("chess", "easy", "game must be"),
        ("freecell", "tough", "'easy', 'medium', 'hard'"),
    ],
)
def test_what_there_is_not_is_said(game, difficulty, words):
    with pytest.raises(ValueError, match=words):
        puzzles(game, difficulty=difficulty)
