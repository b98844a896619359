"""A board whose game is saved as it is played, and counted when it ends."""

import math
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, NoReturn

from kabal_widget.engine.errors import WordedError
from kabal_widget.engine.game import Game
from kabal_widget.language import Phrase
from kabal_widget.storage.changes import Change
from kabal_widget.storage.modes import Mode
from kabal_widget.storage.rows import PastGame, Recorder, SavedGame, new_id, now
from kabal_widget.storage.store import Store
from kabal_widget.widgets.base import LOCK
from kabal_widget.widgets.clock import Clock
from kabal_widget.widgets.games import board_for


class _HeldClock(Clock):
    """The clock of a game that is put away, which the page coming into sight can't start."""

    def resume(self) -> None:
        pass


class Sitting:
    """`day` is the date of a daily challenge. `on_change` hears of each change that is saved."""

    def __init__(
        self,
        store: Store,
        mode: Mode,
        day: date | None,
        game: Game,
        saved: SavedGame | None,
        settings: Mapping[str, Any],
        on_change: Callable[[], None],
    ) -> None:
        self.mode, self.day = mode, day
        self.board = board = board_for(game, settings)
        self._store, self._on_change, self._recorder = store, on_change, Recorder()
        if day:
            board._next_game = _refuse_another_deal  # type: ignore[method-assign]
        if saved:
            board._clock = Clock(saved.seconds)
            board._count_aids(*saved.aids)
            store.hold(saved)
        self._note_board()
        self.saved = saved or self._snapshot()
        if not saved:
            store.change(Change(None, self.saved))
        board.observe(self._save, ["_game", "_round", "_aids"])
        self._tell_cost()
        self._withhold()

    def _tell_cost(self) -> None:
        cost = None if self.saved.stage == "won" else "attempt" if self.day else "lost"
        if cost != self.board._cost:
            self.board._cost = cost
            self.board._refresh()

    def _withhold(self) -> None:
        # An imported game may be of any mode and half played, so it opens on a board of its own.
        withheld = {"import"}
        if self.day:
            withheld.add("new_game")
            if not has_ended(self._store, self.mode, self.day):  # a review shows a win
                withheld.add("review")
        self.board._withheld = frozenset(withheld)
        self.board._refresh()

    def give_up(self) -> None:
        """Count a loss, even without a move, and start again."""
        if self.saved.stage != "won":
            self._is_given_up = True
            self.board.restart()

    def hold_clock(self, is_held: bool) -> None:
        board = self.board
        if is_held != isinstance(board._clock, _HeldClock):
            board._clock = self._clock = (_HeldClock if is_held else Clock)(board._clock.seconds)
            if board._game.played and not board.is_won and board._is_in_sight:
                board._clock.resume()
            board._refresh()
            if is_held:
                self.save_time()

    def save_time(self) -> None:
        timed = self.saved._replace(seconds=_tenths(self.board._clock))
        if timed != self.saved:
            self._write(Change(self.saved, timed))

    def close(self) -> None:
        self.hold_clock(True)
        self.board.unobserve(self._save, ["_game", "_round", "_aids"])
        self.board.close()

    def _note_board(self) -> None:
        """Keep what is being saved, since a new round has replaced it when we hear of that."""
        board = self.board
        self._game, self._round, self._aids = board._game, board._round, board._aids
        self._clock, self._is_given_up = board._clock, False

    def _save(self, _: object) -> None:
        with LOCK:
            board = self.board
            if board._round != self._round:
                is_lost = self.saved.stage == "begun" or self._is_given_up
                end = Change(self.saved, None, self._result() if is_lost else None)
                self._note_board()
                self._write(end, Change(None, self._snapshot()))
            elif board._game is not self._game or board._aids != self._aids:
                self._note_board()
                was_won = self.saved.stage == "won"
                after, is_win = self._snapshot(was_won), board.is_won and not was_won
                self._write(Change(self.saved, after, self._result() if is_win else None))
            self._on_change()

    def _write(self, *changes: Change) -> None:
        self.saved = changes[-1].after or self.saved
        self._tell_cost()
        self._store.change(*changes)
        if self.day and any(change.result for change in changes):
            self._withhold()

    def _snapshot(self, was_won: bool = False) -> SavedGame:
        is_won = was_won or self._game.position.is_won
        stage = "won" if is_won else "begun" if self._game.length else "dealt"
        seconds, record = _tenths(self._clock), self._recorder.record(self._game)
        return SavedGame(
            new_id(), self.mode.name, self.day, now(), seconds, self._aids, stage, record
        )

    def _result(self) -> PastGame:
        game = self._game
        has_seen = self.day and str(self.day) in _days_of_seen_solutions(self._store, self.mode)
        return PastGame(
            id=new_id(),
            mode=self.mode.name,
            day=self.day,
            ended=now(),
            deal=game.deal,
            redeal=game.start.options.get("redeal"),
            won=game.position.is_won,
            moves=game.played,
            seconds=_tenths(self._clock),
            score=game.score,
            aids=self._aids | {"solution"} if has_seen else self._aids,
        )


def has_ended(store: Store, mode: Mode, day: date) -> bool:
    """Whether an attempt at a day's challenge has been won or given up."""
    return any(game.day == day for game in store.results(mode.name, daily=True))


def note_solution_seen(store: Store, mode: Mode, day: date) -> None:
    days = {*_days_of_seen_solutions(store, mode), str(day)}
    store.remember(f"{mode.name}.solution_seen", " ".join(sorted(days)))


def _days_of_seen_solutions(store: Store, mode: Mode) -> list[str]:
    return str(store.settings().get(f"{mode.name}.solution_seen", "")).split()


def _tenths(clock: Clock) -> float:
    """Rounded down, as the board shows it."""
    return math.floor(clock.seconds * 10) / 10


def _refuse_another_deal(*_: object, **__: object) -> NoReturn:
    raise WordedError(Phrase("app.daily.one_deal"))
