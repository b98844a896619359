"""Solvitaire's deals and solutions, for Klondike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kabal_widget.core import fields
from kabal_widget.core.cards import SUITS, Card, Cards, read_card
from kabal_widget.core.errors import quoted
from kabal_widget.core.position import Position
from kabal_widget.core.registry import from_dict
from kabal_widget.games.klondike.formats.boards import position_of
from kabal_widget.games.klondike.rules import COLUMN_COUNT, KlondikePosition
from kabal_widget.readers import boards
from kabal_widget.readers.formats import Dialect, Entry, FoundBoard, Moves, Solution, misfit, named
from kabal_widget.readers.limits import BOARD_LINES, check_length
from kabal_widget.readers.lines import Lines, TextLine, unreadable
from kabal_widget.readers.moves_between import moves_to

COLUMNS_KEY = "tableau piles"
_SECTIONS = ("--- Foundations", "--- Tableau Piles", "--- Stock | Waste")
_VERDICT = "Solution Type:"
_EMPTY = "[]"
REPORTS = (
    (r"Solution Type: unsolvable", "Solvitaire", "impossible"),
    (r"Solution Type: (?!solved)", "Solvitaire", "gave_up"),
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
    fields.check_keys(data, (COLUMNS_KEY, "stock", "waste", "foundations"))
    listed = fields.read_list(COLUMNS_KEY, data[COLUMNS_KEY], COLUMN_COUNT)
    columns = [fields.read_cards(COLUMNS_KEY, column) for column in listed]
    face_down = []
    for column in listed:
        hidden = [card.strip()[-1].islower() for card in column]
        if hidden != sorted(hidden, reverse=True) or hidden[-1:] == [True]:
            raise unreadable("face_down")
        face_down.append(sum(hidden))
    up = [read_card(card) for card in fields.read_list("foundations", data.get("foundations", []))]
    position = from_dict(
        {
            "game": "klondike",
            "columns": columns,
            "face_down": face_down,
            "stock": fields.read_cards("stock", data.get("stock", []))[::-1],
            "waste": data.get("waste", []),
            "foundations": {suit: sum(card[1] == suit for card in up) for suit in SUITS},
        }
    )
    return FoundBoard(position, named("solvitaire_deal"))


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
    assert isinstance(position, KlondikePosition)
    target = replace(
        position,
        columns=tuple(columns),
        face_down=picture.face_down,
        foundations=picture.foundations,
        stock=picture.stock,
        waste=picture.waste,
    )
    return moves_to(target, position, any_stock=True)
