"""A board drawn as it lies on the table, as `str(position)` is."""

import re
from collections.abc import Iterator
from functools import cache

from kabal_widget.core.cards import Cards
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES, Game, hides_cards
from kabal_widget.core.text_board import text_board
from kabal_widget.readers import boards
from kabal_widget.readers.formats import FoundBoard, formats_of, named, only_data
from kabal_widget.readers.lines import Lines, TextLine, is_remark, unreadable

_COLUMNS = re.compile(r"\s*t1(?:\s\s+t[0-9]+){3,}")
_CELLS = re.compile(r"\s*(?:c[1-8]\s+)+fC\s.*")
_PILE_IDS = re.compile(r"\s*(?:t1\s+t2|stock\s+f|f1\s+r1|f1\s+f2)(?:\s+\w+)*")
_EMPTY = "--"


def is_heading(text: str) -> bool:
    return bool(_COLUMNS.fullmatch(text) or _CELLS.fullmatch(text) or _sample_under(text))


def check_readable(lines: Lines, game: str | None) -> None:
    """Refuse the drawing of a titled game whose cards no drawing shows in full."""
    if not (game and formats_of(game).needs_title):
        return
    sample = GAMES[game].sample
    heading = next((line for line in lines if _PILE_IDS.fullmatch(line.text)), None)
    if heading and (hides_cards(sample) or not sample.cards_go_up):
        raise only_data(game, heading)


def read_drawing(lines: Lines, _: str | None) -> FoundBoard | None:
    for line in lines:
        sample = _sample_under(line.text)
        if sample and not sample.cards_go_up:
            raise only_data(sample.game, line)
    for heading, top, below in parts(lines):
        if sample := _sample_under(heading.text):
            columns = columns_in(below, top)
            return FoundBoard(_read(sample, heading, top, columns, lines), named("text_board"))
    return None


def parts(lines: Lines) -> Iterator[tuple[TextLine, TextLine, Lines]]:
    """The two lines above each heading of columns, and the lines from that heading on."""
    filled = [line for line in lines if line.text]
    for index in range(2, len(filled)):
        if _COLUMNS.fullmatch(filled[index].text):
            yield filled[index - 2], filled[index - 1], filled[index:]


def columns_in(lines: Lines, top: TextLine) -> list[Cards]:
    heading, *rows = lines
    while rows and boards.HIDDEN not in rows[-1].text and is_remark(rows[-1]):
        rows.pop()
    columns = boards.columns_under(heading, rows, _EMPTY)
    if "[" in top.text or any(boards.HIDDEN in column for column in columns):
        raise unreadable("hidden", top)
    return columns


def cards_under(heading: TextLine, top: TextLine) -> list[list[str]]:
    return [
        [each for each in pile if each != _EMPTY] for pile in boards.entries_under(heading, top)
    ]


def _sample_under(heading: str) -> Position | None:
    """A position of the game whose drawing begins with this line."""
    samples = (_sample(game) for game in GAMES.values() if not formats_of(game.name).needs_title)
    return next((position for words, position in samples if words == heading.split()), None)


@cache
def _sample(game: Game) -> tuple[list[str], Position]:
    position = game.sample
    return text_board(position.piles()).partition("\n")[0].split(), position


def _read(
    sample: Position, heading: TextLine, top: TextLine, columns: list[Cards], lines: Lines
) -> Position:
    shown = dict(zip(heading.text.split(), cards_under(heading, top), strict=True))

    def of_kind(kind: str) -> list[list[str]]:
        return [shown[pile.id] for pile in sample.piles() if pile.kind == kind]

    with boards.blaming(top):
        return boards.position_like(
            sample,
            [line for line in lines if line.text],
            boards.foundations_in(entry for pile in of_kind("foundation") for entry in pile),
            columns=columns,
            waste=[boards.card_in(entry) for pile in of_kind("waste") for entry in pile],
        )
