"""The board as the browser meets it: its view and its intents. See js/src/board/view.ts."""

from collections.abc import Callable
from typing import Any, Literal

from kabal_widget import solver
from kabal_widget.engine import FormatError, IllegalMove, Move
from kabal_widget.engine.cards import read_card
from kabal_widget.engine.moves import DRAW
from kabal_widget.engine.position import refusal
from kabal_widget.engine.shortcuts import tap_move
from kabal_widget.formats.playing import best
from kabal_widget.formats.reading import read_game, read_line
from kabal_widget.formats.writing import moves_text, position_text
from kabal_widget.language import Phrase, texts
from kabal_widget.widgets import table
from kabal_widget.widgets.coached import Coached
from kabal_widget.widgets.intents import malformed
from kabal_widget.widgets.options import NO_OPTIONS, options
from kabal_widget.widgets.player_line import Recording


class Board(Coached):
    """A table to play on, from the browser and from Python."""

    _bundle = "board"
    _topics = ("board",)

    # A widget that holds a board may set these, and then calls `_refresh`.
    #: Show only the table.
    _bare = False
    #: In "point" a tap goes to `_on_point`; in "look" nothing happens.
    _mode: Literal["play", "point", "look"] = "play"
    #: Told of a tap's pile, and of its card if it was on a face-up one.
    _on_point: Callable[[str, str | None], None] | None = None
    #: Told of each move that the rules refuse on the board.
    _on_refusal: Callable[[IllegalMove], None] | None = None
    #: Intents to take from the player, such as "new_game" and "import".
    _withheld: frozenset[str] = frozenset()

    #: What else giving a game up costs: "lost" or "attempt".
    _cost: str | None = None

    #: The page that last showed the board, and its views that are in sight.
    _page: str | None = None
    _views: frozenset[str] = frozenset()

    def _describe(self) -> dict[str, Any]:
        position, language = self.position, self.language
        news, tone, serial = self._status
        if news is None and not (self._game.played or self._bare):
            news = Phrase("board.invitation")
        analysis = self._analysis if self.mark_moves and self.hints else None
        is_judged = self.show_verdict and self.hints and solver.is_available() and not self.is_won
        facts = self._game.figures | ({"moves": self._game.played} if self.show_moves else {})
        clock = {"seconds": self._clock.seconds, "running": self._clock.is_running}
        return {
            "layout": table.layout(position, language),
            "frame": table.frame(position),
            **(options(position, analysis) if self._is_playing else NO_OPTIONS),
            "marks": self._marks.to_dict(),
            "mode": "look" if self.is_won and self._mode == "play" else self._mode,
            "bare": self._bare,
            "title": self._game.title.say(language),
            "facts": [[Phrase(f"board.fact.{k}").say(language), str(v)] for k, v in facts.items()],
            "clock": clock if self.show_time else None,
            "outlook": (self._verdict or "pending") if is_judged else None,
            "status": {"text": news.say(language) if news else "", "tone": tone, "serial": serial},
            "can": self._possible(),
            "hints": self.hints,
            "won": self.is_won,
            "at_stake": self._game.length > 0 and not self.is_won,
            "cost": self._cost,
            "settings": self._describe_settings(),
        }

    @property
    def _is_playing(self) -> bool:
        return self._mode == "play" and not self.is_won

    def _possible(self) -> list[str]:
        game = self._game
        possible = {
            "undo": game.played > 0,
            "redo": game.played < game.length,
            "hint": self.hints and not self.is_won,
            "review": self.hints and solver.is_available(),
            "complete": self.can_auto_complete,
            "go_back": self._way_back is not None,
            "restart": True,
            "new_game": True,
            "import": True,
            "lesson": True,
        }
        names = [name for name, can in possible.items() if can and name not in self._withheld]
        return [] if self._bare else names

    def _gather_texts(self) -> dict[str, str]:
        position, language = self.position, self.language
        rules = [
            f"{position.game}.rules.{name}" for name in texts(position.game, language)["rules"]
        ]
        paragraphs = [Phrase(key, **position.options).say(language) for key in rules]
        overview = {
            "rules.title": position.title.say(language),
            "rules.text": "\n".join(paragraphs),
        }
        return super()._gather_texts() | overview

    # Intents.

    def _carry_out(self, intent: Callable[[], Any]) -> Any:
        try:
            return intent()
        except IllegalMove as error:
            self._say(Phrase("narration.refused", reason=error.phrase), "refusal")
            if self._on_refusal:
                self._on_refusal(error)
            return None

    def _play_at_table(self, move: Move) -> None:
        if self._is_playing:
            self._play(move, self.auto_play)

    def _intent_move(self, card: str, to: str) -> None:
        if to in ("stock", "waste"):
            raise refusal("not_to_stock")
        self._play_at_table(Move(card, to))

    def _intent_tap(self, card: str) -> None:
        self._play_at_table(tap_move(self.position, read_card(card)))

    def _intent_tap_waste(self) -> None:
        """Made before the page has heard which card a draw has turned."""
        for card in self.position.waste[-1:]:
            self._intent_tap(card)

    def _intent_lift(self, card: str) -> None:
        self.position.lift(read_card(card))

    def _intent_draw(self) -> None:
        self._play_at_table(DRAW)

    def _intent_point(self, pile: str, card: str | None = None) -> None:
        cards = {each.id: each.face_up for each in self.position.piles()}
        if pile not in cards or (card is not None and card not in cards[pile]):
            raise malformed([pile, card])
        if self._mode == "point" and self._on_point:
            self._on_point(pile, card)

    def _intent_press(self, button: str) -> None:
        """A button, or its key. One that can't be used now does nothing."""
        actions: dict[str, Callable[[], None]] = {
            "undo": self.undo,
            "redo": self.redo,
            "hint": self._ask_for_hint,
            "review": self._ask_for_review,
            "complete": self.auto_complete,
            "go_back": lambda: self._go_back(self._game.at(self._way_back or 0)),
            "restart": self.restart,
            "new_game": self._ask_for_new_game,
            "lesson": self._open_lesson,
        }
        if button not in actions:
            raise malformed(button)
        if button in self._possible():
            actions[button]()

    def _ask_for_new_game(self) -> None:
        if not self.winnable:
            self.new_game()
            return
        self._say(Phrase("board.dealing"))
        self._in_background(lambda stop: self._next_game(None, stop), self._begin_deal, job="deal")

    def _open_lesson(self) -> None:
        from kabal_widget.widgets.lesson import lesson

        self._host(lesson(self.position.game, language=self.language))

    def _intent_seen(self, seen: bool, page: str = "", view: str = "") -> None:
        """`page` tells a page that has been opened anew from another view in the same one."""
        others = self._views - {view} if page == self._page else frozenset()
        self._page, self._views = page, others | {view} if seen else others
        self._is_in_sight = bool(self._views)
        if not self._is_in_sight:
            self._clock.stop()
        elif self._game.played and not self.is_won and not (others and self._clock.is_running):
            self._clock.resume()
        if seen and not self._bare:
            self._warm_up()

    def _intent_copy(self, what: str) -> str:
        """A copied position holds the face-down cards; the player has asked for them."""
        if what not in ("position", "moves"):
            raise malformed(what)
        if what == "moves":
            return moves_text(self.moves)
        self._count_peek()
        return position_text(self.position)

    def _count_peek(self) -> None:
        if self.position.hidden_cards():
            self._count_aids("peek")

    def _intent_import(self, text: str) -> bool:
        from kabal_widget.widgets.games import board_for

        try:
            reading = read_game(text, files=False, **self.position.options)
        except FormatError as error:
            if error.code not in ("formats.error.no_board", "formats.error.illegal"):
                raise
            self._show_solution(text)
            return True
        game = reading.game
        if game.length and not game.played:
            self._show_solution(text)
        elif game.start.game == self.position.game and "import" in self._possible():
            self._begin(game, Phrase("narration.imported", how=reading.how))
        else:
            self._host(board_for(game, self._settings_for(game.start)))
        return True

    def _show_solution(self, text: str) -> None:
        """Moves that come without a board are of this deal, or else of the present position."""
        from kabal_widget.widgets.player import Player

        starts = (self._game.start, self.position)
        line = best(read_line(text, start, files=False) for start in starts)
        self._host(Player(Recording.of(line, self._game), self._settings_for(line.start)))
        if line.start in starts:
            self._count_peek()
