"""The line of moves that a player shows: where it comes from, and its notes."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, Self, TypeAlias

from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.fields import is_whole
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.marks import Marks
from kabal_widget.core.position import Position
from kabal_widget.readers.reading import read_line
from kabal_widget.readers.results import Line
from kabal_widget.solver import Result

Notes: TypeAlias = Mapping[int, object] | Iterable[object] | Callable[[Position], object]


@dataclass(frozen=True, slots=True)
class Recording:
    """A game to play back. Step n is the position after n moves of its line."""

    history: History
    #: What the reader found: how a text was read, and where it breaks the rules.
    reading: Line
    notes: Mapping[int, str] = field(default_factory=dict)
    #: What a search for the shortest win has found from the same start.
    best: Result | None = None
    #: What is pointed out in the last position.
    ending: Marks = field(default_factory=Marks)

    @classmethod
    def of(cls, line: Line, history: History) -> Self:
        """A line, as replayed on a board that holds `history`."""
        if (line.start, line.moves) != (history.start, history.line):
            deal = history.deal if line.start == history.start else None
            history = History.new(line.start, deal).extended([move] for move in line.moves)
        return cls(history, line)

    def __len__(self) -> int:
        return self.history.length

    @property
    def excess(self) -> int | None:
        """A win's moves beyond the fewest, where those are proved."""
        if not (self.best and self.best.lower_bound and self.reading.is_won):
            return None
        excess = len(self) - self.best.lower_bound
        return excess if self.best.is_optimal or not excess else None

    @property
    def outcome(self) -> Phrase:
        key = "wins" if self.history.positions[-1].is_won else "moves"
        outcome = Phrase(f"player.{key}", count=len(self))
        if not (self.best and key == "wins"):
            return outcome
        kind = {None: "unproved", 0: "shortest"}.get(self.excess, "longer")
        figures = {"excess": self.excess, "bound": self.best.lower_bound}
        return Phrase(f"player.judged.{kind}", outcome=outcome, **figures)

    def position(self, step: int) -> Position:
        """The last position stands for any later step."""
        return self.history.positions[min(step, len(self))]

    def unfolded(self) -> tuple[Self, list[int]]:
        """The recording in single moves, and the step there of each step here."""
        history = self.history
        runs = [*map(type(history.start).unfold, history.positions, history.line)]
        steps = list(accumulate(map(len, runs), initial=0))
        singles = history.at(0).extended([move] for run in runs for move in run)
        notes = {steps[step]: note for step, note in self.notes.items()}
        return replace(self, history=singles, notes=notes), steps


def record(
    history: History,
    source: Any = None,
    start: Position | None = None,
    strict: bool = True,
    notes: Notes | None = None,
) -> Recording:
    """What `replay` shows of a source, on a board that holds `history`."""
    if not isinstance(start, Position | None):
        raise TypeError(Phrase("player.errors.start", text=quoted(start)).say())
    line = _read(history, source, start, strict)
    if line.fault and strict:
        raise line.fault
    recording = Recording.of(line, history)
    if isinstance(source, Result) and source.lower_bound and line.start == source.start:
        recording = replace(recording, best=source)
    numbered = () if notes is None else _numbered(notes, recording.history, line, source)
    return replace(recording, notes={n: str(note) for n, note in numbered if note is not None})


def _read(history: History, source: Any, start: Position | None, strict: bool) -> Line:
    if isinstance(source, Result):
        if source.verdict != "winnable":
            raise WordedError(Phrase(f"player.errors.{source.verdict}"))
        return read_line(source.moves, start or source.start)
    moves = history.line if source is None else source
    return read_line(moves, start or history.start, insist=start is not None, strict=strict)


def _numbered(
    notes: Notes, history: History, line: Line, source: object
) -> list[tuple[int, object]]:
    """Each note with its step. Those that lie beyond a broken line's end are left out."""
    last = len(line.moves)
    if callable(notes):
        return list(enumerate(map(notes, history.positions)))
    if isinstance(notes, Mapping):
        for step in notes:
            if not is_whole(step, 0, math.inf if line.fault else last):
                raise WordedError(Phrase("player.errors.step", last=last, text=quoted(step)))
        return [(int(step), note) for step, note in notes.items() if step <= last]
    if isinstance(notes, str | bytes) or not isinstance(notes, Iterable):
        raise TypeError(Phrase("player.errors.notes", text=quoted(notes)).say())
    listed = list(notes)
    count = _moves_written(source, line, len(listed)) if line.fault else last
    if len(listed) not in (count, count + 1):
        raise WordedError(Phrase("player.errors.note_count", moves=count, found=len(listed)))
    return list(zip(range(count + 1 - len(listed), last + 1), listed, strict=False))


def _moves_written(source: object, line: Line, otherwise: int) -> int:
    if isinstance(source, str | bytes) or not isinstance(source, Sequence):
        return otherwise
    return len(source) - (source[0] in (line.start, line.start.to_dict()))
