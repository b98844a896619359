"""The games that there are. Each describes itself once, and everything else asks here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from kabal_widget.core import fields
from kabal_widget.core.best_first import Ways, single_moves
from kabal_widget.core.deals import LAST_PYSOL_DEAL
from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.language import Phrase, add_texts
from kabal_widget.core.position import Position


@dataclass(frozen=True, eq=False)
class Game:
    position: type[Position]
    #: `deal(number, **options)`.
    deal: Callable[..., Position]
    #: How far a position looks from a win. Hints use it, so it may not tell a face-down card,
    #: or one that has just been turned, from another.
    estimate: Callable[[Any], int]
    #: It holds `texts/`, and may hold `lessons/` and `data/`.
    folder: Path
    #: The options of each of its modes in `play()`.
    modes: Mapping[str, Mapping[str, object]]

    last_deal: int = LAST_PYSOL_DEAL
    #: The choices for each option of `deal`.
    options: Mapping[str, Sequence[object]] = field(default_factory=dict)
    #: More keywords of `deal`, for a table of another size. Only the usual one is rated or taught.
    sizes: Mapping[str, range] = field(default_factory=dict)
    #: The options that a player may change from one game to the next, as `next_<option>`.
    changeable: Sequence[str] = ()
    #: What goes up by itself, unless the player has chosen.
    auto_play: str = "off"
    #: Functions of a `coach.reasons.Plan`. The first phrase that one gives is a hint's reason.
    reasons: Sequence[Callable[[Any], Phrase | None]] = ()
    #: Of the same arguments as `coach.reasons.reason`. By default, what the stock has to show.
    reason_to_draw: Callable[..., Phrase] | None = None
    #: A `coach.causes.Cause` of a loss that can be seen in a position, with no search.
    trap: Callable[[Any], Any] = lambda _: None
    #: The files in `lessons/`. The first is the one that Rules opens.
    lessons: Sequence[str] = ()
    #: A `readers.formats.Formats`, for other programs' boards and solutions.
    formats: object = None
    #: The plain search's ways on from a position. If there is a win, they must lead to one.
    ways: Ways = single_moves
    #: No win from a position has fewer moves, where a run that needs cells counts card by card.
    fewest_moves: Callable[[Any], int] = lambda position: int(not position.is_won)
    #: Modules that need numba, and are imported only when wanted; see `solver/search.py`.
    compiled_search: str | None = None
    shortest_search: str | None = None
    fair_player: str | None = None

    @property
    def name(self) -> str:
        return self.position.game

    @property
    def keywords(self) -> dict[str, Sequence[object]]:
        return {**self.options, **self.sizes}

    @cached_property
    def hides_cards(self) -> bool:
        return bool(self.deal(1).hidden_cards())


@dataclass(frozen=True, eq=False)
class Mode:
    """A way to play that keeps its own game, statistics and daily challenge."""

    name: str
    game: Game

    @property
    def title(self) -> Phrase:
        return Phrase(f"storage.mode.{self.name}")

    @property
    def options(self) -> Mapping[str, object]:
        return self.game.modes[self.name]

    def dealt(self, number: int, **changes: object) -> Position:
        return self.game.deal(number, **{**self.options, **changes})


GAMES: dict[str, Game] = {}
MODES: dict[str, Mode] = {}


def register(game: Game) -> None:
    GAMES[game.name] = game
    MODES.update({name: Mode(name, game) for name in game.modes})
    add_texts(game.folder / "texts")


def read_game_name(name: object) -> Game:
    return GAMES[fields.read_choice("game", name, tuple(GAMES))]


def read_mode(name: object) -> Mode:
    return MODES[fields.read_choice("mode", name, tuple(MODES))]


def all_options() -> dict[str, Sequence[object]]:
    return {name: choices for game in GAMES.values() for name, choices in game.options.items()}


def all_keywords() -> dict[str, Sequence[object]]:
    return {name: choices for game in GAMES.values() for name, choices in game.keywords.items()}


def dealt_like(sample: Position, number: int) -> Position:
    """The numbered deal of a position's game, under the same options."""
    return GAMES[sample.game].deal(number, **sample.options)


def from_dict(data: Mapping[str, Any]) -> Position:
    """The position that `to_dict` wrote. Raises FormatError for one that is impossible."""
    return read_position(data, partial=False)


def read_position(data: object, *, partial: bool) -> Position:
    """Like `from_dict`; a `partial` position, for a lesson, may leave cards out."""
    if not isinstance(data, Mapping):
        raise FormatError(Phrase("errors.position", text=quoted(data)))
    position = read_game_name(data.get("game")).position.read(data)
    position.check_cards(partial=partial)
    return position
