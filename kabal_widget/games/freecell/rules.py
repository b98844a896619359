"""The rules of FreeCell."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from kabal_widget.core import fields
from kabal_widget.core import moves as places
from kabal_widget.core.cards import CHILDREN, RANK, SUITS, Card, Cards, read_card
from kabal_widget.core.deals import check_deal, microsoft_shuffle
from kabal_widget.core.errors import IllegalMove, refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import ANY_CELL, CELLS, Move, MoveLike, move_of
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Lifted
from kabal_widget.core.tableau import Tableau, with_item

COLUMNS = places.COLUMNS[:8]
LAST_DEAL = 2**33 - 1
COLUMN_COUNT = 8
ALL_FACE_UP = (0,) * COLUMN_COUNT


@dataclass(frozen=True, repr=False)
class FreeCellPosition(Tableau):
    cells: tuple[Card | None, ...] = (None,) * len(CELLS)

    game: ClassVar[str] = "freecell"

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        fields.check_keys(data, ("game", "columns", "cells", "foundations"))
        columns = fields.read_columns(data.get("columns"), COLUMN_COUNT)
        listed = fields.read_list("cells", data.get("cells", [None] * len(CELLS)), len(CELLS))
        cells = tuple(None if card is None else read_card(card) for card in listed)
        foundations = fields.read_foundations(data.get("foundations", {}))
        return cls(columns, ALL_FACE_UP, foundations, cells)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "columns": [list(column) for column in self.columns],
            "cells": list(self.cells),
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
        }

    @property
    def key(self) -> Hashable:
        return tuple(sorted(self.columns)), frozenset(self.cells), self.foundations

    def piles(self) -> tuple[Pile, ...]:
        cells = (
            Pile(
                CELLS[x], "cell", Phrase("piles.cell", number=x + 1), x, 0, (card,) if card else ()
            )
            for x, card in enumerate(self.cells)
        )
        return (*cells, *self._foundation_piles(), *self._column_piles())

    @property
    def figures(self) -> dict[str, int]:
        return {} if self.is_won else {"run_limit": self.run_limit()}

    @property
    def gauge(self) -> tuple[Phrase, int]:
        return Phrase("freecell.gauge"), self.cells.count(None)

    def is_safe_to_send_up(self, card: Card) -> bool:
        """Microsoft's rule: an ace never needs a two to lie on."""
        return RANK[card] <= 2 or super().is_safe_to_send_up(card)

    # The cells.

    @property
    def _spare_place(self) -> str | None:
        return CELLS[self.cells.index(None)] if None in self.cells else None

    def cards_to_send_up(self) -> Iterator[Card]:
        yield from super().cards_to_send_up()
        yield from (card for card in self.cells if card and self.fits_foundation(card))

    def _movable(self) -> Iterator[Lifted]:
        yield from super()._movable()
        yield from ((place, (card,)) for place, card in zip(CELLS, self.cells, strict=True) if card)

    def lift(self, card: Card) -> Lifted:
        if card in self.cells:
            return CELLS[self.cells.index(card)], (card,)
        return super().lift(card)

    def _checked_place(self, source: str, cards: Cards, to: str) -> str:
        if to == ANY_CELL:
            if self._spare_place is None:
                raise refusal("cells_full")
            to = self._spare_place
        if to not in CELLS or to == source:
            return super()._checked_place(source, cards, to)
        if occupant := self.cells[CELLS.index(to)]:
            raise refusal("cell_taken", card=occupant)
        if len(cards) > 1:
            raise refusal("cell_holds_one", card=cards[0], cover=cards[-1])
        return to

    def _taken(self, source: str, cards: Cards) -> dict[str, Any]:
        if source in CELLS:
            return {"cells": with_item(self.cells, CELLS.index(source), None)}
        return super()._taken(source, cards)

    def _put(self, cards: Cards, to: str, taken: dict[str, Any]) -> dict[str, Any]:
        if to in CELLS:
            return {"cells": with_item(taken.get("cells", self.cells), CELLS.index(to), cards[0])}
        return super()._put(cards, to, taken)

    def rules_for(self, move: Move) -> list[Phrase]:
        return [Phrase("freecell.cell_takes")] if move.to in CELLS else super().rules_for(move)

    # Runs, which move only if there is room to move them card by card.

    def _fills_gap(self, cards: Cards) -> bool:
        return len(cards) == 1 or len(cards) <= self.run_limit(to_empty_column=True)

    def _check_column(self, cards: Cards, index: int) -> None:
        super()._check_column(cards, index)
        is_gap = not self.columns[index]
        if len(cards) > 1 and len(cards) > self.run_limit(to_empty_column=is_gap):
            raise self._run_too_long(to_empty_column=is_gap)

    def tap(self, card: Card) -> Move:
        _, cards = self.lift(card)
        if len(cards) > 1 and all(move.card != card for move in self.legal_moves()):
            for index, column in enumerate(self.columns):
                if not column or card in CHILDREN[column[-1]]:
                    self._check_column(cards, index)  # it fits, so its length is the reason
        return super().tap(card)

    def _run_too_long(self, *, to_empty_column: bool) -> IllegalMove:
        gaps = self.columns.count(()) - to_empty_column
        return refusal(
            "run_too_long",
            count=self.run_limit(to_empty_column=to_empty_column),
            cells=_counted("free_cells", self.cells.count(None)),
            columns=_counted("other_gaps" if to_empty_column else "gaps", gaps),
        )

    def run_limit(self, *, to_empty_column: bool = False) -> int:
        spare_columns = max(0, self.columns.count(()) - to_empty_column)
        return (1 + self.cells.count(None)) << spare_columns

    def unfold(self, move: MoveLike) -> list[Move]:
        move = self.resolve(move)
        assert move.card is not None  # FreeCell has no draw
        assert move.to is not None
        cells = [place for place, card in zip(CELLS, self.cells, strict=True) if card is None]
        gaps = [place for place, column in zip(COLUMNS, self.columns, strict=True) if not column]
        gaps = [place for place in gaps if place != move.to]
        return list(_single_moves(self.lift(move.card)[1], move.to, cells, gaps))


def _counted(name: str, count: int) -> Phrase:
    return Phrase(f"refusals.{name}" if count else f"refusals.{name}.none", count=count)


def _single_moves(run: Cards, to: str, cells: list[str], gaps: list[str]) -> Iterator[Move]:
    """Carry a run through the free cells; if they are too few, park its top in a gap."""
    if len(run) <= len(cells) + 1:
        yield from map(move_of, reversed(run[1:]), cells)
        yield from (move_of(card, to) for card in run)
        return
    parking, *other_gaps = gaps
    most = (len(cells) + 1) << len(other_gaps)
    parked = min(most, len(run) - len(cells) - 1)
    yield from _single_moves(run[-parked:], parking, cells, other_gaps)
    yield from _single_moves(run[:-parked], to, cells, other_gaps)
    yield from _single_moves(run[-parked:], to, cells, other_gaps)


def deal(number: int) -> FreeCellPosition:
    """The deal that Microsoft FreeCell gives this number."""
    cards = microsoft_shuffle(check_deal(number, LAST_DEAL))
    columns = tuple(tuple(cards[index::COLUMN_COUNT]) for index in range(COLUMN_COUNT))
    return FreeCellPosition(columns, ALL_FACE_UP, (0, 0, 0, 0))
