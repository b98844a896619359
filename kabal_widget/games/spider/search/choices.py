"""Queues the moves from a node, each under the cost that it would lead to."""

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
    wide,
)
from kabal_widget.games.spider.search.nodes import CROWDS
from kabal_widget.solver.bits import lowest
from kabal_widget.solver.jit import inner
from kabal_widget.solver.queues import push

#: More than any position has.
MOST_MOVES = WIDTH * WIDTH * SUIT_SIZE


@inner
def queue_moves(tables: Tables, index: int, are_splits: bool) -> None:
    """Either the moves of whole runs, or those that split one. Splits are many and seldom good,
    so at first a single entry stands for them all."""
    node, prices, queue = tables.nodes[index], tables.prices[0], tables.queues[0]
    score = node.cost + prices.move * node.moves
    crowding = prices.crowd * crowd_level(wide(tables.crowds[node.covers & CROWDS - 1]))
    # A set of columns for each rank, which is 0 for the gaps.
    by_rank = tables.progress[0].by_rank
    for rank in range(RANK_BITS + 1):
        by_rank[rank] = 0
    for to in range(WIDTH):
        by_rank[tables.columns[node.columns[to]].top & RANK_BITS] |= 1 << to
    gaps = by_rank[0] if node.rows else by_rank[0] & -by_rank[0]
    may_split = False
    for source in range(WIDTH):
        number = wide(node.columns[source])
        column = tables.columns[number]
        for count in range(1, column.run + 1):
            targets = by_rank[(column.top & RANK_BITS) + count] | gaps
            is_split = count < column.run
            if is_split != are_splits:
                may_split |= is_split and targets != 0
                continue
            lifted = score + crowding + cost_of_lifting(tables, number, count)
            while targets:
                to, targets = lowest(targets), targets & targets - 1
                cost = cost_of_laying(tables, wide(node.columns[to]), wide(column.top), count)
                push(queue, tables.entries, lifted + cost, index, source << 4 | count, to)
    if may_split:
        push(queue, tables.entries, score + crowding + prices.split, index, wide(0), wide(SPLITS))


@inner
def queue_deal(tables: Tables, index: int) -> None:
    """For the next stage. The gaps are filled when its turn comes."""
    node, prices = tables.nodes[index], tables.prices[0]
    score = node.cost + prices.move * node.moves + prices.fill * node.gaps
    score += prices.row_crowd * crowd_level(wide(tables.crowds[node.covers & CROWDS - 1]))
    for to in range(WIDTH):
        card = wide(tables.stock[node.rows - 1, to])
        score += cost_of_laying(tables, wide(node.columns[to]), card, wide(1))
    push(tables.queues[1], tables.entries, score, index, wide(0), wide(DEAL))


@inner
def crowd_level(count: int) -> int:
    return wide(count**0.5)


@inner
def best_filling(tables: Tables, node: Record) -> tuple[int, int]:
    """The cheapest move into the first gap that leaves no new one. There must be ten cards."""
    to = 0
    while node.columns[to] != GAP:
        to += 1
    best, lift = 1 << 30, 0
    for source in range(WIDTH):
        number = wide(node.columns[source])
        column = tables.columns[number]
        for count in range(1, min(column.run + 1, column.size)):
            cost = cost_of_lifting(tables, number, count)
            cost += cost_of_laying(tables, wide(GAP), wide(column.top), count)
            if cost < best:
                best, lift = cost, source << 4 | count
    return lift, to
