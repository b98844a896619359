"""Queues the moves from a node, each under the cost that it would lead to."""

import math

from kabal_widget.games.spider.search.columns import cost_of_laying, cost_of_lifting
from kabal_widget.games.spider.search.layout import (
    DEAL,
    GAP,
    RANK_BITS,
    SPLITS,
    SUIT_SIZE,
    WIDTH,
    Record,
    Tables,
)
from kabal_widget.games.spider.search.nodes import CROWDS, order_matters
from kabal_widget.solver.bits import lowest
from kabal_widget.solver.jit import Array, inner, wide
from kabal_widget.solver.queues import push

#: More than any position has.
MOST_MOVES = WIDTH * WIDTH * SUIT_SIZE


@inner
def queue_moves(tables: Tables, index: int, are_splits: bool) -> None:
    """Either the moves of whole runs, or those that split one. Splits are many and seldom good,
    so at first a single entry stands for them all."""
    node, prices, queue = tables.nodes[index], tables.prices[0], tables.queues[0]
    score = _score(tables.crowds, prices, node, prices.crowd)
    columns, by_rank = tables.columns, tables.by_rank
    _sort_by_rank(columns, node, by_rank)
    # Where order doesn't matter, the first gap stands for them all.
    gaps = by_rank[0] if order_matters(tables.progress[0], node) else by_rank[0] & -by_rank[0]
    may_split = False
    for source in range(WIDTH):
        column = columns[node.columns[source]]
        top = wide(column.top)
        for count in range(1, column.run + 1):
            targets = by_rank[(top & RANK_BITS) + count] | gaps
            is_split = count < column.run
            if is_split != are_splits:
                may_split |= is_split and targets != 0
                continue
            lifted = score + cost_of_lifting(columns, prices, column, count)
            while targets:
                to, targets = lowest(targets), targets & targets - 1
                cost = cost_of_laying(columns, prices, wide(node.columns[to]), top, count)
                push(queue, tables.entries, lifted + cost, index, source << 4 | count, to)
    if may_split:
        push(queue, tables.entries, score + prices.split, index, wide(0), wide(SPLITS))


@inner
def _sort_by_rank(columns: Array, node: Record, by_rank: Array) -> None:
    for rank in range(RANK_BITS + 1):
        by_rank[rank] = 0
    for index in range(WIDTH):
        by_rank[columns[node.columns[index]].top & RANK_BITS] |= 1 << index


@inner
def queue_deal(tables: Tables, index: int) -> None:
    """For the next stage. The gaps are filled when its turn comes, each at a higher price."""
    node, prices, columns = tables.nodes[index], tables.prices[0], tables.columns
    score = _score(tables.crowds, prices, node, prices.row_crowd)
    score += prices.fill * node.gaps * node.gaps
    for to in range(WIDTH):
        card = wide(tables.stock[node.rows - 1, to])
        score += cost_of_laying(columns, prices, wide(node.columns[to]), card, wide(1))
    push(tables.queues[1], tables.entries, score, index, wide(0), wide(DEAL))


@inner
def _score(crowds: Array, prices: Record, node: Record, crowd_price: int) -> int:
    """A dead end can hold a great many positions, all with the same cards face down. So each
    one that is searched makes the rest look worse, until no card is left to turn."""
    crowd = crowds[node.covers & CROWDS - 1] if node.covers else 0
    return wide(node.cost + prices.move * node.moves + crowd_price * math.sqrt(crowd))


@inner
def best_filling(columns: Array, prices: Record, node: Record) -> tuple[int, int]:
    """The cheapest move into the first gap that leaves no new one. Its lift is 0 if none does."""
    to = 0
    while node.columns[to] != GAP:
        to += 1
    best, lift = 1 << 30, 0
    for source in range(WIDTH):
        column = columns[node.columns[source]]
        for count in range(1, min(column.run + 1, column.size)):
            cost = cost_of_lifting(columns, prices, column, count)
            cost += cost_of_laying(columns, prices, wide(GAP), wide(column.top), count)
            if cost < best:
                best, lift = cost, source << 4 | count
    return lift, to
