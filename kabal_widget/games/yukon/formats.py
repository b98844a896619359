"""A Yukon board with a line for each column, as PySolFC's tools write it."""

from kabal_widget.core.position import Position
from kabal_widget.games.yukon import rules
from kabal_widget.readers import boards, typed_board, writing
from kabal_widget.readers.formats import Formats, FoundBoard, Typed, TypedBoard, named


def _is_a_deal(typed: TypedBoard) -> bool:
    sizes = [len(each.cards) for each in typed.columns.values()]
    return sizes == [*map(len, rules.deal(1).columns)]


def _read(typed: TypedBoard) -> FoundBoard | None:
    """Other games are typed in the same way, so it takes a title, or the shape of a deal."""
    if typed.headed.keys() - {"foundations"} or not (typed.game == "yukon" or _is_a_deal(typed)):
        return None
    columns = typed_board.with_gaps(typed, rules.COLUMN_COUNT)
    piles = {"columns": [c.cards for c in columns], "face_down": [c.face_down for c in columns]}
    position = boards.position_like(rules.deal(1), typed.own, typed.foundations, **piles)
    return FoundBoard(position, named("yukon"))


def _write(position: Position) -> str:
    return "Yukon\n" + writing.typed_text(position, {})


_KPAT = {f"store{index}": "column" for index in range(rules.COLUMN_COUNT)}
FORMATS = Formats([Typed("yukon", _read)], kpat=_KPAT, write=_write)
