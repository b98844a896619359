"""A pupil's work on one step: judges each answer, and keeps count."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from kabal_widget.coach.lessons.course import Play, Point, Question, Step
from kabal_widget.coach.lessons.prose import Words
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import Move
from kabal_widget.core.piles import card_named
from kabal_widget.core.shortcuts import finishing_moves


class Feedback(NamedTuple):
    tone: Literal["right", "wrong", "hint"]
    words: Words
    #: Cards and piles to point out with it.
    highlights: tuple[str, ...] = ()


class Attempt:
    """Methods that move cards return the games to show on the way to `game`, if any."""

    def __init__(self, step: Step) -> None:
        self.step = step
        #: How the step was first finished, and the tries until then. A repeat changes neither.
        self.outcome: Literal["solved", "shown"] | None = None
        self.tries = 0
        self.reset()

    def reset(self) -> None:
        self.history = self.step.start
        self.is_done = False
        self.feedback: Feedback | None = None
        self.chosen: set[int] = set()
        self._hint_was_read = False

    @property
    def open_task(self) -> Play | Point | Question | None:
        return None if self.is_done else self.step.task

    @property
    def can_undo(self) -> bool:
        return not self.is_done and self.history.played > 0

    @property
    def can_hint(self) -> bool:
        task = self.open_task
        return task is not None and (self.step.hint is not None or not isinstance(task, Question))

    @property
    def finish(self) -> list[Move]:
        """The moves of auto-complete, where the step's answer is a win."""
        is_wanted = self.open_task and self.step.end.position.is_won
        return finishing_moves(self.history.position) if is_wanted else []

    # Answers.

    def play(self, action: Sequence[Move]) -> list[History]:
        """Judge a legal move, or the moves of auto-complete."""
        task = self.open_task
        if not isinstance(task, Play):
            if not self.is_done:
                self.feedback = Feedback("hint", Phrase("lesson.no_move_asked"))
            return []
        before, self.feedback = self.history, None
        history = (
            before.extended([action]) if action[1:] else before.after(action[0], task.auto_play)
        )
        self.history = history
        if task.goal(history):
            self._succeed("solved")
            return [history, *_unfolded(history)] if task.unfold else []
        if mistake := task.mistakes.get(history.position.key):
            self._fail(mistake.reply)
            self.history = history if mistake.stays else before
        elif len(list(history.actions())) == task.most_moves:
            self._fail(self.step.wrong or Phrase("lesson.missed", count=task.most_moves))
            self.history = self._last_on_track(task, before)
        elif not history.position.legal_moves():
            self._fail(self.step.wrong or Phrase("lesson.stuck"))
            self.history = self._last_on_track(task, before)
        return [] if self.history is history else [history]

    def refuse(self, error: IllegalMove) -> None:
        if isinstance(self.open_task, Play):
            self._fail(error.phrase)

    def point(self, pile: str, card: str | None) -> None:
        task = self.open_task
        if not isinstance(task, Point):
            return
        names = (f"{pile}:{card}", card, pile) if card else (pile,)
        if right := next((name for name in names if name in task.answer), None):
            self._succeed("solved", highlights=(right,))
            return
        name = next(each.name for each in self.history.position.piles() if each.id == pile)
        that = Phrase("lesson.that_card" if card else "lesson.that_pile", card=card, pile=name)
        reply = next(filter(None, map(task.mistakes.get, names)), None)
        self._fail(reply or self.step.wrong or that)

    def choose(self, index: int) -> None:
        task = self.open_task
        if not isinstance(task, Question) or index in self.chosen:
            return
        choice = task.choices[index]
        self.chosen.add(index)
        if choice.is_right:
            self._succeed("solved", choice.reply)
        else:
            self._fail(choice.reply or self.step.wrong or Phrase("lesson.not_that"))

    # Help.

    def undo(self) -> None:
        if self.can_undo:
            self.history, self.feedback = self.history.undone(), None

    def try_again(self) -> None:
        if self.can_undo and self.feedback is None:  # a wrong move is counted already
            self._count_try()
        self.reset()

    def hint(self) -> None:
        """First the author's words, then the card or pile to look at."""
        task, words = self.open_task, self.step.hint
        if task and words and (isinstance(task, Question) or not self._hint_was_read):
            self.feedback, self._hint_was_read = Feedback("hint", words), True
        elif isinstance(task, Point):
            self.feedback = self._look_at(task.answer[0])
        elif isinstance(task, Play):
            move = self._next_move(task)
            off_track = Feedback("hint", Phrase("lesson.off_track"))
            self.feedback = self._look_at(move.origin or "stock") if move else off_track

    def show(self) -> list[History]:
        """Give the author's answer."""
        task = self.open_task
        if isinstance(task, Question):
            index = next(index for index, choice in enumerate(task.choices) if choice.is_right)
            self.chosen.add(index)
            self._succeed("shown", task.choices[index].reply)
        elif isinstance(task, Point):
            self._succeed("shown", highlights=task.answer)
        elif isinstance(task, Play):
            line = [self.step.start, *task.answer]
            rest = line[line.index(self.history) + 1 :] if self.history in line else line
            self.history = line[-1]
            self._succeed("shown")
            return [*rest[:-1], *(_unfolded(self.history)[1:] if task.unfold else [])]
        return []

    def _look_at(self, name: str) -> Feedback:
        piles = {pile.id: pile.name for pile in self.history.position.piles()}
        key = "lesson.look_at_pile" if name in piles else "lesson.look_at_card"
        return Feedback("hint", Phrase(key, card=card_named(name), pile=piles.get(name)), (name,))

    def _next_move(self, task: Play) -> Move | None:
        for before, after in zip((self.step.start, *task.answer), task.answer, strict=False):
            if before.position.key == self.history.position.key:
                return after.moves[before.played]
        return None

    def _last_on_track(self, task: Play, history: History) -> History:
        """The game without the moves that left the author's line."""
        track = {(each.played, each.position.key) for each in task.answer}
        while history.played and (history.played, history.position.key) not in track:
            history = history.undone()
        return history

    def _succeed(
        self,
        outcome: Literal["solved", "shown"],
        words: Words | None = None,
        highlights: tuple[str, ...] = (),
    ) -> None:
        if outcome == "solved":
            self._count_try()
        self.outcome, self.is_done = self.outcome or outcome, True
        words = words or self.step.success or Phrase(f"lesson.{outcome}")
        self.feedback = Feedback("right", words, highlights)

    def _fail(self, words: Words) -> None:
        self._count_try()
        self.feedback = Feedback("wrong", words)

    def _count_try(self) -> None:
        self.tries += self.outcome is None


def _single_moves(history: History) -> list[Move]:
    """What the first move of a game's last action stands for."""
    before = history.undone()
    return before.position.unfold(history.moves[before.played])


def _unfolded(history: History) -> list[History]:
    """The game before its last action, and after each single move of that but the last."""
    return list(accumulate(_single_moves(history)[:-1], History.after, initial=history.undone()))
