"""Values the positions in which a plan can end: a card has just been turned, or a row dealt.

An end is worth what the search priced it at, corrected by what no single column shows. A run's
*head* is its highest card, and a run is *loose* unless it lies on a card one rank higher.
"""

import numpy as np

from kabal_widget.games.spider.search.columns import cost_of_laying, cost_of_lifting
from kabal_widget.games.spider.search.layout import RANK_BITS, UNSEEN, Record, Tables
from kabal_widget.games.spider.search.nodes import shows_more
from kabal_widget.solver.bits import count, lowest
from kabal_widget.solver.jit import Array, inner, kernel, wide

_TERMS = (
    "deal",  # a row was dealt
    "loose_runs",  # each loose run, if a card was turned
    "loose_runs_dealt",  # and if a row was dealt
    "open_runs",  # each run in order that no loose one covers
    "open_links",  # each card in suit that no loose run covers
    "suit_links",  # for each suit, the square of how many different links its runs have
    "first_gap",
    "second_gap",
    "top_ranks",  # each rank that is on top of a column
    "fits",  # the chance that the new card has a place
    "fits_with_gap",  # the same, if there is a gap
    "fits_last",  # the same, if it is the last of its column
    "fits_suit",  # the chance that it has a place in its suit
    "takes",  # the chance that it is a place for a loose run
    "takes_suit",  # the chance that it is a place for a run of its suit
    "best_gain",  # per cent of what the best move that is left would gain
    "other_gains",  # and of what the other columns' best moves would
    "next_turn",  # one of those moves would turn a card
)
#: What each thing adds to an end's worth.
TERMS = np.dtype([(name, np.float64) for name in _TERMS])
#: Turns a set of ranks into the set of their cards.
_EVERY_SUIT = 0x0001_0001_0001_0001


@kernel
def judge(tables: Tables, terms: Array, chances: Array, costs: Array) -> None:
    """A cost for each node, infinite if it is no end. `chances` are each card's of coming next."""
    start, columns, prices = tables.nodes[0], tables.columns, tables.prices[0]
    for index in range(len(costs)):
        node = tables.nodes[index]
        costs[index] = np.inf
        if shows_more(node, start):
            is_dealt = node.rows < start.rows
            worth = _order(columns, node, terms[0], is_dealt)
            worth += (
                terms[0].deal if is_dealt else _prospects(columns, prices, node, terms[0], chances)
            )
            costs[index] = node.cost + prices.move * node.moves - worth


@inner
def _order(columns: Array, node: Record, terms: Record, is_dealt: bool) -> float:
    """The worth of how the face-up cards lie. A row that was just dealt is looked through."""
    loose = open_runs = open_links = links = 0
    for number in node.columns:
        column, is_open = columns[number], True
        hidden = column.hidden
        while column.size > hidden:
            if column.top != UNSEEN:
                links |= (1 << _head(column)) - (1 << column.top)
                open_links += is_open * (column.run - 1)
                is_loose = _is_loose(columns, column)
                loose += is_loose
                is_open &= not is_loose
                open_runs += is_open
            column = columns[column.below]
    worth: float = loose * (terms.loose_runs_dealt if is_dealt else terms.loose_runs)
    for shift in range(0, 64, 16):
        in_suit = count(links >> shift & 0xFFFF)
        worth += terms.suit_links * in_suit * in_suit
    if not is_dealt:
        worth += terms.open_runs * open_runs + terms.open_links * open_links
    return worth


@inner
def _prospects(
    columns: Array, prices: Record, node: Record, terms: Record, chances: Array
) -> float:
    """The worth of what may be done once the turned card is seen."""
    tops = heads = top_ranks = loose_ranks = 0
    fits = terms.fits_with_gap if node.gaps else terms.fits
    for number in node.columns:
        column = columns[number]
        if column.top == UNSEEN:
            fits += terms.fits_last * (column.hidden == 0)
        elif column.top:
            tops |= 1 << column.top
            heads |= 1 << _head(column)
            top_ranks |= 1 << (column.top & RANK_BITS)
            loose_ranks |= wide(_is_loose(columns, column)) << (_head(column) & RANK_BITS)
    worth = terms.first_gap * (node.gaps > 0) + terms.second_gap * (node.gaps > 1)
    worth += terms.top_ranks * count(top_ranks)
    worth += fits * _chance(chances, (top_ranks >> 1) * _EVERY_SUIT)
    worth += terms.fits_suit * _chance(chances, tops >> 1)
    worth += terms.takes * _chance(chances, (loose_ranks << 1) * _EVERY_SUIT)
    worth += terms.takes_suit * _chance(chances, heads << 1)
    return float(worth + _moves_left(columns, prices, node, terms, top_ranks))


@inner
def _moves_left(
    columns: Array, prices: Record, node: Record, terms: Record, top_ranks: int
) -> float:
    """The worth of the moves of whole runs that can still be made, whatever the card is."""
    best = total = 0
    may_turn = False
    for number in node.columns:
        column = columns[number]
        top, run = wide(column.top), wide(column.run)
        wanted = (top & RANK_BITS) + run
        if top_ranks >> wanted & 1:
            gain, lifting = 0, cost_of_lifting(columns, prices, column, run)
            for target in node.columns:
                if columns[target].top & RANK_BITS == wanted:
                    gain = max(
                        gain, -lifting - cost_of_laying(columns, prices, wide(target), top, run)
                    )
            best, total = max(best, gain), total + gain
            may_turn |= columns[column.below].top == UNSEEN
    gains: float = (terms.best_gain * best + terms.other_gains * (total - best)) / 100
    return gains + float(terms.next_turn) if may_turn else gains


@inner
def _head(column: Record) -> int:
    return wide(column.top + column.run - 1)


@inner
def _is_loose(columns: Array, column: Record) -> bool:
    return bool(columns[column.below].top & RANK_BITS != (_head(column) & RANK_BITS) + 1)


@inner
def _chance(chances: Array, cards: int) -> float:
    total = 0.0
    while cards:
        total += chances[lowest(cards)]
        cards &= cards - 1
    return total
