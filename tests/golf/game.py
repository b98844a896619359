"""Golf: clear seven columns onto one pile, a rank up or down at a time."""

from dataclasses import dataclass
from pathlib import Path

from kabal_widget.core import fields
from kabal_widget.core.cards import RANK, Cards
from kabal_widget.core.deals import LAST_PYSOL_DEAL, check_deal, pysol_shuffle
from kabal_widget.core.errors import IllegalMove, refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import COLUMNS, DRAW, FOUNDATION, STOCK, Move
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Position
from kabal_widget.core.registry import Game


@dataclass(frozen=True, repr=False)
class GolfPosition(Position):
    columns: tuple[Cards, ...]
    stock: Cards
    waste: Cards

    game = "golf"

    @classmethod
    def read(cls, data):
        fields.check_keys(data, ("game", "columns", "stock", "waste"))
        piles = (fields.read_cards(name, data.get(name)) for name in ("stock", "waste"))
        return cls(fields.read_columns(data.get("columns"), 7), *piles)

    def to_dict(self):
        piles = {"stock": list(self.stock), "waste": list(self.waste)}
        return {"game": self.game, "columns": list(map(list, self.columns)), **piles}

    def piles(self):
        return (
            Pile(STOCK, "stock", Phrase("piles.stock"), 0, 0, self.stock[::-1], len(self.stock)),
            Pile(FOUNDATION, "foundation", Phrase("golf.pile"), 1, 0, self.waste),
            *(
                Pile(COLUMNS[x], "column", Phrase("golf.column", number=x + 1), x, 1, column)
                for x, column in enumerate(self.columns)
            ),
        )

    def _fits(self, card):
        return all(abs(RANK[card] - RANK[top]) == 1 for top in self.waste[-1:])

    def legal_moves(self, *, single=False):
        tops = (column[-1] for column in self.columns if column)
        return [Move(card, FOUNDATION) for card in tops if self._fits(card)] + [
            DRAW
        ] * self.can_draw

    def _after(self, move):
        if move.card is None:
            if not self.stock:
                raise refusal("nothing_to_draw")
            return self._with(stock=self.stock[1:], waste=self.waste + self.stock[:1])
        self.lift(move.card)
        if move.to != FOUNDATION or not self._fits(move.card):
            raise IllegalMove(Phrase("golf.needs_neighbour", card=move.card))
        columns = tuple(each[:-1] if move.card in each else each for each in self.columns)
        return self._with(columns=columns, waste=(*self.waste, move.card))

    @property
    def is_won(self):
        return not any(self.columns)

    @property
    def key(self):
        return self.columns, self.stock, self.waste[-1:]


def deal(number):
    cards = tuple(pysol_shuffle(check_deal(number, LAST_PYSOL_DEAL)))
    return GolfPosition(tuple(cards[first:35:7] for first in range(7)), cards[36:], cards[35:36])


GAME = Game(
    position=GolfPosition,
    deal=deal,
    estimate=lambda position: 3 * sum(map(len, position.columns)),
    folder=Path(__file__).parent,
    modes={"golf": {}},
)
