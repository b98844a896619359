"""The daily challenge: a frozen list of winnable deals for each mode, cycled by the date."""

import gzip
import json
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import Any

from kabal_widget.core.errors import WordedError
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.registry import Mode

#: In a game's folder.
DEALS, SOLUTIONS = Path("data/daily.json"), Path("data/daily-solutions.json.gz")
#: The day of each list's first deal.
FIRST_DAY = date(2026, 1, 1)


@cache
def _read(file: Path) -> Any:
    data = file.read_bytes()
    return json.loads(gzip.decompress(data) if file.suffix == ".gz" else data)


def has_daily(mode: Mode) -> bool:
    return mode.is_standard and mode.game.data_file(DEALS) is not None


def check_daily(mode: Mode) -> None:
    if not has_daily(mode):
        raise WordedError(Phrase("app.daily.none", mode=mode.title))


def daily_game(mode: Mode, day: date) -> History:
    """The day's deal. It is played by the mode's own rules, so that it is the same for everyone."""
    check_daily(mode)
    deals = _read(mode.game.data_file(DEALS))["deals"][mode.name]
    deal = deals[(day - FIRST_DAY).days % len(deals)]
    return History.new(mode.dealt(deal), deal)


def daily_solution(mode: Mode, day: date) -> History:
    """The day's game, won. The moves ship with the package, so this needs no solver."""
    history = daily_game(mode, day)
    moves = _read(mode.game.data_file(SOLUTIONS))["solutions"][mode.name][str(history.deal)]
    return history.extended([move] for move in moves.split(","))


def streak(days_won: Iterable[date], today: date) -> int:
    """The days won in a row up to today. Today doesn't break it while it can still be won."""
    days_ago = {(today - day) // timedelta(days=1) for day in days_won}
    first = 0 if 0 in days_ago else 1
    length = 0
    while first + length in days_ago:
        length += 1
    return length
