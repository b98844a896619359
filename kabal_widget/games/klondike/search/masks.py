"""Sets of cards as bit masks.

A card is bit 4 × (rank − 1) + suit, with the suits in the order C, S, D, H. So twins, the two
cards of one rank and colour, are neighbours, and the next card of a suit is four bits up.
"""

from collections.abc import Iterable

from kabal_widget.core.cards import RANKS, Card
from kabal_widget.solver.bits import count
from kabal_widget.solver.jit import inner

CARDS: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in "CSDH")
NUMBER = {card: number for number, card in enumerate(CARDS)}

ALL = (1 << 52) - 1
ACES = 0xF
KINGS = ACES << 48
CLUBS = ALL // 0xF
_BLACK = CLUBS * 0b0011
_FIRST_TWINS = CLUBS * 0b0101


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in cards)


def numbers_in(cards: int) -> list[int]:
    return [number for number in range(52) if cards >> number & 1]


@inner
def twins(cards: int) -> int:
    return (cards & _FIRST_TWINS) << 1 | cards >> 1 & _FIRST_TWINS


@inner
def with_twins(cards: int) -> int:
    return cards | twins(cards)


@inner
def pairs(cards: int) -> int:
    """The cards whose twin is also in the set."""
    return cards & twins(cards)


@inner
def other_colour(cards: int) -> int:
    return (cards & _BLACK) << 2 | cards >> 2 & _BLACK


@inner
def parents(cards: int) -> int:
    """The cards that any of these may be built on."""
    return other_colour(with_twins(cards)) << 4 & ALL


@inner
def children(cards: int) -> int:
    """The cards that may be built on any of these."""
    return other_colour(with_twins(cards)) >> 4


@inner
def whole_suits(cards: int) -> int:
    for shift in (32, 16, 8, 4):
        cards |= cards >> shift
    return (cards & ACES) * CLUBS


@inner
def next_up(up: int) -> int:
    """The cards that the foundations take next."""
    return (up << 4 | ACES) & ~up & ALL


@inner
def foundation_tops(up: int) -> int:
    return up & ~(up >> 4)


@inner
def safe(up: int) -> int:
    """The cards that no column can need (Blake and Gent, JAIR 85, appendix B).

    They rank at most two above both foundations of the other colour, and three above their twin's.
    """
    within_two = (up << 8 | 0xFF) & ALL
    within_three = (within_two << 4 | ACES) & ALL
    return other_colour(pairs(within_two)) & twins(within_three)


@inner
def heights(up: int) -> int:
    """The four foundations in 16 bits."""
    packed = 0
    for suit in range(4):
        packed = packed << 4 | count(up & CLUBS << suit)
    return packed
