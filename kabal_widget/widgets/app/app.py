"""The app as the browser meets it: its view and its intents. See js/src/app/view.ts."""

import re
from datetime import date
from functools import partial
from typing import Any

import traitlets

from kabal_widget import solver
from kabal_widget.coach.review import Finding, examine
from kabal_widget.engine.errors import WordedError
from kabal_widget.engine.game import Game
from kabal_widget.language import Phrase
from kabal_widget.storage.daily import daily_game, daily_solution
from kabal_widget.storage.modes import MODES, Mode, read_mode
from kabal_widget.storage.rows import read_record
from kabal_widget.widgets.app import pages
from kabal_widget.widgets.app.session import Session
from kabal_widget.widgets.app.sitting import has_ended, note_solution_seen
from kabal_widget.widgets.base import reference
from kabal_widget.widgets.intents import malformed
from kabal_widget.widgets.lesson import lesson
from kabal_widget.widgets.player import Player
from kabal_widget.widgets.player_line import record
from kabal_widget.widgets.review import Review

_PAGES = ("daily", "statistics", "rates", "lessons")


class App(Session):
    """What `play()` gives."""

    _bundle = "app"
    _topics = ("app",)

    #: How many of the latest games the list in Statistics has been turned past.
    _skipped = 0
    #: The date of the daily page when it has the board's results; else it is today's.
    _results_day: date | None = None
    #: What is being waited for.
    _waiting: Phrase | None = None

    def _describe(self) -> dict[str, Any]:
        language, sitting = self.language, self._sitting
        day = sitting.day and pages.day_text(sitting.day, language)
        return {
            "modes": [[name, mode.title.say(language)] for name, mode in MODES.items()],
            "mode": self.mode,
            "board": reference(self.game),
            "daily": day and {"date": day, "won": sitting.saved.stage == "won"},
            "page": self._page and {"name": self._page, **self._describe_page()},
            "can_review": self.game.hints and solver.is_available(),
            "waiting": self._waiting.say(language) if self._waiting else "",
            # Last, since reading for a page may add one.
            "notices": [[kind, text.say(language)] for kind, text in self._store.notices.items()],
        }

    def _describe_page(self) -> dict[str, Any]:
        language = self.language
        if self._page == "statistics":
            others = self._other_games(None)
            return pages.statistics_page(self.statistics(), self._skipped, others, language)
        if self._page == "daily":
            mode, day = self._sitting.mode, self._day
            results, saved = self._store.results(mode.name, daily=True), self._saved_game(mode, day)
            others = [game for game in self._store.begun_challenges(mode.name) if game != saved]
            return pages.daily_page(mode, day, results, saved, others, language)
        if self._page == "rates":
            return pages.win_rates_page(self._store, language)
        return pages.lessons_page(language)

    @property
    def _day(self) -> date:
        return self._results_day or date.today()

    def _still(self) -> dict[str, str]:
        return self.game._still()

    def _gather_texts(self) -> dict[str, str]:
        shared = ("board.transfer.copied", "board.transfer.selected")
        return super()._gather_texts() | {key: Phrase(key).say(self.language) for key in shared}

    def _drop_work(self) -> None:
        self._waiting = None
        super()._drop_work()

    @traitlets.observe("_failure")
    def _stop_waiting(self, change: traitlets.Bunch) -> None:
        if change.new:
            self._waiting = None
            self._refresh()

    def _ask_before_leaving_for(self, mode: Mode, day: date | None) -> None:
        if (mode, day) != (self._sitting.mode, self._sitting.day):
            self._ask_before_closing_guest(self.game)

    # The menu.

    def _intent_switch(self, mode: str) -> None:
        chosen = read_mode(mode)
        self._ask_before_leaving_for(chosen, None)
        if self._page not in ("daily", "statistics"):  # which turn to the new mode
            self._page = None
        self._skipped, self._results_day = 0, None
        if self._resume(chosen, None):
            return
        seat = partial(self._seat, chosen, None, saved=None)
        if self._preferences.of(chosen).get("winnable"):
            self._settle()
            self._waiting = Phrase("board.dealing")
            self._in_background(partial(self._new_game, chosen), seat)
        else:
            seat(self._new_game(chosen))

    def _intent_page(self, name: str | None) -> None:
        if name is not None and name not in _PAGES:
            raise malformed(name)
        self._page, self._skipped, self._results_day = name, 0, None
        self._settle()

    def _intent_results(self) -> None:
        self._intent_page("daily")
        self._results_day = self._sitting.day

    def _intent_deal(self, text: str) -> bool:
        """Spaces and marks between the thousands are fine, and so is a # in front."""
        number = re.fullmatch(r"#?\s*(\d{1,30}|\d{1,3}(?:[\s,.]\d{3}){1,9})", text.strip())
        deal: Any = int(re.sub(r"\D", "", number[1])) if number else text
        self._ask_before_closing_guest(self.game)
        self.game.new_game(deal)
        self._intent_page(None)
        return True

    def _intent_dismiss(self, kind: str) -> None:
        self._store.dismiss(kind)

    def _intent_hidden(self) -> None:
        self.game._clock.stop()
        self._sitting.save_time()

    def _intent_languages(self, tags: list) -> None:  # type: ignore[type-arg]  # for isinstance
        self.language = self._preferences.suggest_language(tags)

    def _intent_lesson(self, name: str) -> None:
        self._host(lesson(name, language=self.language))

    # Statistics.

    def _intent_turn(self, older: bool) -> None:
        skipped = self._skipped + (pages.GAMES_A_PAGE if older else -pages.GAMES_A_PAGE)
        if 0 <= skipped < self.statistics().played:
            self._skipped = skipped

    def _intent_export(self) -> str:
        return self.statistics().to_csv()

    def _intent_reset(self) -> None:
        self._store.reset(self.mode)
        self._skipped = 0

    def _intent_resume(self, key: str) -> None:
        games = [*self._other_games(None), *self._store.begun_challenges(self.mode)]
        saved = next((game for game in games if game.id == key), None)
        if saved is None:
            raise WordedError(Phrase("app.unfinished.gone"))
        if saved.id == self._sitting.saved.id:
            self._intent_page(None)
            return
        self._ask_before_closing_guest(self.game)
        game = read_record(saved.record)
        self._page = None
        self._seat(self._sitting.mode, saved.day, game, saved)

    def _intent_replay(self, key: str) -> None:
        self._replay(self._store.past_game(key))

    def _replay(self, game: Game) -> None:
        self._drop_work()
        self._host(Player(record(game.extended([])), self.game._settings_for(game.start)))

    def _intent_review(self, key: str) -> None:
        game = self._store.past_game(key)

        def show(finding: Finding) -> None:
            self._waiting = None
            self._host(Review(finding, self.game._settings()))
            if self._page == "daily":  # a review shows a win too
                note_solution_seen(self._store, self._sitting.mode, self._day)

        self._drop_work()
        is_ready = solver.is_ready(game.start.game)
        self._waiting = Phrase("board.thinking" if is_ready else "board.compiling")
        self._in_background(lambda stop: examine(game, stop=stop), show)

    # The daily challenge.

    def _intent_daily(self) -> None:
        """Play, or try again after a win."""
        mode, day = self._sitting.mode, self._day
        self._ask_before_leaving_for(mode, day)
        self._page = None
        if not self._resume(mode, day):
            self._seat(mode, day, daily_game(mode, day), None)
        if self._sitting.saved.stage == "won":
            self._ask_before_closing_guest(self.game)
            self.game.restart()

    def _intent_give_up(self) -> None:
        if self._sitting.day:
            self._ask_before_closing_guest(self.game)
            self._sitting.give_up()
            self._intent_results()

    def _intent_solution(self) -> None:
        mode, day = self._sitting.mode, self._day
        if has_ended(self._store, mode, day):
            self._replay(daily_solution(mode, day))
            note_solution_seen(self._store, self._sitting.mode, self._day)


def play(mode: str | None = None, **settings: Any) -> App:
    """The whole game, with saved games, statistics and a daily challenge.

    `mode` is "turn1", "turn2", "turn3" or "freecell"; by default the last one played. The
    keywords are a board's settings, and hold for this app in place of those that are remembered.
    The data is kept in the user's data folder, or in `$KABAL_WIDGET_HOME`.
    """
    return App(mode, **settings)
