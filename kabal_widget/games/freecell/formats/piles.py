"""The position that a FreeCell board's piles make."""

from collections.abc import Sequence

from kabal_widget.core.cards import Card, Cards
from kabal_widget.core.moves import CELLS
from kabal_widget.core.position import Position
from kabal_widget.games.freecell.rules import ALL_FACE_UP, COLUMN_COUNT, FreeCellPosition
from kabal_widget.readers import boards
from kabal_widget.readers.lines import Lines, unreadable


def position_of(
    columns: Sequence[Cards], cells: Sequence[Card | None], up: tuple[int, ...], lines: Lines
) -> Position:
    # Built directly, since a trace has tens of thousands.
    boards.check_deck([*columns, cells], up, lines)
    boards.check_column_count(len(columns), COLUMN_COUNT, lines)
    if len(cells) > len(CELLS):
        raise unreadable("cells", lines[0], count=len(cells))
    cells = (*cells, *[None] * (len(CELLS) - len(cells)))
    return FreeCellPosition(tuple(columns), ALL_FACE_UP, up, cells)
