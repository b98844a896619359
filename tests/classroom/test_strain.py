"""A pupil's progress through kills, a second kernel and a full disk."""

import errno
import os
from contextlib import ExitStack

import pytest

from kabal_widget import lesson, progress
from kabal_widget.storage.database import data_folder
from tests.browser_side import view
from tests.classroom.lessons import mine, worked
from tests.storage.kernels import kernel


def _no_room(_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_kill_in_the_middle_of_a_write_leaves_the_earlier_work():
    code = """
import os
from kabal_widget import lesson
course = lesson("freecell", pupil="Ada")
course.step = 1
course.point("6S")
os.fsync = lambda _: (print("writing"), input())
course.next()
"""
    with kernel(data_folder(), code) as process:
        assert process.stdout.readline() == "writing\n"
    course = lesson("freecell", pupil="Ada")
    assert (course.step, course.solved, view(course)["notice"]) == (1, {1: 1}, None)


def test_two_kernels_lose_none_of_one_pupils_work():
    code = """
from kabal_widget import Lesson
name = input()
step = {"text": "Point.", "columns": ["7H"], "point": "stock"}
courses = [Lesson(title=f"{name}{n}", game="klondike", steps=[step]) for n in range(20)]
print("ready")
input()
for course in courses:
    course.point("stock")
    course.pupil = "Ada"
"""
    with ExitStack() as stack:
        kernels = [stack.enter_context(kernel(data_folder(), code)) for _ in range(2)]
        for each, name in zip(kernels, "AB", strict=True):
            print(name, file=each.stdin, flush=True)
        assert [each.stdout.readline() for each in kernels] == ["ready\n"] * 2
        for each in kernels:
            print(file=each.stdin, flush=True)
        assert [each.wait() for each in kernels] == [0, 0]
    assert [row["solved"] for row in progress("Ada").to_records()] == [1] * 40


def test_work_that_a_full_disk_refused_is_written_at_exit():
    code = """
import errno
from unittest import mock
from kabal_widget import lesson
course = lesson("freecell", pupil="Ada")
course.step = 1
with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "full")):
    course.point("6S")
"""
    with kernel(data_folder(), code) as process:
        assert process.wait() == 0
    assert lesson("freecell", pupil="Ada").solved == {1: 1}


def test_a_full_disk_leaves_a_saved_file_as_it_was(tmp_path, monkeypatch):
    course, path = worked(mine("Ada")), tmp_path / "out" / "old.svg"
    path.parent.mkdir()
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", _no_room)
    for write in (progress("Ada").save, course.game.save, course.game.export):
        with pytest.raises(OSError, match=r"old\.svg"):
            write(path)
        assert [file.read_text() for file in path.parent.iterdir()] == ["old"]
