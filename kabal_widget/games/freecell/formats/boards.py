"""FreeCell's boards: fc-solve's picture, and a line for each pile."""

import re
from collections.abc import Callable
from contextlib import suppress

from kabal_widget.core.cards import Card
from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.moves import CELLS
from kabal_widget.core.position import Position
from kabal_widget.games.freecell.formats import rows
from kabal_widget.games.freecell.formats.piles import position_of
from kabal_widget.games.freecell.rules import COLUMN_COUNT
from kabal_widget.readers import boards, drawn_board, typed_board, writing
from kabal_widget.readers.formats import FoundBoard, TypedBoard, named
from kabal_widget.readers.lines import Lines, TextLine, unreadable, words

_PICTURED_CELLS = re.compile(r"\s*---(?: ---){0,3}")
_PICTURED_COLUMNS = re.compile(r"\s*--(?:  --){7}")
_FOUNDATIONS = re.compile(r"[HCDS]-")
_CELL_WIDTH = 4


def to_fc_solve(position: Position) -> str:
    """A FreeCell position as the input of fc-solve."""
    writing.check_game(position, "freecell", "to_fc_solve")
    return writing.typed_text(position, {"Freecells": [card or "-" for card in position.cells]})


def read_picture(lines: Lines) -> FoundBoard | None:
    for top, heading, below in drawn_board.parts(lines, _PICTURED_COLUMNS):
        if _PICTURED_CELLS.fullmatch(heading.text):
            columns, found = drawn_board.columns_in(below, top), _FOUNDATIONS.search(top.text)
            if found is None:
                raise unreadable("foundation", top, text=quoted(top.text.strip()))
            with boards.blaming(top):
                left = top._replace(text=top.text[: found.start()])
                cells = boards.cells_in(boards.entries_under(heading, left))
                up = boards.foundations_in(top.text[found.start() :].split())
            filled = [line for line in lines if line.text]
            return FoundBoard(position_of(columns, cells, up, filled), named("picture"))
    return None


def read_typed(typed: TypedBoard) -> FoundBoard | None:
    if typed.hides_cards or "waste" in typed.headed:
        return None
    cells = _cells(typed.headed["cells"]) if "cells" in typed.headed else []

    def by_columns() -> Position:
        piles = [column.cards for column in typed_board.with_gaps(typed, COLUMN_COUNT)]
        return position_of(piles, cells, typed.foundations, typed.own)

    top = (cells, typed.foundations) if typed.headed else None
    columns, lines = typed.columns.values(), [typed.lines[index] for index in typed.columns]
    if columns and not any(column.is_marked for column in columns):
        if position := rows.read_rows(lines, typed.lines, top, by_columns):
            return FoundBoard(position, named("rows"))
    elif columns and all(column.label and column.cards for column in columns):
        _refuse_numbered_rows(lines, top, by_columns)
    return FoundBoard(by_columns(), named("columns"))


def _refuse_numbered_rows(
    lines: Lines, top: rows.Top | None, by_columns: Callable[[], Position]
) -> None:
    """Numbered lines are columns, unless play could have led to them only as rows."""
    bare = [line._replace(text=typed_board.COLUMN_MARK.sub("", line.text, 1)) for line in lines]
    as_rows = None
    with suppress(FormatError):
        as_rows = rows.read_rows(bare, (), top, by_columns)
    if as_rows:
        raise unreadable("numbered_rows", lines[0])


def _cells(line: TextLine) -> list[Card | None]:
    with boards.blaming(line):
        cells = [boards.card_in(word) if word.strip("-") else None for word in words(line.text)]
    # fc-solve prints each cell four characters wide, an empty one as spaces.
    slots = [
        line.text[at : at + _CELL_WIDTH] for at in range(0, _CELL_WIDTH * len(CELLS), _CELL_WIDTH)
    ]
    filled = [slot for slot in slots if slot.strip()]
    if len(filled) == len(cells) and all(re.fullmatch(r"(?:  | 1)\w\w", slot) for slot in filled):
        cards = iter(cells)
        return [next(cards) if slot.strip() else None for slot in slots]
    return cells
