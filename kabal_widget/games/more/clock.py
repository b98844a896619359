"""Clock: each card goes to the hour of its rank, where the next is turned. There is no choice."""

from typing import Self

from kabal_widget.core.cards import RANK, RANKS, Cards
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import FOUNDATION, Move, move_of
from kabal_widget.core.piles import Pile, Place
from kabal_widget.core.solitaire import Solitaire

#: Where each hour lies from the middle, in card places. The kings' pile is the thirteenth.
_HOURS = (
    *((1.6, -1.45), (3.1, -1.02), (3.7, 0), (3.1, 1.02), (1.6, 1.45), (0, 1.6)),
    *((-1.6, 1.45), (-3.1, 1.02), (-3.7, 0), (-3.1, -1.02), (-1.6, -1.45), (0, -1.6), (0, 0)),
)
_MIDDLE_X, _MIDDLE_Y = 3.7, 1.6
#: How far a face-down pile lies to the right of the cards that have come home under it.
_OVERLAP = 0.4
FACE_DOWN = tuple(f"r{hour}" for hour in range(1, len(_HOURS) + 1))


def _places(hour: int, x: float, y: float) -> tuple[Place, Place]:
    key = "clock.middle" if hour == len(_HOURS) else "clock.hour"
    x, y = round(_MIDDLE_X + x, 2), round(_MIDDLE_Y + y, 2)
    home, pile = (Phrase(f"{key}.{name}", hour=hour) for name in ("home", "pile"))
    return (
        Place(f"f{hour}", "foundation", x, y, home, sign=RANKS[hour - 1]),
        Place(f"r{hour}", "reserve", x + _OVERLAP, y, pile, outlined=False),
    )


class Clock(Solitaire):
    game = "clock"
    names = Phrase("clock.name")
    description = tuple(Phrase(f"clock.rules.{name}") for name in ("table", "play", "end"))
    places = tuple(each for hour, at in enumerate(_HOURS, 1) for each in _places(hour, *at))

    @classmethod
    def lay_out(cls, cards: Cards) -> Self:
        """Four times round the clock, from one o'clock and with the middle last."""
        piles = {pile: cards[at :: len(_HOURS)] for at, pile in enumerate(FACE_DOWN)}
        return cls.of(piles, dict.fromkeys(piles, 4))._turned(FACE_DOWN[-1])

    def _turned(self, pile: str) -> Self:
        return self.changed({}, {pile: len(self[pile]) - 1})

    def legal_moves(self, *, single: bool = False) -> list[Move]:
        piles = zip(self.contents[1::2], self.covered[1::2], strict=True)
        return [move_of(card, FOUNDATION) for cards, hidden in piles for card in cards[hidden:]]

    def pile_for(self, move: Move) -> str:
        return f"f{RANK[str(move.card)]}"

    def dropped(self, card: str, pile: Pile) -> Move:
        """Either pile of an hour stands for that hour."""
        if int(pile.id[1:]) != RANK[card]:
            home = self.piles()[2 * RANK[card] - 2]
            raise IllegalMove(Phrase("clock.other_hour", card=card, pile=home.name))
        return move_of(card, FOUNDATION)

    def play(self, move: Move) -> Self:
        card = str(move.card)
        return self.moved(self.lift(card)[0], self.pile_for(move))._turned(f"r{RANK[card]}")

    @property
    def is_won(self) -> bool:
        return not any(self.contents[1::2])
