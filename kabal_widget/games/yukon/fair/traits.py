"""Describes each card by a few small numbers, which don't depend on where an unseen card lies."""

from kabal_widget.games.yukon.search.masks import ALL, CARDS, KINGS, either, twins
from kabal_widget.games.yukon.search.outlook import one_round
from kabal_widget.games.yukon.search.state import (
    Start,
    State,
    built_in,
    carried,
    footings,
    hosts_in,
)
from kabal_widget.solver import bits
from kabal_widget.solver.jit import Array, inner

TRAITS = 14
#: Every trait is less than this.
VALUES = 128
_ACE_TO_KING = 0x1111111111111

#: A card's standing is one of these, or LOOSE or BUILT plus 0 if it is a host, 1 if it can soon
#: become one, and 2 if that takes a card that is still unseen.
_UP, _UNSEEN, _LOOSE, _BUILT, _STANDINGS = 0, 1, 2, 5, 8
#: The first trait is the standing itself. The last ones tell of the cards that lie with this one.
_FIRST_OF_PILE = 9


@inner
def describe(start: Start, state: State, unseen: int, traits: Array) -> None:
    """Fills a row of traits for each card. An unseen card may be about to turn."""
    built, hosts = built_in(start, state), hosts_in(state) & ~unseen
    rising, leaving, bared = _within_reach(start, state, unseen)
    for card in range(len(traits)):
        bit = 1 << card
        delay = 0 if bit & hosts else 1 if bit & bared else 2
        standing = (_BUILT if bit & built else _LOOSE) + delay
        traits[card, 0] = _UP if bit & state.up else _UNSEEN if bit & unseen else standing
    columns = bits.count(footings(start, state.loose, built))
    kings_waiting = bits.count(KINGS & (state.loose | unseen))
    for card in range(len(traits)):
        bit, row = 1 << card, traits[card]
        ahead = _ACE_TO_KING << (card & 3) & bit - 1 & ~state.up
        reach = (2 if bit & rising else 1 if bit & leaving else 0) * _STANDINGS + row[0]
        row[1] = (card >> 2) * _STANDINGS + row[0]
        row[2] = traits[card ^ 3, 0] * _STANDINGS + row[0]
        row[3] = _pair(traits, either(bit) << 4 & ALL)
        row[4] = _pair(traits, either(bit) >> 4)
        row[5] = min(bits.count(ahead & ~unseen), 9) * 7 + min(bits.count(ahead & unseen), 6)
        row[6] = min(bits.count(ahead & state.covered & ~bared & ~unseen), 4) * 24 + reach
        row[7] = min(bits.count(unseen), 21) * 5 + min(bits.count(bared & unseen), 4)
        row[8] = columns * 5 + kings_waiting
        for trait in range(_FIRST_OF_PILE, TRAITS):
            row[trait] = 0
    _describe_piles(start, state, unseen, traits)


@inner
def _within_reach(start: Start, state: State, unseen: int) -> tuple[int, int, int]:
    """All that rounds of steps can send up, move and bare with the cards that have been seen."""
    built, hosts = built_in(start, state), hosts_in(state)
    risen = left = bared = 0
    while True:
        rising, leaving, newly_bared = one_round(
            start, state.up | risen, state.loose & ~left, built & ~risen, (hosts | bared) & ~unseen
        )
        if not rising | leaving:
            return risen, left, bared
        risen, left, bared = risen | rising, left | leaving, bared | newly_bared


@inner
def _pair(traits: Array, pair: int) -> int:
    """The standings of two twins, in either order."""
    if not pair:
        return _STANDINGS * _STANDINGS
    card = bits.lowest(pair)
    one, other = traits[card, 0], traits[card ^ 3, 0]
    return int(min(one, other) * _STANDINGS + max(one, other))


@inner
def _describe_piles(start: Start, state: State, unseen: int, traits: Array) -> None:
    """A pile is a built card or a column's bottom card, with the loose cards on it."""
    bases = built_in(start, state) | state.loose & start.bottom
    while bases:
        card, beneath = bits.lowest(bases), 0
        bases &= bases - 1
        while card < CARDS:
            if not unseen >> card & 1:
                _describe_in_pile(
                    start, state, card, beneath & ~unseen, bits.count(beneath & unseen), traits
                )
            beneath |= 1 << card
            card = bits.lowest(start.above[card] & state.loose)


@inner
def _describe_in_pile(
    start: Start, state: State, card: int, seen: int, hidden: int, traits: Array
) -> None:
    """`seen` has the face-up cards of the pile beneath this one, and `hidden` counts the rest."""
    bit, row, load = 1 << card, traits[card], carried(start, state.loose, card)
    parents, suit = either(bit) << 4, _ACE_TO_KING << (card & 3)
    is_bottom = 1 if bit & start.bottom & state.loose else 0
    row[9] = 1 + (min(hidden, 6) * 5 + min(bits.count(seen), 4)) * 2 + is_bottom
    row[10] = (
        1
        + bits.count(parents & load)
        + 3 * bits.count(parents & seen)
        + 9 * min(bits.count(suit & bit - 1 & seen), 2)
        + 27 * (1 if twins(bit) & seen else 2 if twins(bit) & load else 0)
    )
    row[11] = 1 + min(bits.lowest(seen) >> 2, 13) * 6 + min(bits.count(load), 5)
    below = start.below[card] & seen
    if below:
        row[12] = 1 + _pair(traits, either(below) >> 4)
        row[13] = 1 + _pair(traits, either(below) << 4 & ALL)
