"""A pupil's results in one lesson, as values that outlive a teacher's edits of it."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from kabal_widget.coach.lessons.attempt import Attempt, Outcome
from kabal_widget.coach.lessons.course import Course, Play, Point, Question, Step
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.core.language import LANGUAGES


@dataclass(frozen=True)
class TaskResult:
    #: Digests of the cards with their answer, and of the step's text. See `matched`.
    task: str
    text: str
    #: Counted from 1.
    step: int
    title: Mapping[str, str]
    outcome: Outcome | None = None
    tries: int = 0

    @property
    def is_tried(self) -> bool:
        return bool(self.outcome or self.tries)

    @property
    def misses(self) -> int:
        return self.tries - (self.outcome == "solved")

    def after(self, earlier: "TaskResult | None") -> Self:
        """The better of two results; of two that are finished alike, the first."""
        if earlier is None:
            return self
        if earlier.outcome and earlier.outcome in ("solved", self.outcome or "shown"):
            return replace(self, outcome=earlier.outcome, tries=earlier.tries)
        return replace(self, tries=max(self.tries, earlier.tries))


@dataclass(frozen=True)
class LessonResult:
    #: A built-in lesson's name, or else the game and the title.
    id: str
    file: str | None
    title: Mapping[str, str]
    #: Where the pupil is: the step's index, and the digest of its text.
    step: int
    step_text: str
    tasks: tuple[TaskResult, ...]
    #: Tried tasks that the lesson no longer has. They count again if the teacher puts them back.
    retired: tuple[TaskResult, ...] = ()

    @classmethod
    def blank(cls, course: Course) -> Self:
        """The lesson before anything is done in it."""
        step_titles = {language: course.step_titles(language) for language in LANGUAGES}
        tasks = tuple(
            TaskResult(
                _task_digest(step),
                _text_digest(step),
                index + 1,
                {language: titles[index] for language, titles in step_titles.items()},
            )
            for index, step in enumerate(course.steps)
            if step.task
        )
        title = {language: plain(course.title, language) for language in LANGUAGES}
        key = course.name or f"{course.game}: {title[LANGUAGES[0]].casefold()}"
        return cls(key, course.file, title, 0, _text_digest(course.steps[0]), tasks)

    def filled_in(self, attempts: Sequence[Attempt], step: int) -> Self:
        tasks = tuple(
            replace(
                task, outcome=attempts[task.step - 1].outcome, tries=attempts[task.step - 1].tries
            )
            for task in self.tasks
        )
        return replace(self, step=step, step_text=_text_digest(attempts[step].step), tasks=tasks)

    @property
    def is_built_in(self) -> bool:
        return ":" not in self.id

    @property
    def has_work(self) -> bool:
        return any(task.is_tried for task in self.tasks)

    @property
    def done(self) -> int:
        """How many tasks are solved or shown."""
        return sum(task.outcome is not None for task in self.tasks)

    def is_version_of(self, other: "LessonResult") -> bool:
        """Whether this lesson takes the other's place in a pupil's work."""
        if self.id == other.id:
            return self.file == other.file or self.is_akin_to(other)
        has_same_tasks = sorted(t.task for t in self.tasks) == sorted(t.task for t in other.tasks)
        return has_same_tasks and self.is_akin_to(other)

    def is_akin_to(self, other: "LessonResult") -> bool:
        """It has the same title or the same file name, and most tasks in common."""
        shared = sum(map(bool, matched(self.tasks, other.tasks)))
        is_named_alike = self.id == other.id or (self.file is not None and self.file == other.file)
        return is_named_alike and 2 * shared > max(len(self.tasks), len(other.tasks))

    def after(self, earlier: "LessonResult | None") -> Self:
        """With all that was done earlier. What no longer fits is retired."""
        if earlier is None:
            return self
        own, before = (*self.tasks, *self.retired), (*earlier.tasks, *earlier.retired)
        partners = matched(own, before)
        tasks, count = tuple(map(TaskResult.after, own, partners)), len(self.tasks)
        retired = tuple(task for task in before if task.is_tried and task not in partners)
        return replace(self, tasks=tasks[:count], retired=tasks[count:] + retired)

    def without(self, done: "LessonResult", before: "LessonResult") -> Self:
        """With the tasks that were tried in `done` put back as they were `before`."""
        news, olds = matched(self.tasks, done.tasks), matched(self.tasks, before.tasks)
        tasks = zip(self.tasks, news, olds, strict=True)
        kept = (old if old and new and new.is_tried else own for own, new, old in tasks)
        return replace(self, tasks=tuple(kept))

    def emptied(self) -> Self:
        """The same lesson and step, with nothing done."""
        tasks = tuple(replace(task, outcome=None, tries=0) for task in self.tasks)
        return replace(self, tasks=tasks, retired=())

    def step_in(self, course: Course) -> int:
        """The pupil's step, in a lesson that may have gained or lost some."""
        same = [i for i, step in enumerate(course.steps) if _text_digest(step) == self.step_text]
        return min(same or range(len(course.steps)), key=lambda index: abs(index - self.step))


def matched(tasks: Sequence[TaskResult], others: Sequence[TaskResult]) -> list[TaskResult | None]:
    """For each task, the same one among the others: the same cards, with the same answer.

    Words may have changed. They only tell apart tasks that are otherwise alike.
    """
    free = list(others)

    def take(task: TaskResult, *, by_text: bool) -> TaskResult | None:
        alike = (o for o in free if o.task == task.task and (o.text == task.text or not by_text))
        if found := next(alike, None):
            free.remove(found)
        return found

    exact = [take(task, by_text=True) for task in tasks]
    return [found or take(task, by_text=False) for task, found in zip(tasks, exact, strict=True)]


def _task_digest(step: Step) -> str:
    answer: object = None
    match step.task:
        case Play():
            answer = step.end.position.to_dict()
        case Point(answer=names):
            answer = sorted(names)
        case Question(choices=choices):
            answer = sorted(plain(each.text, LANGUAGES[0]) for each in choices if each.is_right)
    return _digest([step.start.position.to_dict(), answer])


def _text_digest(step: Step) -> str:
    return _digest(step.text.source(LANGUAGES[0]))


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]
