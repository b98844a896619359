"""The half of the app that holds a board, and changes it for another."""

import datetime
import threading
from functools import partial
from typing import Any

import traitlets

from kabal_widget.coach.dealing import dealt_game
from kabal_widget.engine import FormatError
from kabal_widget.engine.errors import WordedError, quoted, worded_in
from kabal_widget.engine.game import Game
from kabal_widget.language import Phrase
from kabal_widget.storage.daily import daily_game
from kabal_widget.storage.modes import Mode, read_mode
from kabal_widget.storage.rows import SavedGame, read_record
from kabal_widget.storage.statistics import Statistics
from kabal_widget.storage.store import Store
from kabal_widget.widgets.app.preferences import Preferences, check_settings
from kabal_widget.widgets.app.sitting import Sitting
from kabal_widget.widgets.base import LOCK, Widget
from kabal_widget.widgets.board import Board
from kabal_widget.widgets.traits import read_only


class Session(Widget):
    #: The board in play. It is closed when another takes its place.
    game: Board = read_only()
    #: "turn1", "turn2", "turn3" or "freecell".
    mode: str = read_only()

    _sitting: Sitting
    #: The page that covers the board, if one does.
    _page: str | None = None

    def __init__(self, mode: str | None = None, **settings: Any) -> None:
        layout = {"layout": settings.pop("layout")} if "layout" in settings else {}
        check_settings(settings)
        chosen = None if mode is None else read_mode(mode)

        #: The last of each mode and day. All but the present one are closed.
        self._sittings: dict[tuple[str, datetime.date | None], Sitting] = {}
        self._store = Store(lock=LOCK, on_notice=self._refresh)
        self._preferences = Preferences(self._store, settings)
        self._open(chosen or self._preferences.last_mode, None)
        super().__init__(language=self.game.language, **layout)

    @property
    def on_show(self) -> Widget:
        """The widget in sight: the board, or the one that a button has opened in its place."""
        return self.game.on_show if self._guest is None else super().on_show

    def switch(self, mode: str) -> None:
        """Put this game away, and go on with a mode's own, or deal one."""
        with worded_in(self.language):
            self._open(read_mode(mode), None)

    def daily(self, date: datetime.date | str | None = None) -> None:
        """Play this mode's challenge of a date, such as "2026-05-17"; by default today's.

        The mode's own game is kept, and `switch` goes back to it.
        """
        with worded_in(self.language):
            self._open(self._sitting.mode, _read_date(date))

    def statistics(self, mode: str | None = None) -> Statistics:
        """The results in a mode, by default this one. Daily challenges are not among them."""
        with LOCK, worded_in(self.language):
            name = self.mode if mode is None else read_mode(mode).name
            return Statistics(name, tuple(self._store.results(name)), self.language)

    def close(self) -> None:
        """Close the app and its board. The game stays saved."""
        with LOCK:
            if self.comm is not None:
                self._sitting.close()
                self._store.close()
            super().close()

    def __repr__(self) -> str:
        return f"play({self.mode!r})"

    # Changing the board.

    def _open(self, mode: Mode, day: datetime.date | None) -> None:
        with LOCK:
            if self.game is not None:
                self.game._check_open()
            self._page = None
            if self._resume(mode, day):
                return
        game = daily_game(mode, day) if day else self._new_game(mode)
        with LOCK:
            self._seat(mode, day, game, None)

    def _resume(self, mode: Mode, day: datetime.date | None) -> bool:
        """False if there is no game to go on with."""
        if self.game is not None and (mode, day) == (self._sitting.mode, self._sitting.day):
            self._settle()
            return True
        saved = self._saved_game(mode, day)
        if saved is None:
            return False
        try:
            self._seat(mode, day, read_record(saved.record), saved)
        except FormatError as error:
            self._store.tell("unreadable", Phrase("app.notice.unreadable", reason=error.phrase))
            return False
        if self._other_games(day):
            self._store.tell("two_games", Phrase("storage.two_games"))
        return True

    def _saved_game(self, mode: Mode, day: datetime.date | None) -> SavedGame | None:
        """The game that this app last had there, or else the last one saved."""
        games = self._store.saved_games(mode.name, day)
        ours = {sitting.saved.id for sitting in self._sittings.values()}
        own = [game for game in games if game.id in ours]
        return (own or games)[-1] if games else None

    def _other_games(self, day: datetime.date | None) -> list[SavedGame]:
        """The games that other kernels have begun in this mode, and not finished."""
        games = self._store.saved_games(self.mode, day)
        return [
            game for game in games if game.stage == "begun" and game.id != self._sitting.saved.id
        ]

    def _new_game(self, mode: Mode, stop: threading.Event | None = None) -> Game:
        settings = self._preferences.of(mode)
        dealt = partial(mode.dealt, redeal=settings["next_redeal"])
        return dealt_game(dealt, None, settings.get("winnable", False), stop)

    def _seat(
        self, mode: Mode, day: datetime.date | None, game: Game, saved: SavedGame | None
    ) -> None:
        before = None if self.game is None else self._sitting
        settings = self._preferences.of(mode)
        if before:
            before.hold_clock(True)
            settings["language"] = self.language
        self._sitting = Sitting(self._store, mode, day, game, saved, settings, self._follow_game)
        self._sittings[mode.name, day] = self._sitting
        board = self._sitting.board
        board.observe(self._remember_setting, list(board._settings()))
        board.observe(self._mind_clock, "_guest")
        self._preferences.change(mode, "mode", mode.name)
        with self.hold_trait_notifications():
            self.set_trait("mode", mode.name)
            self.set_trait("game", board)
            if before:
                self._settle()
                before.board.unobserve(self._remember_setting, list(before.board._settings()))
                before.close()

    def _settle(self) -> None:
        """Call when the board or the page has changed: what was under way was for the last."""
        self._drop_work()
        self._host(None)
        self._mind_clock()
        self._refresh()

    def _follow_game(self) -> None:
        self._mind_clock()
        if self._page or self._sitting.day:
            self._refresh()

    @traitlets.observe("_guest")
    def _mind_clock(self, _: object = None) -> None:
        with LOCK:
            self._sitting.hold_clock(bool(self._page or self._guest or self.game._guest))

    # Settings.

    def _remember_setting(self, change: traitlets.Bunch) -> None:
        with LOCK:
            self._preferences.change(self._sitting.mode, change.name, change.new)
            self.language = self.game.language

    @traitlets.observe("language")
    def _pass_language_on(self, _: object) -> None:
        self.game.language = self.language


def _read_date(value: object) -> datetime.date:
    match value:
        case None:
            return datetime.date.today()
        case datetime.datetime():
            return value.date()
        case datetime.date():
            return value
    try:
        return datetime.date.fromisoformat(value.strip() if isinstance(value, str) else "")
    except ValueError:
        raise WordedError(Phrase("app.daily.not_a_date", text=quoted(value))) from None
