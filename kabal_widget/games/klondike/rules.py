"""The rules of Klondike."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from kabal_widget.core import fields
from kabal_widget.core.cards import RANK, SUIT, SUITS, Card, Cards, card_of, run_length
from kabal_widget.core.deals import LAST_PYSOL_DEAL, check_deal, pysol_shuffle
from kabal_widget.core.errors import FormatError, refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import DRAW, FOUNDATION, STOCK, WASTE, Move
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Lifted
from kabal_widget.core.tableau import Tableau

LAST_DEAL = LAST_PYSOL_DEAL
TURNS = (1, 2, 3)
REDEALS = ("same", "reversed")
COLUMN_COUNT = 7
_KEYS = ("game", "turn", "redeal", "columns", "face_down", "stock", "waste", "foundations")


@dataclass(frozen=True, repr=False)
class KlondikePosition(Tableau):
    stock: Cards = ()
    waste: Cards = ()
    #: How many cards a draw turns.
    turn: int = 1
    #: Whether a new pass draws the cards in the `same` order as the last, or `reversed`.
    redeal: str = "same"

    game: ClassVar[str] = "klondike"
    keeps_score: ClassVar[bool] = True
    cards_come_down: ClassVar[bool] = True

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        fields.check_keys(data, _KEYS)
        columns = fields.read_columns(data.get("columns"), COLUMN_COUNT)
        face_down = fields.read_face_down(data, columns)
        for number, (column, hidden) in enumerate(zip(columns, face_down, strict=True), 1):
            if hidden + run_length(column[hidden:]) < len(column):
                cards = " ".join(column[hidden:])
                raise FormatError(Phrase("klondike.not_a_run", number=number, cards=cards))
        return cls(
            columns,
            face_down,
            fields.read_foundations(data.get("foundations", {})),
            fields.read_cards("stock", data.get("stock", [])),
            fields.read_cards("waste", data.get("waste", [])),
            fields.read_choice("turn", data.get("turn", 1), TURNS),
            fields.read_choice("redeal", data.get("redeal", "same"), REDEALS),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            **self.options,
            "columns": [list(column) for column in self.columns],
            "face_down": list(self.face_down),
            "stock": list(self.stock),
            "waste": list(self.waste),
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
        }

    @property
    def options(self) -> dict[str, Any]:
        return {"turn": self.turn, "redeal": self.redeal}

    @property
    def key(self) -> Hashable:
        return super().key, self.stock, self.waste, self.turn, self.redeal

    def piles(self) -> tuple[Pile, ...]:
        return (
            Pile(STOCK, "stock", Phrase("piles.stock"), 0, 0, self.stock[::-1], len(self.stock)),
            Pile(WASTE, "waste", Phrase("piles.waste"), 1, 0, self.waste, fanned=self.turn),
            *self._foundation_piles(),
            *self._column_piles(),
        )

    # The stock and the waste.

    @property
    def can_draw(self) -> bool:
        return bool(self.stock or self.waste)

    def legal_moves(self, *, single: bool = False) -> list[Move]:
        return super().legal_moves(single=single) + [DRAW] * self.can_draw

    def _movable(self) -> list[Lifted]:
        movable = super()._movable()
        if self.waste:
            movable.append((WASTE, self.waste[-1:]))
        for suit, height in enumerate(self.foundations):
            if height:
                movable.append((FOUNDATION, (card_of(height, suit),)))
        return movable

    def lift(self, card: Card) -> Lifted:
        if card not in self.waste:
            return super().lift(card)
        if card != self.waste[-1]:
            raise refusal("under_waste", card=card, cover=self.waste[-1])
        return WASTE, (card,)

    def _taken(self, source: str, cards: Cards) -> dict[str, Any]:
        return {"waste": self.waste[:-1]} if source == WASTE else super()._taken(source, cards)

    def _after(self, move: Move) -> Self:
        if move.card:
            return super()._after(move)
        stock, waste = self.stock, self.waste
        if not stock:
            if not waste:
                raise refusal("nothing_to_draw")
            stock, waste = waste if self.redeal == "same" else waste[::-1], ()
        return self._with(stock=stock[self.turn :], waste=waste + stock[: self.turn])

    def rules_for(self, move: Move) -> list[Phrase]:
        if move.card:
            return super().rules_for(move)
        return [Phrase("explanation.draw" if self.stock else "explanation.new_pass")]

    # The score, and automatic moves.

    def points(self, move: Move) -> int:
        if move.card is None:
            return -20 if self.turn == 3 and not self.stock else 0
        source, _ = self.lift(move.card)
        turned = sum(self.face_down) - sum(self.after(move).face_down)
        return 10 * (move.to == FOUNDATION) + 5 * (source == WASTE) + 5 * turned

    def is_safe_to_send_up(self, card: Card) -> bool:
        # Cards come down again here, so the lower cards of the card's own colour count too
        # (Blake and Gent, JAIR 85, appendix B).
        same_colour = self.foundations[len(SUITS) - 1 - SUIT[card]]
        return RANK[card] <= 2 or (
            super().is_safe_to_send_up(card) and RANK[card] <= same_colour + 3
        )

    def cards_to_send_up(self) -> Iterator[Card]:
        yield from super().cards_to_send_up()
        # In Turn 2 and 3, taking a waste card changes which cards the next pass shows.
        if self.turn == 1:
            yield from filter(self.fits_foundation, self.waste[-1:])


def deal(number: int, *, turn: int = 1, redeal: str = "same") -> KlondikePosition:
    """The deal that PySolFC gives this number."""
    cards = iter(pysol_shuffle(check_deal(number, LAST_DEAL)))
    columns: list[list[Card]] = [[] for _ in range(COLUMN_COUNT)]
    # The face-down rows, then the face-up one, each from right to left.
    for first in (*range(1, COLUMN_COUNT), 0):
        for column in reversed(columns[first:]):
            column.append(next(cards))
    return KlondikePosition(
        tuple(map(tuple, columns)),
        tuple(range(COLUMN_COUNT)),
        (0, 0, 0, 0),
        tuple(cards),
        (),
        fields.read_choice("turn", turn, TURNS),
        fields.read_choice("redeal", redeal, REDEALS),
    )
