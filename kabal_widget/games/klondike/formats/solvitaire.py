"""Solvitaire's deals and solutions, for Klondike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kabal_widget.core import fields
from kabal_widget.core.cards import SUITS, Card, Cards
from kabal_widget.core.errors import quoted
from kabal_widget.core.position import Position
from kabal_widget.core.registry import from_dict
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.formats.boards import position_of
from kabal_widget.games.klondike.rules import COLUMN_COUNT
from kabal_widget.readers import boards, solvitaire
from kabal_widget.readers.formats import (
    Dialect,
    Entry,
    FoundBoard,
    Moves,
    Report,
    Solution,
    misfit,
    named,
)
from kabal_widget.readers.limits import BOARD_LINES, check_length
from kabal_widget.readers.lines import Lines, TextLine, unreadable
from kabal_widget.readers.moves_between import moves_to

_SECTIONS = ("--- Foundations", "--- Tableau Piles", "--- Stock | Waste")
_VERDICT = "Solution Type:"
_EMPTY = "[]"
REPORTS = (
    Report(r"Solution Type: unsolvable", "Solvitaire", "impossible"),
    Report(r"Solution Type: (?!solved)", "Solvitaire", "gave_up"),
)


@dataclass(frozen=True, slots=True)
class _Picture:
    lines: Lines
    foundations: tuple[int, ...]
    #: With `HIDDEN` for each face-down card.
    columns: Sequence[Cards]
    stock: Cards
    waste: Cards

    @property
    def face_down(self) -> tuple[int, ...]:
        return tuple(column.count(boards.HIDDEN) for column in self.columns)


def read_deal(data: Mapping[str, Any]) -> FoundBoard:
    """The stock is drawn from its end, and a suit in lower case means face down."""
    fields.check_keys(data, (solvitaire.COLUMNS, "stock", "waste", *solvitaire.FOUNDATIONS))
    columns = solvitaire.columns_in(data, COLUMN_COUNT)
    face_down, name = [], "solvitaire_deal"
    for column in data[solvitaire.COLUMNS]:
        hidden = [card.strip()[-1].islower() for card in column]
        if hidden != sorted(hidden, reverse=True) or hidden[-1:] == [True]:
            raise unreadable("solvitaire_case")
        face_down.append(sum(hidden))
    dealt = list(range(COLUMN_COUNT))
    if not any(face_down) and [len(column) - 1 for column in columns] == dealt:
        face_down, name = dealt, "solvitaire_capitals"
    position = from_dict(
        {
            "game": "klondike",
            "columns": columns,
            "face_down": face_down,
            "stock": solvitaire.cards_in("stock", data.get("stock", []))[::-1],
            "waste": solvitaire.cards_in("waste", data.get("waste", [])),
            "foundations": dict(zip(SUITS, solvitaire.foundations_in(data), strict=True)),
        }
    )
    return FoundBoard(position, named(name))


def begins(line: TextLine) -> bool:
    return line.text.lstrip().startswith((_SECTIONS[0], _VERDICT))


def read_solution(lines: Lines) -> Solution:
    pictures = []
    for block in _blocks(lines):
        pictures.append(_read_picture(block))
        check_length(len(pictures) - 1)
    if not pictures:
        raise unreadable("cut_short", lines[0], solver="Solvitaire")
    steps = [
        Entry(
            "\n".join(line.text for line in picture.lines),
            picture.lines[0].number,
            partial(_moves_to, picture),
        )
        for picture in pictures[1:]
    ]
    # With the draws left out, whatever fits a turn of three fits a turn of one too.
    dialect = Dialect(named("solvitaire"), "klondike", steps)
    return Solution([dialect], _uncovered(pictures), likeliest={"turn": (3, 2, 1)})


def _blocks(lines: Lines) -> Iterator[Lines]:
    block: list[TextLine] = []
    is_closed = False
    for line in lines:
        text = line.text.lstrip()
        if is_closed and begins(line):
            raise unreadable("several", line)
        is_closed = is_closed or text.startswith(_VERDICT)
        if block and (is_closed or text.startswith("===")):
            yield block
            block = []
        elif text and not is_closed:
            block.append(line)
    yield from [block] if block else []


def _read_picture(lines: Lines) -> _Picture:
    starts = [at for at, line in enumerate(lines) if line.text.lstrip().startswith("--- ")]
    titles = tuple(lines[at].text.strip().rstrip("- ") for at in starts)
    parts = [
        lines[at + 1 : end] for at, end in zip(starts, [*starts[1:], len(lines)], strict=False)
    ]
    if titles != _SECTIONS or starts[0] or not all(parts) or len(lines) > BOARD_LINES:
        raise unreadable("solvitaire", lines[0])
    tops, tableau, talon = parts
    with boards.blaming(tops[0]):
        up = boards.foundations_in(word for word in tops[0].text.split() if word != _EMPTY)
    # The first row has an entry for every pile, and so places the others.
    columns = boards.columns_under(tableau[0], tableau, _EMPTY)
    piles = boards.columns_under(talon[0], talon, _EMPTY)
    if (len(columns), len(piles)) != (COLUMN_COUNT, 2):
        raise unreadable("solvitaire", lines[0])
    picture = _Picture(lines, up, columns, piles[0][::-1], piles[1])
    face_up = [column[count:] for column, count in zip(columns, picture.face_down, strict=True)]
    if any(boards.HIDDEN in pile for pile in (*face_up, *piles)):
        raise unreadable("stray", lines[0], text=quoted(boards.HIDDEN))
    return picture


def _uncovered(pictures: Sequence[_Picture]) -> Position | None:
    """The first position, if the solution goes far enough to turn up every card."""
    first = pictures[0]
    columns: list[list[Card]] = [list(column) for column in first.columns]
    for picture in pictures:
        for known, shown in zip(columns, picture.columns, strict=True):
            for depth, card in enumerate(shown[: known.count(boards.HIDDEN)]):
                known[depth] = card
    if any(boards.HIDDEN in column for column in columns):
        return None
    piles = [tuple(column) for column in columns]
    return position_of(
        piles, first.face_down, first.stock, first.waste, first.foundations, first.lines
    )


def _moves_to(picture: _Picture, position: Position) -> list[Moves]:
    columns = []
    for known, hidden, shown, count in zip(
        position.columns, position.face_down, picture.columns, picture.face_down, strict=True
    ):
        if count > hidden:
            raise misfit("no_way")
        columns.append(known[:count] + shown[count:])
    assert isinstance(position, RulesPosition)
    target = replace(
        position,
        columns=tuple(columns),
        face_down=picture.face_down,
        foundations=picture.foundations,
        stock=picture.stock,
        waste=picture.waste,
    )
    return moves_to(target, position, any_stock=True)
