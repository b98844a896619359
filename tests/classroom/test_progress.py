import hashlib
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from kabal_widget import Lesson, class_report, lesson, progress
from kabal_widget.classroom.keeping import Keeper
from kabal_widget.classroom.memory import MEMORY
from kabal_widget.storage.database import data_folder
from tests.browser_side import press, send, view
from tests.classroom.lessons import (
    FRESH,
    MOVE,
    POINT,
    QUESTION,
    READ,
    STEPS,
    WORKED,
    mine,
    standing,
    worked,
)

SAMPLE = Path(__file__).with_name("version-1.json")


def test_a_pupil_resumes_and_another_does_not():
    assert standing(worked(mine("Åse Li"))) == WORKED
    assert standing(mine(" A\u030aSE  li")) == WORKED
    assert standing(mine("Åse")) == standing(mine()) == FRESH
    assert standing(mine("Åse Li", title="Another")) == FRESH


def test_tries_go_on_from_where_they_were_and_a_task_counts_as_first_done():
    course = worked(mine("Ada"))
    assert not course.is_finished
    course = mine("Ada")
    course.choose(1)
    course.back()
    course.point("stock")
    assert standing(course) == (2, {1: 2, 2: 0, 3: 2}, {2}, {1: 2, 2: 0, 3: 2})
    assert mine("Ada").is_finished


def test_a_killed_kernel_loses_nothing():
    script = (
        "import os, signal; from tests.classroom.lessons import *\n"
        "worked(mine('Ada')); os.kill(os.getpid(), signal.SIGTERM)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2])
    assert abs(done.returncode) == signal.SIGTERM
    assert standing(mine("Ada")) == WORKED


def test_two_open_lessons_add_to_each_other():
    first, second = mine("Ada"), mine("Ada")
    worked(first)
    second.step = 3
    second.show_me()
    assert mine("Ada").solved == {1: 2, 2: 0, 3: 1}


def labels(course):
    return [each["label"] for each in view(course)["answers"]]


def answer(course, label):
    [chosen] = [each for each in view(course)["answers"] if each["label"] == label]
    send(course, chosen["action"], **{"name": chosen["name"]} if "name" in chosen["action"] else {})


def type_name(course, name, *titles):
    """With the boxes ticked that name these lessons."""
    claims = [c["key"] for c in view(course)["claims"] if any(t in c["text"] for t in titles)]
    return send(course, "name", name=name, claimed=claims)


def solved_by(pupil):
    return {row["lesson"]: row["solved"] for row in progress(pupil).to_records()}


def test_without_a_name_nothing_is_written_and_a_rerun_offers_the_way_back():
    worked(mine())
    mine()
    again = mine()
    assert standing(again) == FRESH
    answer(again, "The work without a name")
    assert standing(again) == WORKED
    assert [(row["pupil"], row["solved"]) for row in progress().to_records()] == [("No name", 1)]
    with pytest.raises(ValueError, match="only a named pupil"):
        progress().save("never.json")
    assert not data_folder().exists()


def test_a_name_is_asked_for_at_the_first_solved_task_and_again_at_the_last():
    course = mine()
    course.step = 2
    course.point("waste")
    assert view(course)["notice"] is None
    course.point("stock")
    assert "What is your name?" in view(course)["notice"]
    answer(course, "Not now")
    course.step = 3
    course.choose(1)
    assert view(course)["notice"] is None
    course.step = 1
    course.game.move("7H 8S")
    assert "What is your name?" in view(course)["notice"]


@pytest.mark.parametrize("restarts", [False, True])
def test_stored_work_is_offered_when_the_lesson_opens(restarts):
    type_name(worked(mine()), "Ada", "Mine")
    if restarts:
        MEMORY.__init__()
    again = mine()
    assert view(again)["notice"] == "Ada has done 2 tasks in this lesson. Are you Ada?"
    again.resume()
    assert (again.pupil, standing(again)) == (None, FRESH)
    answer(again, "Go on as Ada")
    assert (again.pupil, standing(again), view(again)["notice"]) == ("Ada", WORKED, None)
    assert [row["pupil"] for row in progress().to_records()] == ["Ada"]


def test_of_many_pupils_the_last_are_offered_and_all_are_listed():
    for name in "ABCDE":
        worked(mine(name))
    course = mine()
    assert labels(course)[:4] == ["E", "D", "C", "Another name"]
    assert view(course)["names"] == [*"EDCBA"]


@pytest.mark.parametrize("declines", [False, True])
def test_two_pupils_work_without_a_name_is_neither_mixed_nor_lost(declines):
    worked(mine())
    course = mine()
    if declines:
        answer(course, "I am new here")
    course.step = 2
    course.point("stock")
    course.pupil = "Bo"
    again = mine()
    again.resume()
    assert (standing(course), standing(again)) == ((2, {2: 1}, set(), {2: 1}), WORKED)


@pytest.mark.parametrize("titles", [(), ("Mine",), ("Mine", "Other")])
def test_work_without_a_name_is_asked_about_before_handing_in(titles):
    worked(mine(title="Other"))
    worked(mine())
    course = mine()
    assert send(course, "hand_in")["reply"] is None
    assert [each["is_here"] for each in view(course)["claims"]] == [False, False]
    type_name(course, "Ada", *titles)
    assert (send(course, "hand_in")["reply"] is not None) == (len(titles) == 2)
    assert standing(course) == (WORKED if titles else FRESH)
    lessons = json.loads(send(course, "hand_in", asked=True)["reply"])["lessons"]
    assert len(lessons) == max(1, len(titles))


def test_a_corrected_name_takes_the_work_that_is_ticked():
    worked(mine("Bo Hansn", title="Other"))
    course = worked(mine("Bo Hansn"))
    type_name(course, "Bo Hansen", "Mine", "Other")
    assert standing(course) == standing(mine("Bo Hansen", title="Other")) == WORKED
    assert solved_by("Bo Hansn") == {"Mine": 0, "Other": 0}


def test_a_name_can_be_corrected_after_the_page_is_reloaded():
    worked(mine("Krai"))
    kept = json.dumps(MEMORY.to_data())
    MEMORY.__init__()
    MEMORY.recall(json.loads(kept))
    course = mine("Krai")
    type_name(course, "Kari", "Mine")
    assert (standing(course), solved_by("Krai")) == (WORKED, {"Mine": 0})


def test_a_corrected_name_takes_none_of_the_other_pupils_work():
    worked(mine("Ada"))
    MEMORY.__init__()
    course = mine("Ada")
    course.choose(1)
    type_name(course, "Bo", "Mine")
    assert (course.solved.keys(), standing(mine("Ada"))) == ({3}, WORKED)


def test_after_handing_in_the_next_lesson_asks_who_is_there():
    course = worked(mine("Ada", next="freecell"))
    send(course, "hand_in")
    assert (standing(course), labels(course)) == (WORKED, ["Go on as Ada", "Next pupil"])
    press(course, "sequel")
    sequel = course.on_show
    assert (sequel.pupil, view(sequel)["claims"]) == (None, [])
    sequel.step = 1
    sequel.point("6S")
    type_name(sequel, "Bo", "FreeCell")
    assert (solved_by("Ada"), solved_by("Bo")) == ({"Mine": 1}, {"freecell": 1, "Mine": 0})


@pytest.mark.parametrize("stays", [False, True])
def test_after_handing_in_an_answer_is_the_pupils_only_if_they_have_said_so(stays):
    course = worked(mine("Ada"))
    send(course, "hand_in")
    if stays:
        answer(course, "Go on as Ada")
    course.choose(1)
    assert (course.pupil, solved_by("Ada")) == ("Ada" if stays else None, {"Mine": 1 + stays})
    if not stays:
        assert course.solved == {3: 1}
        answer(course, "I am Ada")
        assert solved_by("Ada") == {"Mine": 2}


@pytest.mark.parametrize("other", ["O'Neil-Ås", "o’neil–ås", "O´Neil-Ås\u200b"])
def test_a_name_typed_on_another_keyboard_finds_the_file_of_the_first_release(other):
    digest = hashlib.sha256("o’neil-ås".encode()).hexdigest()[:20]
    (data_folder() / "progress").mkdir(parents=True)
    text = SAMPLE.read_text("utf-8").replace("Åse", "O’Neil-Ås")
    (data_folder() / "progress" / f"{digest}.json").write_text(text, "utf-8")
    assert standing(mine(other)) == WORKED


@pytest.mark.parametrize("shared", [1, 2])
def test_two_lessons_with_one_file_name_stay_apart(tmp_path, shared):
    for week, own in enumerate(("t1", "t2")):
        steps = "".join(
            f'[[steps]]\ntext="?"\ndeal=1\npoint="{pile}"\n'
            for pile in (own, *("stock", "waste")[:shared])
        )
        (tmp_path / "lesson.toml").write_text(
            f'version=1\ntitle="{week}"\ngame="klondike"\n{steps}'
        )
        Lesson.from_file(tmp_path / "lesson.toml", pupil="Ada").point(own)
    assert solved_by("Ada") == {"0": 1, "1": 1}


def test_two_files_with_one_title_stay_apart(tmp_path):
    for week, pile in enumerate(("stock", "waste")):
        text = f'version=1\ntitle="T"\ngame="klondike"\n[[steps]]\ntext="?"\ndeal=1\npoint="{pile}"'
        (tmp_path / f"{week}.toml").write_text(text)
        Lesson.from_file(tmp_path / f"{week}.toml", pupil="Ada").point("stock")
    assert [row["solved"] for row in progress("Ada").to_records()] == [1, 0]


def test_the_next_pupil_does_not_get_the_work_of_the_last():
    course = worked(mine("Ada"))
    type_name(course, "Bo")
    assert standing(course) == standing(mine("Bo")) == FRESH
    type_name(course, "Ada")
    assert standing(course) == WORKED
    type_name(course, " ")
    assert (course.pupil, standing(course)) == (None, FRESH)


@pytest.mark.parametrize("pupil", [None, "Ada"])
def test_a_follow_on_lesson_is_kept_through_back(pupil):
    course = worked(mine(pupil, next="freecell"))
    press(course, "sequel")
    course.on_show.step = 1
    course.on_show.point("6S")
    assert "unconfirmed" not in send(course, "leave_guest")
    press(course, "sequel")
    assert (course.on_show.step, course.on_show.solved) == (1, {1: 1})
    type_name(course.on_show, "Ada", "Mine", "FreeCell")
    assert (solved_by("Ada"), course.pupil) == ({"freecell": 1, "Mine": 1}, "Ada")


def test_what_still_fits_an_edited_lesson_is_kept():
    worked(mine("Ada"))
    new_question = QUESTION | {"text": "And this?"}
    other_answer = POINT | {"point": "waste"}
    edited = mine("Ada", [new_question, QUESTION, other_answer, READ, MOVE | {"text": "Dig!"}])
    assert standing(edited) == (1, {4: 2}, set(), {1: 1, 4: 2})
    assert standing(mine("Ada", [READ])) == FRESH
    assert standing(mine("Ada", STEPS))[1:] == WORKED[1:]


def test_a_file_may_get_another_title(tmp_path):
    text = (Path(__file__).parents[1] / "coach/lessons/version-1.toml").read_text("utf-8")
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    course = Lesson.from_file(tmp_path / "mine.toml", pupil="Ada")
    course.step = 2
    course.point("waste")
    (tmp_path / "mine.toml").write_text(text.replace("A sample", "Week 1"), "utf-8")
    assert Lesson.from_file(tmp_path / "mine.toml", pupil="Ada").solved == {2: 1}
    assert [row["lesson"] for row in progress("Ada").to_records()] == ["Week 1"]


@pytest.mark.parametrize("name", ["", " \n", "x" * 101, 7, "a\0b"])
def test_a_bad_name_is_refused_and_changes_nothing(name):
    course = worked(mine("Ada"))
    for use in (mine, progress, lambda name: setattr(course, "pupil", name)):
        with pytest.raises(ValueError, match="a pupil's name is"):
            use(name)
    assert (course.pupil, standing(course)) == ("Ada", WORKED)


def test_a_name_is_no_path():
    mine("../../Ada/con")
    assert [file.parent for file in data_folder().parent.rglob("*.json")] == [
        data_folder() / "progress"
    ]


def test_a_damaged_file_is_set_aside_with_a_notice():
    worked(mine("Ada"))
    path = Keeper("Ada").path
    path.write_bytes(half := path.read_bytes()[:200])
    course = mine("Ada")
    assert "was damaged" in view(course)["notice"]
    assert [file.read_bytes() for file in path.parent.glob("damaged-*")] == [half]
    assert standing(worked(course)) == standing(mine("Ada")) == WORKED


def test_a_newer_file_is_left_alone():
    mine("Ada")
    path = Keeper("Ada").path
    path.write_text(newer := json.dumps(json.loads(path.read_text("utf-8")) | {"version": 2}))
    assert "later release" in view(worked(mine("Ada")))["notice"]
    assert path.read_text() == newer


def test_work_that_cannot_be_written_is_kept_and_can_be_handed_in(tmp_path):
    data_folder().touch()
    course = worked(mine("Ada"))
    assert "can't be saved" in view(course)["notice"]
    (tmp_path / "ada.json").write_text(send(course, "hand_in")["reply"])
    assert class_report(tmp_path / "ada.json").to_records()[0]["solved"] == 1
    data_folder().unlink()
    type_name(course, "Ada")
    course.choose(1)
    assert view(course)["notice"] is None
    assert class_report(data_folder()).to_records()[0]["solved"] == 2


def test_the_frozen_sample_of_version_1_resumes():
    path = Keeper("Åse").path
    path.parent.mkdir(parents=True)
    shutil.copyfile(SAMPLE, path)
    assert standing(mine("Åse")) == WORKED
    assert lesson("pyramid", pupil="Åse").shown == {1}
