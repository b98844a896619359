"""Where work is kept: a named pupil's in a file of their own, and other work in memory."""

import atexit
import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path

from kabal_widget.classroom.results import LessonResult
from kabal_widget.classroom.work import Work, pupil_key, read_work_file
from kabal_widget.core.errors import FormatError
from kabal_widget.core.language import Phrase
from kabal_widget.core.saving import write_atomically
from kabal_widget.storage.database import data_folder, path_for_damaged


@dataclass
class Memory:
    """What this process knows and no file does, so that running a cell again loses nothing."""

    #: The name that was last typed into a lesson.
    typed_name: str | None = None
    #: By the file that should hold it; under None, the work without a name.
    unwritten: dict[Path | None, Work] = field(default_factory=dict)


MEMORY = Memory()
_SET_ASIDE = ("classroom.file.damaged", "classroom.file.foreign")


class Keeper:
    """Keeps one pupil's work. No fault of the file or the disk stops a lesson."""

    def __init__(self, pupil: str | None) -> None:
        self.pupil = pupil
        self.path = None if pupil is None else _path_of(pupil)
        #: What the pupil should know about the file.
        self.notice: Phrase | None = None

    def work(self) -> Work:
        """Raises FormatError for a file that can't be read."""
        if self.path and self.path.exists():
            return self._with_unwritten(read_work_file(self.path))
        return self._with_unwritten(Work(None))

    def _with_unwritten(self, stored: Work) -> Work:
        unwritten = MEMORY.unwritten.get(self.path, Work(None)).lessons
        return reduce(Work.including, unwritten, replace(stored, pupil=self.pupil))

    def usable_work(self) -> Work:
        with suppress(FormatError, OSError):
            return self.work()
        return self._with_unwritten(Work(None))

    def keep(self, lesson: LessonResult) -> None:
        """The file is read again first, since the pupil may have other lessons open elsewhere."""
        MEMORY.unwritten[self.path] = MEMORY.unwritten.get(self.path, Work(None)).including(lesson)
        if self.path is None:
            return
        if self.notice and self.notice.key == "classroom.unsaved":
            self.notice = None
        self._try_to_write()

    def _try_to_write(self) -> None:
        atexit.unregister(self._try_to_write)
        if self.path is None or self.path not in MEMORY.unwritten:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _in_turn(self.path):
                self._write(self.path)
        except (FormatError, OSError) as error:
            atexit.register(self._try_to_write)
            cause = error.phrase if isinstance(error, FormatError) else str(error.strerror)
            self.notice = Phrase("classroom.unsaved", path=self.path, cause=cause)

    def forget(self, lesson: LessonResult) -> None:
        """For work without a name that has been given one, or declined."""
        work = self.usable_work()
        earlier = work.earlier(lesson)
        others = tuple(each for each in work.lessons if each is not earlier)
        MEMORY.unwritten[self.path] = replace(work, lessons=others)

    def _write(self, path: Path) -> None:
        try:
            work = self.work()
        except FormatError as error:
            if error.code not in _SET_ASIDE:
                raise
            aside = path_for_damaged(path, ".txt")
            self.notice = Phrase("classroom.set_aside", path=path.rename(aside))
            work = self.work()
        write_atomically(path, work.to_text())
        del MEMORY.unwritten[path]


@contextmanager
def _in_turn(path: Path) -> Iterator[None]:
    """Keeps other kernels out, if it can. SQLite's lock works everywhere, and ends with a kill."""
    with ExitStack() as stack:
        with suppress(sqlite3.Error):
            lock = sqlite3.connect(path.with_name(f".{path.stem}.lock"), timeout=2)
            stack.enter_context(closing(lock))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
        yield


def _path_of(pupil: str) -> Path:
    """A digest, since a name may hold any character."""
    digest = hashlib.sha256(pupil_key(pupil).encode()).hexdigest()[:20]
    return data_folder() / "progress" / f"{digest}.json"
