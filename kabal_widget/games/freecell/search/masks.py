"""A card is its index in `DECK`, 4 × (rank − 1) + suit, and a set of cards is a mask of bits."""

import numpy as np

from kabal_widget.core.cards import CHILDREN, DECK
from kabal_widget.solver.jit import inner

ALL = (1 << 52) - 1
ACES = 0xF
#: The lowest bit of each rank.
CLUBS = ALL // ACES
_BLACK, _RED = 0b1001, 0b0110

#: The cards that each card may be built on. Numbers past the deck stand for places, and have none.
PARENTS = np.zeros(64, np.int64)
for _parent, _card in enumerate(DECK):
    PARENTS[[DECK.index(child) for child in CHILDREN[_card]]] |= 1 << _parent


@inner
def next_up(up: int) -> int:
    """The card that each foundation is waiting for."""
    return (up << 4 | ACES) & ~up & ALL


@inner
def safe_to_send_up(up: int) -> int:
    """The cards that no win needs in a column, once they fit their foundation.

    Both other-colour cards two ranks lower are up, and both own-colour cards three ranks lower.
    """
    both_black, both_red = up & up >> 3 & CLUBS, up >> 1 & up >> 2 & CLUBS
    black = (both_red << 8 | 0x11) & (both_black << 12 | 0x111)
    red = (both_black << 8 | 0x11) & (both_red << 12 | 0x111)
    return black * _BLACK | red * _RED


@inner
def children_of(cards: int) -> int:
    """The cards that may be built on one of these."""
    black, red = (cards | cards >> 3) & CLUBS, (cards >> 1 | cards >> 2) & CLUBS
    return (black * _RED | red * _BLACK) >> 4


@inner
def lower_in_suit(card: int) -> int:
    return CLUBS << (card & 3) & ((1 << card) - 1)
