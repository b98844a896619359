"""The rules of Yukon: any face-up card moves, with all that lies on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from kabal_widget.core import fields
from kabal_widget.core.cards import SUITS, Card, Cards
from kabal_widget.core.deals import LAST_PYSOL_DEAL, check_deal, pysol_shuffle
from kabal_widget.core.piles import Pile
from kabal_widget.core.tableau import Tableau, foundation_piles

LAST_DEAL = LAST_PYSOL_DEAL
COLUMN_COUNT = 7
_READABLE_CARDS = 24


@dataclass(frozen=True, repr=False)
class YukonPosition(Tableau):
    game: ClassVar[str] = "yukon"

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        fields.check_keys(data, ("game", "columns", "face_down", "foundations"))
        columns = fields.read_columns(data.get("columns"), COLUMN_COUNT)
        foundations = fields.read_foundations(data.get("foundations", {}))
        return cls(columns, fields.read_face_down(data, columns), foundations)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "columns": [list(column) for column in self.columns],
            "face_down": list(self.face_down),
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
        }

    def piles(self) -> tuple[Pile, ...]:
        """Columns grow long here, so they get the whole height, with the foundations beside."""
        foundations = foundation_piles(self.foundations, COLUMN_COUNT, down=True)
        return (*self._column_piles(y=0, room=_READABLE_CARDS), *foundations)

    @staticmethod
    def _grip(face_up: Cards) -> int:
        return len(face_up)


def deal(number: int) -> YukonPosition:
    """The deal that PySolFC gives this number."""
    cards = iter(pysol_shuffle(check_deal(number, LAST_DEAL)))
    columns: list[list[Card]] = [[] for _ in range(COLUMN_COUNT)]
    # The first column of each row: six face down, four face up, and one across the table.
    for first in (*range(1, COLUMN_COUNT), 1, 1, 1, 1, 0):
        for column in columns[first:]:
            column.append(next(cards))
    return YukonPosition(tuple(map(tuple, columns)), tuple(range(COLUMN_COUNT)), (0, 0, 0, 0))
