"""A pupil's attempts at the steps of one lesson, kept as they change."""

from collections.abc import Iterable

from kabal_widget.classroom.keeping import Keeper
from kabal_widget.classroom.results import LessonResult
from kabal_widget.coach.lessons.attempt import Attempt
from kabal_widget.coach.lessons.course import Course


class Workbook:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.keeper = Keeper(None)
        self._begin_afresh()
        #: Work without a name, from before the cell was run again. It is offered, not imposed.
        self.left_off = self.keeper.usable_work().earlier(self._kept)

    def _begin_afresh(self) -> None:
        self.attempts = [Attempt(step) for step in self.course.steps]
        self._kept = LessonResult.blank(self.course)

    def _result(self, step: int) -> LessonResult:
        return self._kept.filled_in(self.attempts, step)

    def keep(self, step: int) -> None:
        if (result := self._result(step)) != self._kept:
            self.keeper.keep(result)
            self._kept = result

    def to_hand_in(self, step: int) -> str:
        """All of the pupil's lessons; this one too, whatever has become of the file."""
        return self.keeper.usable_work().including(self._result(step)).to_text()

    def resume(self, step: int) -> int:
        """Take up what was left off. Gives the step to go on from."""
        earlier, self.left_off = self.left_off, None
        return self._take_up(earlier, step)

    def decline(self) -> None:
        """What was left off is someone else's, or not wanted."""
        self.left_off = None
        self.keeper.forget(self._kept)
        self.keeper.keep(self._kept)

    def unclaimed(self) -> list[LessonResult]:
        """The work without a name that isn't on this table."""
        work = Keeper(None).usable_work()
        own = None if self.keeper.pupil or self.left_off else work.earlier(self._kept)
        return [lesson for lesson in work.lessons if lesson.has_work and lesson is not own]

    def take_over(self, lessons: Iterable[LessonResult], step: int) -> int:
        """Add work that was done under no name, or under another. Gives the step to go to."""
        for lesson in lessons:
            self.keeper.keep(lesson)
        stored_step = self._take_up(self.keeper.usable_work().earlier(self._kept), step)
        self._kept = self._result(step if self._kept.has_work else stored_step)
        self.keeper.keep(self._kept)
        return self._kept.step

    def give_to(self, pupil: str | None, step: int) -> int:
        """Work on this table becomes theirs if it has no name. Gives the step to go to."""
        if self.keeper.pupil is not None:
            self._begin_afresh()
            step = 0
        elif self.left_off is None:
            self.keeper.forget(self._kept)
        self.keeper, self.left_off = Keeper(pupil), None
        return step if pupil is None else self.take_over([], step)

    def _take_up(self, earlier: LessonResult | None, step: int) -> int:
        for task in self._result(step).after(earlier).tasks:
            attempt = self.attempts[task.step - 1]
            attempt.outcome, attempt.tries = task.outcome, task.tries
        return earlier.step_in(self.course) if earlier else step
