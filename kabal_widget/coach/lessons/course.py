"""A lesson as a value: its steps, and what each asks of the pupil."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from kabal_widget.coach.lessons.prose import Prose, Words, plain
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.marks import Marks

Goal: TypeAlias = Callable[[History], bool]


class Reply(NamedTuple):
    words: Words
    marks: Marks = Marks()


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong line that the author foresaw."""

    history: History
    reply: Prose
    #: The move is left on the table, for the pupil to undo.
    stays: bool


@dataclass(frozen=True, slots=True)
class Play:
    """Make a move, or reach a goal."""

    goal: Goal
    #: The game after each action of the author's answer.
    answer: tuple[History, ...]
    most_moves: int | None
    #: By the key of the position that each leads to.
    mistakes: Mapping[object, Mistake] = field(default_factory=dict)
    auto_play: str = "off"
    #: The last move is shown again, as the single moves that it stands for.
    unfold: bool = False
    #: It starts where the pupil's own moves ended the step before.
    own_game: bool = False
    #: Works out the reply to the last move allowed, right or wrong, in place of a written one.
    reply: Callable[[History], Reply] | None = None

    def moves_left(self, history: History) -> float:
        if self.most_moves is None:
            return math.inf
        return self.most_moves - len(list(history.actions()))

    def allows(self, history: History) -> bool:
        return self.moves_left(history) >= 0


@dataclass(frozen=True, slots=True)
class Point:
    """Point at any one of some cards and piles."""

    answer: tuple[str, ...]
    mistakes: Mapping[str, Prose]


@dataclass(frozen=True, slots=True)
class Choice:
    text: Prose
    is_right: bool
    reply: Prose | None


@dataclass(frozen=True, slots=True)
class Question:
    choices: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Step:
    title: Prose | None
    text: Prose
    start: History
    #: None in a step that only explains.
    task: Play | Point | Question | None
    #: What only a pupil at a screen is told, such as where to tap.
    on_screen: Prose | None = None
    highlights: tuple[str, ...] = ()
    labels: tuple[tuple[str, Prose], ...] = ()
    arrows: tuple[tuple[str, str], ...] = ()
    #: Whether the score or the run limit is shown.
    figures: bool = False
    #: The step asks the pupil to guess or to try things, so a miss is not counted.
    explore: bool = False
    hint: Prose | None = None
    success: Prose | None = None
    wrong: Prose | None = None

    @property
    def end(self) -> History:
        return self.task.answer[-1] if isinstance(self.task, Play) else self.start


@dataclass(frozen=True, slots=True)
class Course:
    title: Prose
    game: str
    steps: tuple[Step, ...]
    #: The name of the built-in lesson that follows.
    sequel: str | None
    #: Its name, if it is built in, and the name of its file, if it is a user's.
    name: str | None = None
    file: str | None = None

    def step_titles(self, language: str) -> tuple[str, ...]:
        return tuple(
            plain(step.title, language)
            if step.title
            else Phrase("lesson.untitled", number=number).say(language)
            for number, step in enumerate(self.steps, 1)
        )
