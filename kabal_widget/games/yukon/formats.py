"""A Yukon board with a line for each column, as PySolFC's tools write it."""

import re

from kabal_widget.core.position import Position
from kabal_widget.games.yukon import rules
from kabal_widget.readers import boards, typed_board, writing
from kabal_widget.readers.formats import Formats, FoundBoard, named
from kabal_widget.readers.lines import Lines

_TITLE = re.compile(r"\W*(?:(?:game|spill)\W+)?yukon\b", re.IGNORECASE)


def _read(lines: Lines) -> FoundBoard | None:
    """Other games are typed in the same way, so it takes a title, or the shape of a deal."""
    typed, sample = typed_board.piles_in(lines), rules.deal(1)
    if typed is None or typed.headed.keys() - {"foundations"}:
        return None
    is_deal = [len(each.cards) for each in typed.columns.values()] == [*map(len, sample.columns)]
    if not (is_deal or any(_TITLE.match(line.text) for line in lines)):
        return None
    columns = typed_board.with_gaps(typed, len(sample.columns))
    piles = {"columns": [c.cards for c in columns], "face_down": [c.face_down for c in columns]}
    position = boards.position_like(sample, typed.own, typed.foundations, **piles)
    return FoundBoard(position, named("yukon"))


def _write(position: Position) -> str:
    return "Yukon\n" + writing.typed_text(position, {})


FORMATS = Formats(boards=[_read], write=_write)
