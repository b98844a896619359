"""A live game that is saved as it is played, and counted when it ends."""

import math
from collections.abc import Callable
from datetime import date

from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.registry import Mode
from kabal_widget.storage.changes import Change
from kabal_widget.storage.rows import PastGame, Recorder, SavedGame, new_id, now
from kabal_widget.storage.store import Store
from kabal_widget.widgets.live.clock import Clock
from kabal_widget.widgets.live.game import LiveGame, Round


class Autosave:
    """`day` is the date of a daily challenge. `on_change` hears of each change that is saved."""

    def __init__(
        self,
        store: Store,
        mode: Mode,
        day: date | None,
        history: History,
        saved: SavedGame | None,
        on_change: Callable[[], None],
    ) -> None:
        self.mode, self.day = mode, day
        self.live = live = LiveGame(history)
        self._store, self._on_change, self._recorder = store, on_change, Recorder()
        if saved:
            live.round = Round(history, Clock(saved.seconds), saved.aids)
            store.hold(saved)
        self._round, self._is_given_up = live.round, False
        self.saved = saved or self._snapshot()
        if not saved:
            store.change(Change(None, self.saved))
        # An imported game may be of any mode and half played, so it opens on a board of its own.
        live.withheld.add("import")
        if day:
            live.only_deal = Phrase("app.daily.one_deal")
            if not has_ended(store, mode, day):  # a review shows a win
                live.withheld.add("review")
        self._tell_cost()
        live.on_show.append(self._save)

    def give_up(self) -> None:
        """Count a loss, even without a move, and start again."""
        if self.saved.stage != "won":
            self._is_given_up = True
            self.live.restart()

    def save_time(self) -> None:
        timed = self.saved._replace(seconds=_tenths(self._round.clock))
        if timed != self.saved:
            self._write(Change(self.saved, timed))

    def _tell_cost(self) -> None:
        self.live.cost = None if self.saved.stage == "won" else "attempt" if self.day else "lost"

    def _save(self, change: object) -> None:
        if self.live.round is not self._round:
            is_lost = self.saved.stage == "begun" or self._is_given_up
            end = Change(self.saved, None, self._result() if is_lost else None)
            self._round, self._is_given_up = self.live.round, False
            self._write(end, Change(None, self._snapshot()))
        elif change or self._round.aids != self.saved.aids:
            was_won = self.saved.stage == "won"
            after, is_win = self._snapshot(was_won), self.live.position.is_won and not was_won
            self._write(Change(self.saved, after, self._result() if is_win else None))
        elif self.live.is_held:
            self.save_time()

    def _write(self, *changes: Change) -> None:
        self.saved = changes[-1].after or self.saved
        self._tell_cost()
        self._store.change(*changes)
        if any(change.result for change in changes):
            self.live.withheld.discard("review")
        self._on_change()

    def _snapshot(self, was_won: bool = False) -> SavedGame:
        history, aids = self._round.history, self._round.aids
        is_won = was_won or history.position.is_won
        stage = "won" if is_won else "begun" if history.length else "dealt"
        seconds, record = _tenths(self._round.clock), self._recorder.record(history)
        return SavedGame(new_id(), self.mode.name, self.day, now(), seconds, aids, stage, record)

    def _result(self) -> PastGame:
        history, aids = self._round.history, self._round.aids
        has_seen = self.day and str(self.day) in _days_of_seen_solutions(self._store, self.mode)
        return PastGame(
            id=new_id(),
            mode=self.mode.name,
            day=self.day,
            ended=now(),
            deal=history.deal,
            redeal=history.start.options.get("redeal"),
            won=history.position.is_won,
            moves=history.played,
            seconds=_tenths(self._round.clock),
            score=history.score,
            aids=aids | {"solution"} if has_seen else aids,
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
