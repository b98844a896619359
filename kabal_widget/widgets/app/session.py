"""Which saved game an app has in play, and which it goes on with in another mode."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from kabal_widget.coach.dealing import dealing
from kabal_widget.core.errors import FormatError
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.registry import Mode, readable_modes
from kabal_widget.runtime import Work
from kabal_widget.storage.rows import SavedGame, read_record
from kabal_widget.storage.store import Store
from kabal_widget.widgets.app.autosave import Autosave, last_played
from kabal_widget.widgets.app.preferences import Preferences
from kabal_widget.widgets.base import LOCK, after_answer


class Session:
    def __init__(
        self,
        keywords: Mapping[str, Any],
        on_notice: Callable[[], None],
        on_save: Callable[[], None],
    ) -> None:
        self.store = Store(lock=LOCK, on_notice=on_notice, when_shown=after_answer)
        self.preferences = Preferences(self.store, keywords)
        self._on_save = on_save
        #: The last game of each mode and day.
        self._games: dict[tuple[Mode, date | None], Autosave] = {}

    def mode_as_saved(self, mode: Mode) -> Mode:
        """Equal rules share one mode, whether `changed` made them or they were written out."""
        saved = () if mode.is_standard else readable_modes(self.store.saved_modes())
        return next((each for each in saved if each.sample == mode.sample), mode)

    def open(
        self, mode: Mode, day: date | None, history: History, saved: SavedGame | None = None
    ) -> Autosave:
        game = self._games[mode, day] = Autosave(
            self.store, mode, day, history, saved, self._on_save
        )
        return game

    def resume(self, mode: Mode, day: date | None) -> Autosave | None:
        """None if there is no game to go on with."""
        if (saved := self.saved_game(mode, day)) is None:
            return None
        try:
            return self.open(mode, day, read_record(saved.record), saved)
        except FormatError as error:
            self.store.tell("unreadable", Phrase("app.notice.unreadable", reason=error.phrase))
            return None

    def resume_deal(self, mode: Mode, deal: int | None) -> Autosave | None:
        for saved in reversed(self.store.saved_games(mode.name)):
            with suppress(FormatError):
                if (history := read_record(saved.record)).deal == deal:
                    return self.open(mode, None, history, saved)
        return None

    def saved_game(self, mode: Mode, day: date | None) -> SavedGame | None:
        """The game that this app last had there, or else the last one played."""
        games = self.store.saved_games(mode.name, day)
        ours = {game.saved.id for game in self._games.values()}
        return last_played([game for game in games if game.id in ours] or games)

    def other_games(self, own: Autosave, day: date | None) -> list[SavedGame]:
        """The games that other kernels have begun in the same mode, and not finished."""
        games = self.store.saved_games(own.mode.name, day)
        ours = own.standing_in(games) if day == own.day else None
        return [game for game in games if game.stage == "begun" and game != ours]

    def dealing(self, mode: Mode, deal: int | None = None) -> Work[History]:
        settings = self.preferences.of(mode)
        changes = {name: settings[f"next_{name}"] for name in mode.game.changeable}
        is_winnable = deal is None and settings.get("winnable", False)
        return dealing(
            partial(mode.dealt, **changes), deal, is_winnable, settings.get("difficulty")
        )
