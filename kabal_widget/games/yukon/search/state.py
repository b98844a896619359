"""What the search keeps of a position. docs/study/yukon-search.md has the proofs.

A card is *up*, *built* (on a face-up parent, or a king at the bottom of a column) or *loose*. Every
move ends in one of the first two, so a loose card still lies on what it lay on at the start.

A *shift* takes a built card from one parent to the other, and can be taken back. A state stands for
all the positions that shifts lead between. So it says which parent a card lies on only if its twin
is built too, since then neither can shift.
"""

from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kabal_widget.core.cards import CHILDREN, DECK, RANK, RANKS
from kabal_widget.core.position import Position
from kabal_widget.games.yukon.rules import COLUMN_COUNT
from kabal_widget.games.yukon.search.masks import (
    ALL,
    CARDS,
    KINGS,
    NUMBER,
    both,
    either,
    mask_of,
    twins,
)
from kabal_widget.solver import bits
from kabal_widget.solver.jit import inner

_SPREAD = 0x2545F4914F6CDD1D


class State(NamedTuple):
    up: int
    loose: int
    #: The built twins that lie on their crossed parents.
    crossed: int
    #: The cards that a loose card lies on. It follows from `loose`.
    covered: int


Start: TypeAlias = Any
#: What no move changes. At the start, some cards were `hidden` and some at the `bottom` of a
#: column, and each had a card `below` it and one `above` it (as sets, which may be empty). The
#: `free` cards are those of an easier game, which are set aside instead of built. The search ends
#: when no card of the `goal` is loose.
START = np.dtype(
    [(name, np.int64) for name in ("hidden", "bottom", "free", "goal")]
    + [(name, np.int64, CARDS) for name in ("below", "above")]
)


def encode(position: Position, free: int = 0, goal: int = ALL) -> tuple[Start, State]:
    below, above = [0] * CARDS, [0] * CARDS
    hidden = bottom = loose = crossed = covered = 0
    for column, face_down in zip(position.columns, position.face_down, strict=True):
        hidden |= mask_of(column[:face_down])
        bottom |= mask_of(column[:1])
        loose |= mask_of(card for card in column[:1] if RANK[card] < len(RANKS))
        for depth, (under, card) in enumerate(pairwise(column)):
            lower, upper = NUMBER[under], NUMBER[card]
            below[upper], above[lower] = 1 << lower, 1 << upper
            if depth < face_down or card not in CHILDREN[under]:
                loose, covered = loose | 1 << upper, covered | 1 << lower
            elif (lower ^ upper) & 2:
                crossed |= 1 << upper
    up = mask_of(
        card for suit, height in enumerate(position.foundations) for card in DECK[suit::4][:height]
    )
    start = np.array([(hidden, bottom, free, goal, below, above)], START)[0]
    return start, State(up, loose, crossed & twins(crossed) & ~free, covered)


@inner
def key_of(state: State) -> tuple[int, int]:
    """Two words that tell the state exactly. A crossed card is neither up nor loose."""
    check = state.up | state.crossed | 1 << CARDS
    return (state.loose | state.crossed) ^ check * _SPREAD, check


@inner
def built_in(start: Start, state: State) -> int:
    cards: int = ALL & ~(state.up | state.loose | start.free)
    return cards


@inner
def hosts_in(state: State) -> int:
    """The cards that are on top of a column, or have a built card on them."""
    return ALL & ~state.up & ~state.covered


@inner
def footings(start: Start, loose: int, built: int) -> int:
    """The cards at the bottom of the columns."""
    cards: int = loose & start.bottom | built & KINGS
    return cards


@inner
def with_room(start: Start, loose: int, built: int, hosts: int) -> int:
    """The cards that have a parent, or an empty column, that their twin can do without."""
    has_gap = bits.count(footings(start, loose, built)) < COLUMN_COUNT
    return both(hosts) >> 4 | either(hosts) >> 4 & ~twins(built) | (KINGS if has_gap else 0)


@inner
def clearable(built: int, hosts: int) -> int:
    """The hosts that have no child built, or one that their twin has room for."""
    return hosts & ~(both(built) << 4) & (twins(hosts) | ~(either(built) << 4))


@inner
def carried(start: Start, loose: int, card: int) -> int:
    """The loose cards that lie on a card, one upon the other."""
    cards, above = 0, start.above[card]
    while above & loose:
        cards |= above
        above = start.above[bits.lowest(above)]
    return cards
