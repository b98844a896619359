"""How many deals can be won: our own survey, what others have published, and what hints win."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES, MODES, Game, game_of
from kabal_widget.solver.interval import widest_interval

#: In a game's folder.
DATA = Path("data/win-rates.json")


class Published(NamedTuple):
    share: float
    #: Half the width of its 95% interval; None for a count of every deal in a range.
    margin: float | None
    #: Its name in the texts' `app.rates.source`.
    source: str


@dataclass(frozen=True, slots=True)
class WinRate:
    #: The rules that are surveyed: a mode's, with these options changed.
    mode: str
    options: dict[str, Any]
    published: Published | None
    #: The survey is of the deals from 1 to this.
    deals: int
    #: The seconds after which a deal was left unknown.
    time_limit: float
    unwinnable: list[int]
    unknown: list[int]
    #: The wins and the games of a player who follows the fair hints, where that is measured.
    hints: list[int] | None

    @property
    def sample(self) -> Position:
        return MODES[self.mode].dealt(1, **self.options)

    @property
    def winnable(self) -> int:
        return self.deals - len(self.unwinnable) - len(self.unknown)

    @property
    def is_only_a_floor(self) -> bool:
        """With so many deals unknown, the wins that were found say little of the true share."""
        return len(self.unknown) > self.deals / 40

    @property
    def interval(self) -> tuple[float, float]:
        return widest_interval(self.winnable, len(self.unknown), self.deals)


@cache
def _variants_in(file: Path | None) -> dict[str, Any]:
    return dict(json.loads(file.read_bytes())["variants"]) if file else {}


@cache
def win_rates_of(game: Game) -> dict[str, WinRate]:
    variants = _variants_in(game.data_file(DATA))
    return {
        name: WinRate(**each | {"published": each["published"] and Published(*each["published"])})
        for name, each in variants.items()
        if each["mode"] in game.modes  # games may share a folder
    }


def win_rates() -> dict[str, WinRate]:
    return {name: rate for game in GAMES.values() for name, rate in win_rates_of(game).items()}


def deals_won(sample: Position) -> list[int]:
    """The deals that the survey of a position's rules has won; none if they have no survey."""
    for rate in win_rates_of(game_of(sample)).values():
        if rate.sample.options == sample.options:
            return sorted({*range(1, rate.deals + 1)} - {*rate.unwinnable, *rate.unknown})
    return []
