"""Stores each pile once, and works out what it takes and what it costs."""

from kabal_widget.solver.general.layout import (
    BLANK,
    CARDS,
    CELL,
    COLUMN,
    KINDS,
    ONE_SUIT,
    PILES_PER_KIND,
    RESERVE,
    SINGLE,
    SPADES,
    SUIT,
    Record,
    Tables,
)
from kabal_widget.solver.general.prices import level_of, price_of_top
from kabal_widget.solver.jit import inner, wide

_ANY_CARD = (1 << BLANK) - 1
_HIGHEST = 14


@inner
def add_first_piles(tables: Tables) -> None:
    rules = tables.rules[0]
    for kind in range(KINDS):
        number = tables.progress[0].piles
        tables.progress[0].piles += 1
        empty = tables.piles[number]
        empty.kind, empty.lowest, empty.key, empty.anchor = kind, _HIGHEST, number, number
        if kind >= SUIT:
            empty.cards = ONE_SUIT << kind - SUIT & (1 << 4 * rules.ranks) - 1
            empty.takes = 1 << kind - SUIT
        elif kind != RESERVE:
            empty.takes = rules.gaps_take if kind == COLUMN else _ANY_CARD
        for card in range(CARDS):
            new_pile(tables, number, card, wide(0))


@inner
def with_card(tables: Tables, below: int, card: int) -> int:
    """The pile that has one more card."""
    piles = tables.piles
    if piles[below].kind == SINGLE and not tables.rules[0].come_back:  # only the top rank matters
        return SINGLE * PILES_PER_KIND + 1 + (card | SPADES)
    if not piles[below].height:
        return below + 1 + card
    number = wide(piles[below].first_above)
    while number and piles[number].card != card:
        number = piles[number].sibling
    if not number:
        number = new_pile(tables, below, card, wide(0))
        piles[number].sibling, piles[below].first_above = piles[below].first_above, number
    return number


@inner
def new_pile(tables: Tables, below: int, card: int, on_hidden: int) -> int:
    """`on_hidden` is 1 if the card lies on a face-down one, which `below` has face up."""
    number = wide(tables.progress[0].piles)
    tables.progress[0].piles += 1
    pile, under = tables.piles[number], tables.piles[below]
    pile.below, pile.card, pile.kind, pile.height = below, card, under.kind, under.height + 1
    pile.hidden, pile.anchor, pile.key = under.hidden + on_hidden, number, number
    pile.run, pile.liftable = 1, 1 << card
    if pile.kind == COLUMN:
        _describe_column(tables, pile, under, on_hidden)
    elif pile.kind == SINGLE:
        pile.takes = tables.cards[card].neighbours
    elif pile.kind not in (CELL, RESERVE):
        pile.cards = under.cards & ~(1 << card)
        pile.takes = pile.cards & -pile.cards
    pile.price = under.price + price_of_top(tables, pile, under)
    return number


@inner
def _describe_column(tables: Tables, pile: Record, under: Record, on_hidden: int) -> None:
    rules, card, beneath = tables.rules[0], wide(pile.card), tables.cards[under.card]
    is_on_face = under.height > 0 and not on_hidden
    is_built = is_on_face and beneath.children >> card & 1 != 0
    pile.takes, pile.cards = tables.cards[card].children, under.cards | 1 << card
    if is_on_face and (rules.moves_anything or beneath.in_run >> card & 1):
        pile.run, pile.liftable = under.run + 1, under.liftable | 1 << card
    pile.suit_run = under.suit_run + 1 if is_on_face and beneath.in_suit >> card & 1 else 1
    pile.breaks = under.breaks + wide(under.height > 0 and not is_built)
    pile.lowest = min(wide(under.lowest), level_of(rules, card))
    pile.urgency = under.urgency + (rules.ranks - level_of(rules, card)) ** 2
    if is_built:
        pile.anchor = under.anchor
        if rules.merges_runs:
            pile.key = under.anchor
