"""A saved game and a result, as values and as rows. Fields are in their table's order."""

import json
import secrets
from bisect import bisect_right
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from kabal_widget.core.errors import FormatError
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.readers.record import action_text, from_record, to_record


class SavedGame(NamedTuple):
    #: New with every save, so that a kernel can tell when another has played on.
    id: str
    mode: str
    #: The date of a daily challenge; None for the mode's own game.
    day: date | None
    saved: datetime
    seconds: float
    aids: frozenset[str]
    #: "dealt", "begun" from its first move, or "won" from its win on, even if that is undone.
    stage: str
    record: str

    @classmethod
    def read(cls, row: tuple[Any, ...]) -> "SavedGame":
        key, mode, day, saved, seconds, aids, stage, record = row
        when = datetime.fromisoformat(saved)
        return cls(key, mode, _day(day), when, float(seconds), _aids(aids), stage, record)


class PastGame(NamedTuple):
    """A game that was won or given up."""

    id: str
    mode: str
    #: The date of a daily challenge; otherwise None.
    day: date | None
    ended: datetime
    deal: int | None
    redeal: str | None
    won: bool
    moves: int
    seconds: float
    score: int | None
    #: The help that it had: "hint", "peek", "undo", and a daily challenge's "solution".
    aids: frozenset[str]

    @classmethod
    def read(cls, row: tuple[Any, ...]) -> "PastGame":
        key, mode, day, ended, deal, redeal, won, moves, seconds, score, aids = row
        return cls(
            key,
            mode,
            _day(day),
            datetime.fromisoformat(ended),
            None if deal is None else int(deal),
            redeal,
            bool(won),
            int(moves),
            float(seconds),
            None if score is None else int(score),
            _aids(aids),
        )


def _day(text: str | None) -> date | None:
    return None if text is None else date.fromisoformat(text)


@lru_cache(maxsize=32)
def _aids(text: str) -> frozenset[str]:
    return frozenset(str(text).split())


def as_cell(value: object) -> object:
    """A field as SQLite and CSV take it."""
    match value:
        case datetime():
            return value.isoformat(timespec="seconds")
        case date():
            return value.isoformat()
        case frozenset():
            return " ".join(sorted(value))
    return value


def habit_prefix(mode: str) -> str:
    """How the names of a mode's rows for habits begin."""
    return f"{mode}.habit."


def new_id() -> str:
    return secrets.token_hex(8)


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class Recorder:
    """Writes a game's record after each move, without spelling out the earlier moves again."""

    def __init__(self) -> None:
        self._game: History | None = None
        self._actions: list[str] = []
        #: How many moves come before each action, and after the last.
        self._bounds = [0]

    def record(self, history: History) -> str:
        kept = bisect_right(self._bounds, history.shared_with(self._game) if self._game else 0)
        del self._bounds[kept:], self._actions[kept - 1 :]
        for action in history.actions(self._bounds[-1]):
            self._bounds.append(self._bounds[-1] + len(action))
            self._actions.append(json.dumps(action_text(action)))
        self._game = history
        frame = json.dumps(to_record(history, with_actions=False), separators=(",", ":"))
        return frame.replace('"actions":[]', f'"actions":[{",".join(self._actions)}]')


def read_record(text: str | None) -> History:
    try:
        record = json.loads(text or "")
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise FormatError(Phrase("storage.no_record"))
    return from_record(record)
