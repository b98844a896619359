"""Describes a prospect to the network, one unmoved card at a time.

A description is a tuple of row numbers, each from its own block of the network's table. It names
no suit, so what is learnt of one card holds for all that lie like it.
"""

from itertools import accumulate

import numpy as np

from kabal_widget.games.klondike.search import masks
from kabal_widget.games.klondike.search.masks import ALL, CLUBS, KINGS
from kabal_widget.games.klondike.search.state import (
    BACKWARDS,
    Record,
    State,
    built,
    drawable,
    fitting,
    rising,
    uncovered,
)
from kabal_widget.solver.bits import count, lowest
from kabal_widget.solver.jit import inner

# The kinds of place that a card can be in. _ABSENT is for ranks beyond the ace and the king.
_ABSENT, _UP, _UP_ON_TOP, _HIDDEN, _BUILT, _BOTTOM, _BASE, _AT_HAND, _NEAR, _FAR = range(10)
_KINDS = 10
_PAIRS = _KINDS * (_KINDS + 1) // 2
_MARGIN = 4  # absent cards before the aces

_BLOCKS = (33, 13 * 3, _KINDS * 3, _PAIRS, _PAIRS, _PAIRS, 32, 12 * _KINDS, 32, 24, 22, 64, 36, 80)
_STARTS = tuple(accumulate(_BLOCKS, initial=0))
ROWS = _STARTS[-1]
#: The rows that describe the table as a whole.
TABLE_ROWS = 7 * 22 + 4 * 8 * 3

#: What the descriptions of one prospect's cards have in common.
SURVEY = np.dtype(
    [
        ("kinds", np.uint8, 64),
        ("pairs", np.uint8, 32),  # the kinds of two twins, in no order
        ("in_order", np.int64, 56),  # the deck's cards as sets, and then empty sets
        ("at_hand", np.int64),
        ("fitting", np.int64),
        ("rising", np.int64),
        ("uncovered", np.int64),
        ("gaps", np.int64),
        # Hopeful guesses at what further steps could bring about before any card is turned.
        ("near", np.int64),
        ("may_fit", np.int64),
        ("may_rise", np.int64),
    ]
)


@inner
def _mark(survey: Record, cards: int, kind: int) -> None:
    while cards:
        survey.kinds[_MARGIN + lowest(cards)] = kind
        cards &= cards - 1


@inner
def _within_reach(survey: Record, layout: Record, size: int, taken: int) -> int:
    """The deck cards that would show if the right ones among these were taken."""
    found = 0
    for backwards in range(1 + layout.reverses):
        shifts = excess = previous = 0
        for index in range(size):
            card = survey.in_order[size - 1 - index if backwards else index]
            excess = 0 if excess + 1 == layout.turn else excess + 1
            found |= card if shifts >= excess else 0
            found |= previous if card & taken else 0
            shifts += card & taken != 0
            previous = card
    return found


@inner
def _hope(survey: Record, state: State, layout: Record) -> None:
    """Let the cards that can move make way for others, as if none of them were in the way."""
    near, fits, up = survey.at_hand, survey.fitting, state.up
    tops = masks.foundation_tops(up)
    lying = (built(state) | state.bases) & survey.uncovered
    taken = before = -1
    while before != near + fits + up:
        before = near + fits + up
        up |= masks.next_up(up) & (near | lying)
        lying |= masks.parents(lying & up) & (built(state) | state.bases)
        fits |= masks.children(fits & (near | tops))
        if taken != near & (fits | up) & state.deck:
            taken = near & (fits | up) & state.deck
            near |= _within_reach(survey, layout, count(state.deck), taken)
    survey.near, survey.may_fit, survey.may_rise = near, fits, up | masks.next_up(up)


@inner
def look_over(survey: Record, state: State, layout: Record) -> None:
    cards, size = state.deck, count(state.deck)
    survey.in_order[size] = survey.in_order[size + 1] = 0
    while cards:
        survey.in_order[count(state.deck & layout.earlier[lowest(cards)])] = cards & -cards
        cards &= cards - 1

    # The column whose card is about to be turned has no base, but is no gap.
    survey.gaps = 6 - count(state.bases | built(state) & KINGS)
    survey.fitting = fitting(state) & (ALL if survey.gaps else ~KINGS)
    survey.rising, survey.uncovered = rising(state), uncovered(state)
    survey.at_hand = state.reserve | drawable(state, layout, 0) | drawable(state, layout, BACKWARDS)
    _hope(survey, state, layout)

    tops = masks.foundation_tops(state.up)
    _mark(survey, state.up & ~tops, _UP)
    _mark(survey, tops, _UP_ON_TOP)
    _mark(survey, state.hidden, _HIDDEN)
    _mark(survey, built(state), _BUILT)
    _mark(survey, state.bases & layout.bottoms, _BOTTOM)
    _mark(survey, state.bases & ~layout.bottoms, _BASE)
    _mark(survey, survey.at_hand, _AT_HAND)
    _mark(survey, survey.near & ~survey.at_hand, _NEAR)
    _mark(survey, state.deck & ~survey.near, _FAR)
    for pair in range(32):
        first, second = survey.kinds[2 * pair], survey.kinds[2 * pair + 1]
        higher = max(first, second)
        survey.pairs[pair] = (higher * (higher + 1) >> 1) + min(first, second)


@inner
def _beneath_in_suit(state: State, card: int) -> int:
    """The cards that must go up before this one."""
    return CLUBS << (card & 3) & (1 << card) - 1 & ~state.up


@inner
def _way_up(state: State, card: int) -> int:
    lower = _beneath_in_suit(state, card)
    return 4 * min(count(lower), 7) + min(count(lower & state.hidden), 3)


@inner
def _readiness(survey: Record, cards: int) -> int:
    can_move = cards & (survey.fitting | survey.rising) != 0
    return int(2 * can_move + (cards & survey.at_hand != 0))


@inner
def _in_deck(survey: Record, state: State, layout: Record, card: int) -> tuple[int, int, int]:
    """A deck card's place, the cards that could shift it now, and those that will on their way."""
    bit, earlier = 1 << card, state.deck & layout.earlier[card]
    index = count(earlier)
    stretch = (index >= 3) + (index >= 6) + (index >= 12)
    place = 9 + (stretch * 3 + (index + 1) % layout.turn) * 2 + (survey.at_hand >> card & 1)
    shifters = min(count(earlier & survey.at_hand & (survey.fitting | survey.rising)), 3)
    now = shifters * 4 + _readiness(survey, survey.in_order[index + 1])
    now = now * 4 + _readiness(survey, survey.in_order[index + 2])
    later = min(count(earlier & _beneath_in_suit(state, card)), 3)
    later = later * 3 + count(earlier & masks.parents(bit))
    return place, now, later * 3 + count(earlier & masks.children(bit))


@inner
def describe(survey: Record, state: State, layout: Record, card: int) -> tuple[int, ...]:
    place = now = later = 0
    home = 2
    if state.hidden >> card & 1:
        home = 0
    elif state.bases >> card & 1:
        home, place = 1, 1 + min(layout.buried[card], 6)
    elif state.reserve >> card & 1:
        place = 8
    else:
        place, now, later = _in_deck(survey, state, layout, card)

    lower = _beneath_in_suit(state, card)
    blocks = min(count(lower & state.bases), 2) * 4
    blocks += min(count(lower & state.deck & ~survey.near), 3)
    freedom = (survey.fitting >> card & 1) * 2 + (survey.rising >> card & 1)
    freedom = (freedom * 2 + (survey.uncovered >> card & 1)) * 3 + min(survey.gaps, 2)
    at = _MARGIN + card
    hope = (survey.may_fit >> card & 1) * 2 + (survey.may_rise >> card & 1)
    hope = hope * 2 + (survey.may_rise >> (card ^ 1) & 1)
    return (
        place,
        _STARTS[1] + (card >> 2) * 3 + home,
        _STARTS[2] + survey.kinds[at ^ 1] * 3 + home,
        _STARTS[3] + survey.pairs[(at + 4 ^ 2) >> 1],  # parents
        _STARTS[4] + survey.pairs[at + 8 >> 1],  # their parents
        _STARTS[5] + survey.pairs[(at - 4 ^ 2) >> 1],  # children
        _STARTS[6] + _way_up(state, card),
        _STARTS[7] + blocks * _KINDS + survey.kinds[at - 4],
        _STARTS[8] + _way_up(state, card ^ 1),
        _STARTS[9] + freedom,
        _STARTS[10] + min(count(state.hidden), 21),
        _STARTS[11] + now,
        _STARTS[12] + later,
        _STARTS[13] + hope * _KINDS + survey.kinds[at],
    )


@inner
def describe_table(survey: Record, state: State, layout: Record, face_down: int) -> tuple[int, int]:
    """`face_down` counts the column whose card is about to be turned."""
    hidden, movable = count(state.hidden), survey.may_fit | survey.may_rise
    ways_on = min(count(movable & state.bases & ~layout.bottoms), 3)
    luck = 7 * count(movable & state.hidden) // hidden
    return (
        ROWS + min(face_down, 6) * 22 + min(hidden, 21),
        ROWS + 7 * 22 + (ways_on * 8 + luck) * 3 + min(survey.gaps, 2),
    )
