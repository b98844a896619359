"""A lesson's table: a bare board that is kept in step with the pupil's attempt."""

from collections.abc import Sequence

from kabal_widget.coach import narration
from kabal_widget.coach.lessons.attempt import Attempt
from kabal_widget.coach.lessons.course import Point, Step
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.marks import Marks
from kabal_widget.runtime import Jobs, pausing
from kabal_widget.widgets.base import LOCK
from kabal_widget.widgets.live.boards import board_for
from kabal_widget.widgets.live.game import LiveGame

#: Seconds between the moves of a short showing. A long one speeds up, to the least pause.
_PAUSE, _LEAST_PAUSE, _WHOLE_SHOWING = 1.0, 0.4, 8.0
# The pupil chooses the place, and the step decides what goes up by itself.
_SETTINGS = {"one_tap": False, "auto_play": "off", "hints": False}


def step_marks(step: Step, language: str) -> Marks:
    labels = tuple((name, plain(text, language)) for name, text in step.labels)
    return Marks(step.highlights, labels, step.arrows)


class Stage:
    def __init__(self, attempt: Attempt, language: str | None) -> None:
        self.live = LiveGame(attempt.history, bare=True)
        self.board = board_for(self.live, {**_SETTINGS, "language": language})
        self._jobs = Jobs(LOCK)
        self.show(attempt)

    def show(self, attempt: Attempt, on_the_way: Sequence[History] = ()) -> None:
        """Show the attempt's game, after a look at each of some others."""
        pause = max(_LEAST_PAUSE, min(_PAUSE, _WHOLE_SHOWING / (len(on_the_way) or 1)))
        self._jobs.drop()
        self._show(attempt, on_the_way, pause)

    def close(self) -> None:
        self._jobs.drop()
        self.board.close()

    def _show(self, attempt: Attempt, on_the_way: Sequence[History], pause: float) -> None:
        live, history = self.live, on_the_way[0] if on_the_way else attempt.table
        # Cards move even where no move is asked for, so that the pupil can be told so.
        is_pointing = isinstance(attempt.open_task, Point)
        live.mode = "look" if on_the_way else "point" if is_pointing else "play"
        if history is not live.history:
            live.lay(history, _news(live.history, history))
        live.marks = Marks() if on_the_way else self._marks(attempt)
        live.show()
        if on_the_way:
            self._jobs.start(pausing(pause), lambda _: self._show(attempt, on_the_way[1:], pause))

    def _marks(self, attempt: Attempt) -> Marks:
        if attempt.feedback and attempt.feedback.marks:
            return attempt.feedback.marks
        return step_marks(attempt.step, self.board.language) if attempt.is_as_written else Marks()


def _news(before: History, history: History) -> Phrase | None:
    """What a screen reader is told."""
    if history.start != before.start or not (history.played or before.played):
        return None
    if history.played < before.played and history.so_far == before.so_far[: history.played + 1]:
        return narration.taken_back(before.at(history.played))
    last = history.undone()
    if history.played - last.played > 1:
        return narration.progress(history, last.played)
    return narration.paragraph(narration.told(last.position, history.moves[-1]))
