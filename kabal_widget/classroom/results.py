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
        """A task counts as it was first finished, so nothing is lost by doing it again."""
        if earlier is None:
            return self
        if earlier.outcome:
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

    def is_version_of(self, other: "LessonResult") -> bool:
        """It has the same title and file, or one of them and some task."""
        if (self.id, self.file) == (other.id, other.file):
            return True
        is_akin = self.id == other.id or (self.file is not None and self.file == other.file)
        return is_akin and any(matched(self.tasks, other.tasks))

    def after(self, earlier: "LessonResult | None") -> Self:
        """With all that still fits of what was done earlier."""
        if earlier is None:
            return self
        before = (*earlier.tasks, *earlier.retired)
        partners = matched(self.tasks, before)
        tasks = tuple(map(TaskResult.after, self.tasks, partners))
        retired = tuple(task for task in before if task.is_tried and task not in partners)
        return replace(self, tasks=tasks, retired=retired)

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
