"""The half of a board that holds a game and makes its moves."""

import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import traitlets
from traitlets.traitlets import parse_notifier_name

from kabal_widget.coach import narration
from kabal_widget.coach.dealing import dealt_game
from kabal_widget.engine import Move, Position
from kabal_widget.engine.cards import find_card
from kabal_widget.engine.errors import WordedError, worded_in
from kabal_widget.engine.game import Game
from kabal_widget.engine.moves import DRAW, MoveLike, as_move
from kabal_widget.engine.shortcuts import finishing_moves, tap_move
from kabal_widget.formats.record import record_text
from kabal_widget.language import Phrase
from kabal_widget.saving import write_atomically
from kabal_widget.widgets.base import LOCK
from kabal_widget.widgets.clock import Clock
from kabal_widget.widgets.picture import picture, still_bundle
from kabal_widget.widgets.settings import Settings
from kabal_widget.widgets.table import Marks
from kabal_widget.widgets.traits import read_only


class _Moves(traitlets.Any):
    """Listed only when read or observed, since a long game would pay for that at every move."""

    def get(self, board: Any, _: object = None) -> Any:
        return board._game.moves


class Playable(Settings):
    position: Position = read_only()
    #: Every move made, automatic ones too.
    moves = _Moves(read_only=True)
    #: None in a game without a score.
    score: int | None = read_only()
    is_won: bool = read_only()
    #: None for a position that was typed in.
    deal: int | None = read_only()

    # For a widget that holds a board, and observes these.
    _game: Game = read_only()
    #: Counts fresh starts: restart, new game and import.
    _round: int = read_only()
    #: The help that this round has had: "hint", "peek" and "undo".
    _aids: frozenset[str] = read_only()

    _unannounced: "deque[traitlets.Bunch] | None" = None
    _are_moves_observed = False
    #: False from when the last view of the board goes out of sight.
    _is_in_sight = True

    def __init__(self, game: Game, **settings: Any) -> None:
        self._clock, self._first_game = Clock(), game
        self._marks = Marks()
        #: The status line's text and tone, and a count that tells a repeat from no change.
        self._status: tuple[Phrase | None, str, int] = (None, "move", 0)
        self._set_traits(game, _round=0, _aids=frozenset())
        super().__init__(**settings)
        self._changed()

    @classmethod
    def _holding(cls, game: Game, **settings: Any) -> Self:
        """A board for a game that is already dealt, where the constructor would deal one."""
        board = cls.__new__(cls)
        Playable.__init__(board, game, **settings)
        return board

    @property
    def _has_own_play(self) -> bool:
        game = self._game
        return not self.is_won and game.length > game.shared_with(self._first_game)

    def _dealt(self, number: int) -> Position:
        """The first position of the next game."""
        return self._game.start.dealt(number)

    def _settings_for(self, start: Position) -> dict[str, Any]:
        """What goes up by itself is chosen for one game, and doesn't carry over to another."""
        settings = self._settings()
        if start.game != self.position.game:
            del settings["auto_play"]
        return settings

    # Moves.

    def move(self, move: MoveLike, to: str | int | None = None) -> None:
        """Make exactly this move: `move("7H", "t3")`, `move("7H t3")` or `move("7H", "8S")`.

        A card alone goes where one tap would send it. Raises IllegalMove if the rules refuse.
        """
        with LOCK, worded_in(self.language):
            self._play(self._meant(move, to))

    def _meant(self, move: MoveLike, to: str | int | None) -> Move:
        if to is not None:
            return Move(move, to)
        card = find_card(move) if isinstance(move, str) else None
        return tap_move(self.position, card) if card else as_move(move)

    def _play(self, move: Move, auto_play: str = "off") -> None:
        game = self._game.after(move, auto_play)
        self._change(game, narration.progress(game, self._game.played))

    def draw(self) -> None:
        """Turn the next cards of the stock; when it is empty, start a new pass."""
        self.move(DRAW)

    def undo(self) -> None:
        """Take back the last move, with the automatic moves that followed it."""
        with LOCK:
            if self._game.played:
                self._go_back(self._game.undone())

    def _go_back(self, game: Game) -> None:
        self._change(game, narration.taken_back(game), _aids=self._aids | {"undo"})

    def redo(self) -> None:
        with LOCK:
            game = self._game.redone()
            if game.played > self._game.played:
                self._change(game, narration.progress(game, self._game.played))

    @property
    def can_auto_complete(self) -> bool:
        return bool(finishing_moves(self.position))

    def auto_complete(self) -> None:
        """Send all the cards up. Raises IllegalMove unless `can_auto_complete`."""
        with LOCK, worded_in(self.language):
            game = self._game.completed()
            self._change(game, narration.progress(game, self._game.played))

    def restart(self) -> None:
        """Start the same deal again."""
        with LOCK:
            self._begin(Game.new(self._game.start, self.deal), Phrase("narration.restarted"))

    def new_game(self, deal: int | None = None) -> None:
        """Deal another game: the one with this number, or a random one."""
        with worded_in(self.language):
            game = self._next_game(deal)
        self._begin_deal(game)

    def _begin_deal(self, game: Game) -> None:
        self._begin(game, Phrase("narration.dealt", deal=game.deal))

    def _next_game(self, deal: int | None, stop: threading.Event | None = None) -> Game:
        game = dealt_game(self._dealt, deal, self.winnable and deal is None, stop)
        return self._next_game(None, stop) if deal is None and game.deal == self.deal else game

    # The game as a whole.

    def copy(self) -> Self:
        """Another board with the same game and settings, to try something on."""
        with LOCK:
            return self._holding(self._game, **self._settings())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game, undone moves too, as a JSON record that `load` reads."""
        write_atomically(path, record_text(self._game))

    def to_svg(self) -> str:
        """A still picture of the table, with whatever is highlighted."""
        return picture(self.position, four_colour=self.four_colour, marks=self._marks)

    def _still(self) -> dict[str, str]:
        return still_bundle(self.position, four_colour=self.four_colour, marks=self._marks)

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        options = {"deal": self.deal, **self.position.options}
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in options.items())})"

    # Every change passes through here.

    def _begin(self, game: Game, news: Phrase | None = None) -> None:
        with LOCK:
            self._check_open()
            self._clock = Clock()
            self._host(None)
            # What the solver or a peek has shown of a deal is not forgotten by starting it again.
            aids = self._aids - {"undo"} if game.start == self._game.start else frozenset()
            self._take_up(game, news, _round=self._round + 1, _aids=aids)

    def _change(self, game: Game, news: Phrase | None = None, **traits: object) -> None:
        with LOCK:
            self._check_open()
            if game.position.is_won:
                self._clock.stop()
            elif game.played and self._is_in_sight:
                self._clock.run()
            self._take_up(game, news, **traits)

    def _take_up(self, game: Game, news: Phrase | None, **traits: object) -> None:
        self._drop_work()
        self._marks, rules = Marks(), self.position.options
        self._status = (news, "win" if game.position.is_won else "move", self._status[2] + 1)
        with self._announcing():
            self._set_traits(game, **traits)
            if game.position.options != rules:  # Rules tells of them
                self._send_texts()
            self._changed()

    @contextmanager
    def _announcing(self) -> Iterator[None]:
        """Observers hear of a change when it is whole, and of one that they make after that."""
        if self._unannounced is not None:
            yield
            return
        self._unannounced = waiting = deque[traitlets.Bunch]()
        try:
            yield
            while waiting:
                super().notify_change(waiting.popleft())
        finally:
            self._unannounced = None

    def notify_change(self, change: traitlets.Bunch) -> None:
        if self._unannounced is not None and self.traits()[change.name].read_only:
            self._unannounced.append(change)
        else:
            super().notify_change(change)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        self._are_moves_observed |= bool({"moves", traitlets.All} & {*parse_notifier_name(names)})
        super().observe(handler, names, type)

    def _check_open(self) -> None:
        if self.comm is None:
            raise WordedError(Phrase("errors.closed"), language=self.language)

    def _changed(self) -> None:
        self._refresh()

    def _set_traits(self, game: Game, **traits: object) -> None:
        before, position = self._game, game.position
        derived = {"position": position, "score": game.score, "is_won": position.is_won}
        derived |= {"deal": game.deal, **position.options}
        for name, value in {"_game": game, **traits, **derived}.items():
            self.set_trait(name, value)
        if self._are_moves_observed and before is not None and before.moves != game.moves:
            news = {"name": "moves", "old": before.moves, "new": game.moves}
            self.notify_change(traitlets.Bunch(news, owner=self, type="change"))

    def _say(self, phrase: Phrase | None, tone: str = "move") -> None:
        with LOCK:
            self._status = (phrase, tone, self._status[2] + 1)
            self._refresh()
