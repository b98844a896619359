"""How a position lies on the table. Boards, pictures and text boards draw from this alone."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kabal_widget.core.cards import Card, Cards, find_card, read_card
from kabal_widget.core.errors import refusal
from kabal_widget.core.language import Phrase


class Pile(NamedTuple):
    #: As moves and lessons name it: `t1`, `c1`, `stock`, `waste`, `fH`.
    id: str
    #: A slot holds a card of the deal, and is gone with it.
    kind: Literal["column", "cell", "foundation", "stock", "waste", "slot"]
    name: Phrase
    #: Counted in card places from the top left. Where piles overlap, the later lies on top.
    x: float
    y: float
    #: From the buried card to the top one.
    cards: Cards
    face_down: int = 0
    #: How many of the top cards are spread to the right. A column spreads all its cards down.
    fanned: int = 1
    #: Whether its place is drawn while it is empty.
    outlined: bool = True
    #: A column of so many cards must stay readable, if that takes a taller table than is usual.
    room: int = 0

    @property
    def the_name(self) -> Phrase:
        """Its name as it stands in a sentence: "the stock". A game's own names fit as they are."""
        return Phrase(self.name.key.replace("piles.", "piles.the."), **self.name.arguments)

    @property
    def face_up(self) -> Cards:
        return self.cards[self.face_down :]


def twin_name(pile: Pile, depth: int) -> str:
    """One of several equal cards: "t5:7S", with a prime for each equal card above it."""
    card = pile.cards[depth]
    return f"{pile.id}:{card}" + "'" * pile.cards[depth + 1 :].count(card)


def card_named(name: str) -> Card:
    return name.rpartition(":")[2].rstrip("'")


def places_of(piles: Sequence[Pile], name: str) -> list[tuple[Pile, int]]:
    """Each pile and depth at which a card, or a `twin_name`, lies face up."""
    card = card_named(name)
    return [
        (pile, depth)
        for pile in piles
        for depth in range(pile.face_down, len(pile.cards))
        if pile.cards[depth] == card and name in (card, twin_name(pile, depth))
    ]


def find_card_name(word: str) -> str | None:
    """A card or a `twin_name`, as it is written here."""
    pile, colon, rest = word.strip().rpartition(":")
    card = find_card(rest.rstrip("'"))
    if " " in pile:  # a whole move
        return None
    return card and pile.lower() + colon + card + "'" * rest.count("'")


def read_card_name(text: str) -> str:
    return find_card_name(text) or read_card(text)


def find_name(piles: Sequence[Pile], word: str) -> str | None:
    """The card or the pile's id that a user means. Raises for a card that isn't face up."""
    if name := find_card_name(word):
        holders = list(dict.fromkeys(pile.id for pile, _ in places_of(piles, name)))
        if not holders:
            raise refusal("not_in_sight", card=card_named(name))
        if holders[1:]:
            raise refusal("which", card=name, choices=", ".join(f"{at}:{name}" for at in holders))
        return name
    return next((pile.id for pile in piles if pile.id.lower() == word.lower()), None)
