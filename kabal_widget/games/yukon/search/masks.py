"""Sets of cards as bits. A card's number is its index in `DECK`: four times its rank, and its suit.

*Twins* are the two cards of one rank and colour. A card has two *parents* to be built on, which
are twins. One is called straight and the other crossed, in such a way that twins have the same two
parents under opposite names.
"""

from collections.abc import Iterable

from kabal_widget.core.cards import DECK, Card
from kabal_widget.solver.jit import inner

CARDS = len(DECK)
NUMBER = {card: number for number, card in enumerate(DECK)}
ALL = (1 << CARDS) - 1
ACES = 0b1111
KINGS = ACES << CARDS - 4
#: The pairs of twins, from the aces up.
PAIRS = tuple(pair << rank for rank in range(0, CARDS, 4) for pair in (0b1001, 0b0110))
_EVEN = 0x5555555555555
_LOWER = 0x3333333333333


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in cards)


@inner
def straight(cards: int) -> int:
    """The cards of the same ranks in their straight parents' suits."""
    return (cards & _EVEN) << 1 | cards >> 1 & _EVEN


@inner
def across(cards: int) -> int:
    """The cards of the same ranks in their crossed parents' suits."""
    return (cards & _LOWER) << 2 | cards >> 2 & _LOWER


@inner
def twins(cards: int) -> int:
    return straight(across(cards))


@inner
def either(cards: int) -> int:
    """The other-colour pairs that rank as one of these cards. Shift it for parents or children."""
    return straight(cards) | across(cards)


@inner
def both(cards: int) -> int:
    """The other-colour pairs that rank as two of these cards."""
    return straight(cards) & across(cards)


@inner
def next_up(up: int) -> int:
    return (up << 4 | ACES) & ALL & ~up
