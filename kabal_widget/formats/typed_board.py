"""A board with a line for each pile: fc-solve's, PySolFC's, and what people type."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from kabal_widget.engine.cards import Card, Cards
from kabal_widget.engine.errors import FormatError, quoted
from kabal_widget.engine.moves import CELLS, COLUMNS
from kabal_widget.engine.position import Position
from kabal_widget.formats import layout, rows
from kabal_widget.formats.limits import BOARD_WIDTH
from kabal_widget.formats.lines import Lines, TextLine, is_remark, unreadable, words
from kabal_widget.formats.parts import Board, named

_HEADINGS = {
    "foundations": "foundations",
    "founds": "foundations",
    "freecells": "cells",
    "free cells": "cells",
    "fc": "cells",
    "talon": "stock",
    "stock": "stock",
    "waste": "waste",
}
_COLUMN_MARK = re.compile(r"\s*(?::|(?!(?i:row|rad))(?:[^\W\d]+ ?)?([1-8]) ?[:.)](?!\S))")
_CELL_WIDTH = 4


class _Column(NamedTuple):
    cards: Cards
    face_down: int = 0
    #: Whether a colon or a number says that the line is a column.
    is_marked: bool = False
    label: str | None = None


def heading_of(text: str) -> str | None:
    name, colon, _ = text.partition(":")
    return _HEADINGS.get(name.strip(" \t\"'").lower()) if colon else None


def read_typed(lines: Lines) -> Board | None:
    """The board in these lines, around which there may be remarks. None if they have no cards."""
    headed: dict[str, TextLine] = {}
    found: dict[int, _Column] = {}
    for index, line in enumerate(lines):
        if heading := heading_of(line.text):
            if heading in headed:
                raise unreadable("twice", line, text=quoted(line.text.partition(":")[0].strip()))
            headed[heading] = line._replace(text=line.text.partition(":")[2])
        elif column := _column_at(line):
            found[index] = column
    _drop_title(found)
    if not found and not headed.keys() & {"foundations", "cells", "stock"}:
        return None
    own = _own_lines(lines, found)
    up: tuple[int, ...] = (0, 0, 0, 0)
    if "foundations" in headed:
        with layout.blaming(headed["foundations"]):
            up = layout.foundations_in(words(headed["foundations"].text))
    if headed.keys() - {"foundations", "cells"} or any(c.face_down for c in found.values()):
        columns = _with_gaps(found, lines, layout.KLONDIKE_COLUMNS)
        return _klondike(columns, headed, up, own)
    cells = _cells(headed["cells"]) if "cells" in headed else []

    def by_columns() -> Position:
        piles = [column.cards for column in _with_gaps(found, lines, len(COLUMNS))]
        return layout.freecell_position(piles, cells, up, own)

    top = (cells, up) if headed else None
    if found and not any(column.is_marked for column in found.values()):
        if position := rows.read_rows([lines[index] for index in found], lines, top, by_columns):
            return Board(position, named("rows"))
    elif found and all(column.label and column.cards for column in found.values()):
        _refuse_numbered_rows([lines[index] for index in found], top, by_columns)
    return Board(by_columns(), named("columns"))


def _drop_title(found: dict[int, _Column]) -> None:
    """A first line like "Game 1:" is an empty column only if column 2 follows."""
    if len(found) > 1:
        (index, first), (_, second), *_ = found.items()
        if first.label and not first.cards and second.label != "2":
            del found[index]


def _refuse_numbered_rows(
    lines: Lines, top: rows.Top | None, by_columns: Callable[[], Position]
) -> None:
    """Numbered lines are columns, unless play could have led to them only as rows."""
    unnumbered = [line._replace(text=_COLUMN_MARK.sub("", line.text, 1)) for line in lines]
    as_rows = None
    with suppress(FormatError):
        as_rows = rows.read_rows(unnumbered, (), top, by_columns)
    if as_rows:
        raise unreadable("numbered_rows", lines[0])


def _column_at(line: TextLine) -> _Column | None:
    try:
        return _column(line.text) if len(line.text) <= BOARD_WIDTH else None
    except FormatError as error:
        raise FormatError(error.phrase, line.number) from None


@lru_cache(maxsize=4096)  # the positions of a solution or a trace share most of their columns
def _column(text: str) -> _Column | None:
    mark = _COLUMN_MARK.match(text)
    entries = list(words(text[mark.end() :] if mark else text))
    cards = [entry.strip("<>") for entry in entries]
    like_cards = sum(map(layout.looks_like_card, cards))
    is_bare_mark = mark is not None and not (mark[1] and entries)
    if not is_bare_mark and 2 * like_cards < max(1, len(cards)):
        return None
    hidden = [entry.startswith("<") for entry in entries]
    if hidden != sorted(hidden, reverse=True) or hidden[-1:] == [True]:
        raise unreadable("face_down")
    return _Column(tuple(map(layout.card_in, cards)), sum(hidden), bool(mark), mark and mark[1])


def _own_lines(lines: Lines, found: dict[int, _Column]) -> Lines:
    """The lines that make up the board. Any line may be its title, but none may break it up."""
    own = []
    first, last = min(found, default=len(lines)), max(found, default=0)
    for index, line in enumerate(lines):
        if index in found or heading_of(line.text) or rows.is_ruler(line):
            own.append(line)
        elif index > first and any(words(line.text)) and (index < last or not is_remark(line)):
            raise unreadable("not_a_column", line, text=quoted(line.text.strip()))
    return own


def _with_gaps(found: dict[int, _Column], lines: Lines, wanted: int) -> list[_Column]:
    """The columns, with blank lines as empty ones if that is what makes up their number."""
    columns = list(found.values())
    if found and len(columns) < wanted:
        headings = [index for index, line in enumerate(lines) if heading_of(line.text)]
        spans = [range(min(found), max(found) + 1)]
        if headings and headings[-1] < min(found):
            spans.append(range(headings[-1] + 1, len(lines)))
        for span in spans:
            kept = [index for index in span if index in found or not lines[index].text]
            if len(kept) == wanted:
                columns = [found.get(index, _Column(())) for index in kept]
                break
    for index, column in found.items():
        if column.label and columns[int(column.label) - 1 : int(column.label)] != [column]:
            raise unreadable("column_order", lines[index], number=column.label)
    return columns


def _cells(line: TextLine) -> list[Card | None]:
    with layout.blaming(line):
        cells = [layout.card_in(word) if word.strip("-") else None for word in words(line.text)]
    # fc-solve prints each cell four characters wide, an empty one as spaces.
    slots = [
        line.text[at : at + _CELL_WIDTH] for at in range(0, _CELL_WIDTH * len(CELLS), _CELL_WIDTH)
    ]
    filled = [slot for slot in slots if slot.strip()]
    if len(filled) == len(cells) and all(re.fullmatch(r"(?:  | 1)\w\w", slot) for slot in filled):
        cards = iter(cells)
        return [next(cards) if slot.strip() else None for slot in slots]
    return cells


def _klondike(
    columns: list[_Column], headed: dict[str, TextLine], up: tuple[int, ...], lines: Lines
) -> Board:
    if "cells" in headed:
        raise unreadable("two_games", headed["cells"])
    stock = waste = Cards()
    if line := headed.get("stock"):
        # Klondike-Solver puts the stock between arrows, and the waste, top first, before them.
        drawn, _, left = line.text.removesuffix("<==").rpartition("==>")
        stock, waste = _cards(line, left), _cards(line, drawn)[::-1]
    if line := headed.get("waste"):
        waste += _cards(line, line.text)
    piles, face_down = [c.cards for c in columns], [c.face_down for c in columns]
    position = layout.klondike_position(piles, face_down, stock, waste, up, lines)
    return Board(position, named("pysol"))


def _cards(line: TextLine, text: str) -> Cards:
    with layout.blaming(line):
        return tuple(layout.card_in(word.strip("<>")) for word in words(text) if word != "-")
