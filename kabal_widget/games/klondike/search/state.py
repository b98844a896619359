"""Klondike as the kernels see it: a few sets of cards, and steps between such states.

Two things that the engine counts as moves are no steps here. A run can shift between twins at any
time, so a state doesn't say which twin a card lies on: it is enough that each pair of twins has
no more children than members in the columns. And draws are folded into the step that takes the
card. `lines` puts both back.
"""

from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kabal_widget.core.cards import RANK, SUIT
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.search import masks
from kabal_widget.games.klondike.search.masks import ALL, CARDS, KINGS, NUMBER, mask_of
from kabal_widget.solver.bits import count, lowest
from kabal_widget.solver.jit import Array, inner

#: A numpy record or array, which a kernel reads and changes in place.
Record: TypeAlias = Any


class State(NamedTuple):
    """Five sets of cards. All others are *built*: they lie on a parent, or are a column's king."""

    up: int
    hidden: int
    #: The lowest face-up card of each column, unless that is a king with nothing beneath.
    bases: int
    #: Stock and waste cards that can be taken in any order, as all can in Turn 1.
    reserve: int
    #: The other stock and waste cards. Their order is in the layout.
    deck: int
    #: How many deck cards are in the waste, plus BACKWARDS during a reversed pass. It is 0
    #: wherever drawing leads back to the same place, since all such places offer the same cards.
    cursor: int


STATE_SIZE = len(State._fields)

#: What stays the same throughout a search.
LAYOUT = np.dtype(
    [
        ("beneath", np.int64, 52),  # the face-down card right under each card, as a set
        ("buried", np.int64, 52),  # how many face-down cards are under each card
        ("earlier", np.int64, 52),  # the waste and stock cards that are drawn before each
        ("bottoms", np.int64),  # the cards with nothing beneath
        ("goal", np.int64),  # the search ends when none of these cards is unmoved
        ("turn", np.int64),
        ("stride", np.int64),  # every bit whose number is a multiple of the turn
        ("reverses", np.int64),
    ]
)

# A step is a card's number, plus PLACE if it goes to a column and not up, plus BACKWARDS if it is
# taken from the deck during a reversed pass.
CARD = 63
PLACE = 64
BACKWARDS = 128
STEP_BITS = 8
STEP = (1 << STEP_BITS) - 1
NO_STEP = -1

STRIDES = {turn: sum(1 << bit for bit in range(0, 53, turn)) for turn in (1, 2, 3)}


def runs_backwards(position: RulesPosition) -> int:
    """BACKWARDS or 0. Which way is forwards is settled by the cards, so draws can't change it."""
    cards = position.waste + position.stock
    has_direction = position.redeal == "reversed" and position.turn > 1
    return BACKWARDS if has_direction and cards[:1] > cards[-1:] else 0


def encode(position: RulesPosition, ordered: int = 52, goal: int = ALL) -> tuple[State, Record]:
    """A position's state and layout.

    Only the first `ordered` cards of waste and stock keep their order; the rest become a reserve.
    That makes an easier game, whose losses are real losses.
    """
    layout = np.zeros(1, LAYOUT)[0]
    beneath, buried, earlier = [0] * 52, [0] * 52, [0] * 52
    hidden = bases = bottoms = deck = 0
    for column, face_down in zip(position.columns, position.face_down, strict=True):
        if column and (face_down or RANK[column[0]] < 13):
            unmoved = [NUMBER[card] for card in column[: face_down + 1]]
            bottoms |= 1 << unmoved[0]
            bases |= 1 << unmoved[-1]
            for depth, (lower, upper) in enumerate(pairwise(unmoved), 1):
                beneath[upper], buried[upper] = 1 << lower, depth
                hidden |= 1 << lower

    cards = position.waste + position.stock
    ordered = min(ordered, len(cards)) if position.turn > 1 else 0
    backwards = runs_backwards(position)
    for card in cards[::-1] if backwards else cards:
        earlier[NUMBER[card]] = deck
        deck |= 1 << NUMBER[card]
    reserve = mask_of(cards[ordered:])
    drawn = len(position.waste)
    cursor = drawn | backwards if drawn % position.turn and drawn < ordered else 0

    layout["beneath"], layout["buried"], layout["earlier"] = beneath, buried, earlier
    layout["bottoms"], layout["reverses"] = bottoms, position.redeal == "reversed"
    layout["goal"], layout["turn"], layout["stride"] = goal, position.turn, STRIDES[position.turn]
    up = mask_of(card for card in CARDS if RANK[card] <= position.foundations[SUIT[card]])
    return State(up, hidden, bases, reserve, deck ^ reserve, cursor), layout


@inner
def load(row: Array) -> State:
    return State(row[0], row[1], row[2], row[3], row[4], row[5])


@inner
def store(row: Array, state: State) -> None:
    row[0], row[1], row[2], row[3], row[4], row[5] = state


@inner
def with_up(state: State, up: int) -> State:
    return State(up, state.hidden, state.bases, state.reserve, state.deck, state.cursor)


@inner
def with_cursor(state: State, cursor: int) -> State:
    return State(state.up, state.hidden, state.bases, state.reserve, state.deck, cursor)


@inner
def unmoved(state: State) -> int:
    return state.hidden | state.bases | state.reserve | state.deck


@inner
def built(state: State) -> int:
    return ALL & ~(state.up | unmoved(state))


@inner
def key(state: State) -> int:
    """A positive number that no other state of the same layout has.

    In each suit the lowest bit marks the foundation's height; those above it are unmoved cards.
    """
    cards = (state.up << 4 | masks.ACES) & ~state.up | unmoved(state) << 4
    return cards | (state.cursor & CARD | state.cursor >> 1 & 64) << 56


@inner
def uncovered(state: State) -> int:
    """The pairs of twins of which one is at the top of a column."""
    lying = built(state)
    face_up = lying | state.bases
    taken_once = masks.parents(lying)
    taken_twice = masks.parents(masks.pairs(lying))
    return masks.with_twins(face_up) & ~taken_once | masks.pairs(face_up) & ~taken_twice


@inner
def fitting(state: State) -> int:
    """The cards that some column would take."""
    has_gap = count(state.bases | built(state) & KINGS) < 7
    return masks.children(uncovered(state)) | (KINGS if has_gap else 0)


@inner
def rising(state: State) -> int:
    """The cards that can go up, taking for granted that a deck card can be drawn."""
    in_columns = (built(state) | state.bases) & uncovered(state)
    return masks.next_up(state.up) & (in_columns | state.reserve | state.deck)


@inner
def draw_order(state: State, layout: Record, card: int, direction: int) -> int:
    """How many deck cards are in the waste when this one is on top."""
    before = count(state.deck & layout.earlier[card])
    return count(state.deck) - before if direction else before + 1


@inner
def drawable(state: State, layout: Record, direction: int) -> int:
    """The deck cards that drawing brings to the top of the waste, in passes of a direction."""
    if direction and not layout.reverses:
        return 0
    stops = layout.stride | 1 << count(state.deck)
    if state.cursor & BACKWARDS == direction:
        stops |= layout.stride << (state.cursor & CARD)
    found, cards = 0, state.deck
    while cards:
        card = lowest(cards)
        found |= (stops >> draw_order(state, layout, card, direction) & 1) << card
        cards &= cards - 1
    return found


@inner
def after(state: State, layout: Record, step: int) -> State:
    up, hidden, bases, reserve, deck, cursor = state
    card = step & CARD
    bit = 1 << card
    if bit & bases:
        turned = layout.beneath[card]
        hidden ^= turned
        bases ^= bit | turned & ~(KINGS & layout.bottoms)
    elif bit & deck:
        left = draw_order(state, layout, card, step & BACKWARDS) - 1
        deck ^= bit
        comes_round = layout.stride >> left & 1 or left == count(deck)
        cursor = 0 if comes_round else left | step & BACKWARDS
    up = up & ~bit if step & PLACE else up | bit
    return State(up, hidden, bases, reserve & ~bit, deck, cursor)


@inner
def chosen(state: State, layout: Record, choice: int) -> State:
    """The state after a choice: a member's foundations << STEP_BITS | a step from it."""
    return after(with_up(state, choice >> STEP_BITS), layout, choice & STEP)


@inner
def is_progress(state: State, choice: int) -> bool:
    """Not so for a built card or a foundation's, which a favour may be for. Lines leave it out."""
    return unmoved(state) >> (choice & CARD) & 1 != 0
