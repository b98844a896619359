"""FreeCell's boards: pictures, a line for each pile, a deck on one line, and Solvitaire's JSON."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any

from kabal_widget.core import fields
from kabal_widget.core.cards import DECK, RANKS, SUITS, Card, Cards, run_length
from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.position import Position
from kabal_widget.games.freecell.formats import rows
from kabal_widget.games.freecell.formats.piles import deck_for, padded, position_of
from kabal_widget.games.freecell.rules import SIZES, USUAL, dealt_out
from kabal_widget.readers import boards, drawn_board, solvitaire, typed_board, writing
from kabal_widget.readers.formats import FoundBoard, TypedBoard, named
from kabal_widget.readers.lines import Lines, TextLine, unreadable, words

_FLAGS = {"cells": "--freecells-num", "columns": "--stacks-num"}
#: The house rules that fc-solve has an option for.
_HOUSE_FLAGS = {
    ("build", "suit"): "--sequences-are-built-by suit",
    ("build", "any"): "--sequences-are-built-by rank",
    ("empty", "king"): "--empty-stacks-filled-by kings",
    ("empty", "none"): "--empty-stacks-filled-by none",
    ("move", "run"): "--sequence-move unlimited",
}
_CELLS_STATED = frozenset({"cells"})
_DRAWN_HEADING = re.compile(r"\s*((?:c[1-8]\s+)*)fC\s+fD\s+fH\s+fS")
#: Another game's drawing looks like one of so many columns and no cells.
_DOUBTFUL_COLUMNS = 7
_PICTURED_CELLS = re.compile(r"\s*---(?: ---){0,3}")
_PICTURED_COLUMNS = re.compile(r"\s*--(?:  --){3,9}")
_FOUNDATIONS = re.compile(r"[HCDS]-")
_CELL_WIDTH = 4
_LONGEST_DEALT = len(DECK) // min(SIZES["columns"])
_TENS_AS_10 = re.compile(r"(?!.*[AKQJ][cdhs]).*10")


def to_fc_solve(position: Position) -> str:
    """A FreeCell position as the input of fc-solve.

    With other sizes or house rules, a last line has the options to run it with. Raises
    FormatError for a house rule that fc-solve has no option for.
    """
    writing.check_game(position, "freecell", "to_fc_solve", [*_HOUSE_FLAGS])
    flags = [f"{_FLAGS[x]} {size}" for x, size in position.options.items() if x in _FLAGS]
    flags += [flag for (name, value), flag in _HOUSE_FLAGS.items() if position.terms[name] == value]
    board = writing.typed_text(position, {"Freecells": [card or "-" for card in position.cells]})
    return board + writing.text_of([" ".join(flags)] if flags else [])


def read_drawing(lines: Lines, game: str | None) -> FoundBoard | None:
    """What `str(position)` gives."""
    for heading, top, below in drawn_board.parts(lines):
        found = _DRAWN_HEADING.fullmatch(heading.text)
        is_doubtful = len(below[0].text.split()) == _DOUBTFUL_COLUMNS
        if found and (found[1] or not is_doubtful or game == "freecell"):
            columns = drawn_board.columns_in(below, top)
            with boards.blaming(top):
                shown = drawn_board.cards_under(heading, top)
                cells = boards.cells_in(shown[: -len(SUITS)])
                up = boards.foundations_in(card for pile in shown[-len(SUITS) :] for card in pile)
            position = position_of(columns, cells, up, [line for line in lines if line.text])
            return FoundBoard(position, named("text_board"), _CELLS_STATED)
    return None


def read_picture(lines: Lines, _: str | None = None) -> FoundBoard | None:
    """fc-solve's has the cells in rows of four, each above its dashes."""
    filled = [line for line in lines if line.text]
    end = next((at for at, line in enumerate(filled) if _PICTURED_COLUMNS.fullmatch(line.text)), 0)
    rows_of_cells = [
        pair for pair in pairwise(filled[:end]) if _PICTURED_CELLS.fullmatch(pair[1].text)
    ]
    tops = [row for row, _ in rows_of_cells] or filled[end - 1 : end]
    if not (rows_of_cells or any(top.text.lstrip().startswith("H-") for top in tops)):
        return None
    top = tops[0]
    columns, found = drawn_board.columns_in(filled[end:], top), _FOUNDATIONS.search(top.text)
    if found is None:
        raise unreadable("foundation", top, text=quoted(top.text.strip()))
    cells = []
    with boards.blaming(top):
        up = boards.foundations_in(top.text[found.start() :].split())
        for row, dashes in rows_of_cells:
            cards = row._replace(text=_FOUNDATIONS.split(row.text)[0].replace("-", " "))
            cells += boards.cells_in(boards.entries_under(dashes, cards))
    return FoundBoard(position_of(columns, cells, up, filled), named("picture"), _CELLS_STATED)


def read_typed(typed: TypedBoard) -> FoundBoard | None:
    if typed.hides_cards or "waste" in typed.headed:
        return None
    if deck := typed.deck_line:
        return _read_deck(typed, *deck)
    listed = _cells(typed.headed["cells"]) if "cells" in typed.headed else []
    is_counted = len(listed) >= USUAL["cells"] or listed[1:][-1:] == [None]
    cells, stated = (listed, _CELLS_STATED) if is_counted else (padded(listed), frozenset())
    piles = [column.cards for column in typed_board.with_gaps(typed, USUAL["columns"])]
    is_marked = any(column.is_marked for column in typed.columns.values())
    # So long a line is another game's stock, and "Columns: 6" would be bad advice.
    is_other_game = any(len(pile) - run_length(pile) >= _LONGEST_DEALT for pile in piles)
    doubt = unreadable(
        "other_shape" if is_other_game else "column_count", typed.own[0], count=len(piles)
    )

    def by_columns() -> Position:
        position = position_of(piles, cells, typed.foundations, typed.own)
        if not _shows_every_column(position, is_marked=is_marked):
            raise doubt
        return position

    top = (cells, typed.foundations) if typed.headed else None
    columns, lines = typed.columns.values(), [typed.lines[index] for index in typed.columns]
    if columns and not is_marked:
        if found := rows.read_rows(lines, typed.lines, top, by_columns):
            return FoundBoard(found, named("rows"), stated)
        if top is None and _may_be_rows(piles):
            boards.check_deck([*chain(*piles)], lines, deck_for(chain(*piles)))
            raise unreadable("rows_or_columns", lines[0])
    elif columns and all(column.label and column.cards for column in columns):
        _refuse_numbered_rows(lines, top, by_columns)
    position = position_of(piles, cells, typed.foundations, typed.own)
    doubts = {} if _shows_every_column(position, is_marked=is_marked) else {"columns": doubt}
    return FoundBoard(position, named("columns"), stated, doubts=doubts)


def _is_dealt(columns: Sequence[Cards]) -> bool:
    return [*map(len, columns)] == [*map(len, dealt_out([*chain(*columns)], len(columns)))]


def _may_be_rows(lines: Sequence[Cards]) -> bool:
    """Of a deal that hasn't the usual number of columns, or of a deck in lines of 13 or more."""
    is_even = len({*map(len, lines[:-1])}) == 1 and len(lines[-1]) <= len(lines[0])
    is_deal = len(lines) in SIZES["columns"] and _is_dealt(lines) and len(lines[0]) < len(RANKS)
    return is_even and not is_deal and len(lines) != USUAL["columns"]


def _shows_every_column(position: Position, *, is_marked: bool) -> bool:
    """Once play has begun, an empty column may have been left out. A line may have been broken."""
    is_a_task = _is_dealt(position.columns) or (is_marked and "ranks" in position.options)
    has_begun = any(position.cells) or any(position.foundations)
    return "columns" not in position.options or (is_a_task and not has_begun)


def _read_deck(typed: TypedBoard, line: TextLine, cards: Cards) -> FoundBoard:
    columns = dealt_out(cards, USUAL["columns"])
    position = position_of(columns, padded([]), typed.foundations, [line])
    if len(cards) == len(DECK) and not (typed.game == "freecell" or _TENS_AS_10.match(line.text)):
        raise unreadable("which_deck", line)
    return FoundBoard(position, named("deck_line"))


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
    slots = [line.text[at : at + _CELL_WIDTH] for at in range(0, len(line.text), _CELL_WIDTH)]
    filled = [slot for slot in slots if slot.strip()]
    if len(filled) == len(cells) and all(re.fullmatch(r"(?:  | 1)\w\w", slot) for slot in filled):
        cards = iter(cells)
        return [next(cards) if slot.strip() else None for slot in slots]
    return cells


def read_solvitaire(data: Mapping[str, Any]) -> FoundBoard | None:
    """With seven piles and no cells, it is the end of a game that has had a stock."""
    columns = solvitaire.columns_in(data)
    if "stock" in data or (len(columns) == _DOUBTFUL_COLUMNS and "cells" not in data):
        return None
    fields.check_keys(data, (solvitaire.COLUMNS, "cells", *solvitaire.FOUNDATIONS))
    listed = fields.read_list("cells", data.get("cells", []))
    cells = [solvitaire.cards_in("cells", [card])[0] if card else None for card in listed]
    position = position_of(columns, cells or padded([]), solvitaire.foundations_in(data))
    return FoundBoard(position, named("solvitaire_deal"), _CELLS_STATED if cells else frozenset())
