"""TriPeaks, as Microsoft has it: clear three peaks onto one pile, a rank up or down at a time."""

from collections.abc import Hashable
from typing import Self

from kabal_widget.core.cards import RANK, Card, Cards
from kabal_widget.core.errors import refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import DRAW, FOUNDATION, STOCK, Move, MoveLike, as_move, move_of
from kabal_widget.core.piles import Place
from kabal_widget.core.position import Lifted
from kabal_widget.core.solitaire import Solitaire

#: For each row from the top, where its cards lie, in half card places from the left.
ROWS = ((3, 9, 15), (2, 4, 8, 10, 14, 16), range(1, 18, 2), range(0, 19, 2))
_SPOTS = [(row, x) for row, places in enumerate(ROWS) for x in places]
SLOTS = {spot: f"p{number}" for number, spot in enumerate(_SPOTS, 1)}
_COVERS = {
    slot: [SLOTS[spot] for spot in ((row + 1, x - 1), (row + 1, x + 1)) if spot in SLOTS]
    for (row, x), slot in SLOTS.items()
}


def _slot_place(row: int, x: int) -> Place:
    name = Phrase("tripeaks.slot", row=row + 1, place=ROWS[row].index(x) + 1)
    return Place(SLOTS[row, x], "slot", x / 2, row / 2, name, outlined=False)


class TriPeaks(Solitaire):
    game = "tripeaks"
    names = "TriPeaks"
    description = tuple(Phrase(f"tripeaks.rules.{name}") for name in ("goal", "free", "stock"))
    places = (
        Place(STOCK, "stock", 3.75, 2.7),
        Place(FOUNDATION, "foundation", 5.25, 2.7),
        *(_slot_place(*spot) for spot in SLOTS),
    )

    @classmethod
    def lay_out(cls, cards: Cards) -> Self:
        """The rows from the top, the card that starts the pile, and the stock."""
        piles = {slot: (card,) for slot, card in zip(_COVERS, cards, strict=False)}
        first, *stock = cards[len(SLOTS) :]
        hidden = {slot: 1 for slot in _COVERS if _COVERS[slot]} | {STOCK: len(stock)}
        return cls.of({**piles, FOUNDATION: (first,), STOCK: tuple(stock[::-1])}, hidden)

    def _free_cards(self) -> list[Card]:
        slots = zip(self.contents[2:], self.covered[2:], strict=True)
        return [cards[0] for cards, is_hidden in slots if cards and not is_hidden]

    def _fits(self, card: Card) -> bool:
        return all(abs(RANK[card] - RANK[top]) in (1, 12) for top in self[FOUNDATION][-1:])

    def legal_moves(self, *, single: bool = False) -> list[Move]:
        moves = [move_of(card, FOUNDATION) for card in self._free_cards() if self._fits(card)]
        return moves + [DRAW] * bool(self[STOCK])

    def lift(self, card: str) -> Lifted:
        if card in self._free_cards():  # quicker than a look at every pile
            return self.places[self.contents.index((card,))].id, (card,)
        return super().lift(card)

    def resolve(self, move: MoveLike) -> Move:
        move = as_move(move)
        if (
            move.card
            and move.to == FOUNDATION
            and self.lift(move.card)
            and not self._fits(move.card)
        ):
            raise refusal("needs_neighbour", card=move.card, top=self[FOUNDATION][-1])
        return super().resolve(move)

    def play(self, move: Move) -> Self:
        source = self.lift(move.card)[0] if move.card else STOCK
        after = self.moved(source, FOUNDATION)
        under = (slot for slot, covers in _COVERS.items() if source in covers)
        turned = {slot: 0 for slot in under if not any(after[each] for each in _COVERS[slot])}
        return after.changed({}, turned)

    @property
    def is_won(self) -> bool:
        return not any(self.contents[2:])

    @property
    def key(self) -> Hashable:
        """Of the pile, only the top card's rank makes a difference."""
        return self.contents[2:], self[STOCK], "".join(self[FOUNDATION][-1:])[:1]

    def estimate(self) -> int:
        """Each card that is left in the stock is another chance to go on."""
        return 6 * sum(map(len, self.contents[2:])) - 5 * len(self[STOCK])
