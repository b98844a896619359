"""How the general search keeps rules and positions.

A card is 4 * (level - 1) + suit, where level 1 is the rank that the foundations start with. A set
of cards is a 64-bit mask. BLANK stands for a card that the player hasn't seen.

A pile is its top card and the pile that lifting that card would leave. Each pile is stored once,
with its price and the cards that it takes, so a position is a *row* of pile numbers. The row has
the columns first, then the cells, the reserve and the foundations, each in the engine's order.

The *talon* is the waste and the stock as one list. A node says which of its cards are left, and
has a cursor where the waste ends. A stock that is dealt to the table uses the cursor alone.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kabal_widget.solver.jit import Array

Record: TypeAlias = Any

BLANK = 52
CARDS = BLANK + 1
NO_CARD = 63
#: The suit that every deck has. It stands for all, where suits make no difference.
SPADES = 3
#: One card of each level.
ONE_SUIT = 0x1111111111111
MOST_CARDS = 104

# The kinds of pile. A suit's foundation is SUIT plus the number of the suit.
COLUMN, CELL, RESERVE, SINGLE, SUIT = range(5)
KINDS = SUIT + 4
#: The first piles are the empty one of each kind, each followed by those of a single card.
PILES_PER_KIND = 1 + CARDS

# Where a draw puts the cards.
TO_WASTE, TO_COLUMNS, TO_FOUNDATION = range(3)


def _record(**fields: str) -> np.dtype[Any]:
    """From the names of each numpy type's fields."""
    return np.dtype([(name, kind) for kind in fields for name in fields[kind].split()], align=True)


#: What the rules say about one card. Each field is a set of cards.
CARD = _record(
    i8="""
    children parents
    in_run in_suit
    neighbours
    safe_if safe_too_if
    """
)
RULES = _record(
    i8="""
    ranks columns cells_end reserve_end width
    gaps_take draw turn redeals talon_size stage_length
    """,
    b1="""
    moves_anything moves_one gaps_help fills_gaps suits_leave come_back deal_on_gaps reverses
    clears_all sends_safe_cards merges_runs defers_spares folds_draws is_blind hides_stock
    """,
)
#: `liftable` has the cards of the top `run`, which move as one. For a foundation, `cards` has the
#: cards that are still missing. `first_above` and `sibling` link the piles that have one card
#: more. `anchor` is the pile without its top run's built cards, and `key` is the pile that stands
#: for this one when positions are compared.
PILE = _record(
    i8="takes liftable cards",
    i4="below first_above sibling anchor key price",
    i2="urgency",
    u1="card kind height hidden run suit_run breaks lowest",
)
#: `talon` has a bit for each of the first 52 cards of the list, and `more_talon` for the others.
#: `phase` is as much of the cursor as tells positions apart, and `lateness` is the rest of it.
#: After a spare card has been put on a column, `host` is that card.
NODE = _record(
    i8="talon more_talon step",
    i4="parent cost code",
    i2="moves lateness waste_price",
    u1="cursor left redeals is_reversed phase host shows_a_card",
)
PROGRESS = _record(
    i8="nodes piles tried expanded stage quota turn_ends listed logged hidden fewest_left"
)


class Tables(NamedTuple):
    """All that one search reads and writes."""

    rules: Array
    cards: Array
    weights: Array
    talon: Array
    progress: Array
    piles: Array
    nodes: Array
    rows: Array
    #: A hash table. A slot has 32 bits of a position's hash, and its node's number plus one.
    seen: Array
    #: How many of the nodes searched had each summary of their progress.
    crowds: Array
    queues: Array
    entries: Array
    #: For the node that is being searched: its steps, the places in `talon` of the cards that
    #: are left, and the price of a waste of each size.
    steps: Array
    places: Array
    waste_prices: Array
    #: The single steps that the latest node was made by.
    log: Array
    #: The cards of a run that is being moved.
    lifted: Array
