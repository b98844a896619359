"""How a position lies on the table. Boards, pictures and text boards draw from this alone."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kabal_widget.core.cards import Cards, find_card
from kabal_widget.core.errors import refusal
from kabal_widget.core.language import Phrase


class Pile(NamedTuple):
    #: As moves and lessons name it: `t1`, `c1`, `stock`, `waste`, `fH`.
    id: str
    kind: Literal["column", "cell", "foundation", "stock", "waste"]
    name: Phrase
    #: Counted in card places from the top left. Where piles overlap, the later lies on top.
    x: float
    y: float
    #: From the buried card to the top one.
    cards: Cards
    face_down: int = 0
    #: How many of the top cards are spread to the right. A column spreads all its cards down.
    fanned: int = 1

    @property
    def face_up(self) -> Cards:
        return self.cards[self.face_down :]


def find_name(piles: Sequence[Pile], word: str) -> str | None:
    """The card or the pile's id that a user means. Raises for a card that isn't face up."""
    if card := find_card(word):
        if not any(card in pile.face_up for pile in piles):
            raise refusal("not_in_sight", card=card)
        return card
    return next((pile.id for pile in piles if pile.id.lower() == word.lower()), None)
