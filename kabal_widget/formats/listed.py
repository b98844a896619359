"""A solution that is a Python list: of moves, of their texts, or of positions."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from kabal_widget.engine.catalogue import from_dict
from kabal_widget.engine.errors import FormatError, IllegalMove
from kabal_widget.engine.game import MAX_MOVES
from kabal_widget.engine.moves import Move, as_move
from kabal_widget.engine.position import Position
from kabal_widget.formats import notations
from kabal_widget.formats.between import moves_to
from kabal_widget.formats.limits import check_length
from kabal_widget.formats.lines import TextLine
from kabal_widget.formats.parts import Dialect, Solution, Step
from kabal_widget.language import Phrase


def read_list(source: Iterable[object], start: Position) -> Solution:
    """A list that opens with a position starts there, unless that is one step on from `start`."""
    listed = list(islice(source, MAX_MOVES + 2))
    check_length(len(listed) - 1)
    try:
        items = [_read_item(item, number) for number, item in enumerate(listed, 1)]
    except FormatError as error:
        return _in_other_notation(listed, error)
    own_start = None
    if items and isinstance(items[0], Position) and not _follows(items[0], start):
        own_start, items = items[0], items[1:]
    steps = [
        Step(str(item), None, partial(notations.exactly, item))
        if isinstance(item, Move)
        else Step(str(item), None, partial(moves_to, item))
        for item in items
    ]
    return Solution([Dialect(None, None, steps)], own_start)


def _read_item(item: Any, number: int) -> Move | Position:
    try:
        match item:
            case Position():
                return item
            case Mapping():
                return from_dict(item)
            case [card, place] if place is not None:
                return Move(card, place)
        return as_move(item)
    except FormatError as error:
        raise FormatError(Phrase("errors.at_step", number=number, reason=error.phrase)) from None


def _follows(first: Position, start: Position) -> bool:
    try:
        return first.key != start.key and len(moves_to(first, start)[0]) == 1
    except IllegalMove:
        return False


def _in_other_notation(listed: list[object], error: FormatError) -> Solution:
    """Single words of another program's notation, as from `text.split()`."""
    words = [item for item in listed if isinstance(item, str) and item.replace("-", "").isalnum()]
    if len(words) == len(listed):
        with suppress(FormatError):
            return notations.read_moves([TextLine(*pair) for pair in enumerate(words, 1)])
    raise error
