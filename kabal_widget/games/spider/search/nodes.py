"""Makes nodes, each in the first free place, and keeps those that are new."""

from kabal_widget.games.spider.search.columns import with_run, without
from kabal_widget.games.spider.search.layout import DEAL, GAP, WIDTH, Record, Store
from kabal_widget.solver.jit import Array, inner, wide
from kabal_widget.solver.table import scrambled

CROWDS = 2**12
_MULTIPLIER = 0x2545F4914F6CDD1D


@inner
def make_move(store: Store, stock: Array, node: Record, lift: int, to: int) -> None:
    node.lift, node.to = lift, to
    node.moves += 1
    if to == DEAL:
        node.rows -= 1
        for index in range(WIDTH):
            card = wide(stock[node.rows, index])
            node.columns[index] = with_run(store, wide(node.columns[index]), card, wide(1))
    else:
        source, count = wide(node.columns[lift >> 4]), lift & 15
        top = wide(store.columns[source].top)
        node.columns[lift >> 4] = without(store, source, count)
        node.columns[to] = with_run(store, wide(node.columns[to]), top, count)


@inner
def order_matters(progress: Record, node: Record) -> bool:
    """Only a row of known cards tells the columns apart."""
    return bool(node.rows and not progress.is_blind)


@inner
def sum_up(columns: Array, progress: Record, node: Record) -> int:
    """Fill in what follows from the columns, and count the cards on the table."""
    cost = gaps = cards = covers = key = 0
    is_ordered = order_matters(progress, node)
    for index in range(WIDTH):
        number = node.columns[index]
        column = columns[number]
        cost += column.cost
        gaps += number == GAP
        cards += column.size
        covers = covers * 7 + column.hidden
        mixed = (number << 4 | index * is_ordered) * _MULTIPLIER
        key += mixed ^ mixed >> 29
    node.cost, node.gaps, node.covers = cost, gaps, scrambled(covers)
    node.key = scrambled(key + node.rows)
    return cards


@inner
def shows_more(node: Record, start: Record) -> bool:
    """Whether a card has been turned or dealt on the way from the start."""
    return bool(node.covers != start.covers or node.rows != start.rows)


@inner
def is_new(nodes: Array, seen: Array, progress: Record) -> bool:
    """Enter the node being made in the hash table, unless its position is there."""
    node = nodes[progress.nodes]
    slot = node.key & len(seen) - 1
    while seen[slot]:
        if _is_same(node, nodes[seen[slot] - 1], order_matters(progress, node)):
            return False
        slot = slot + 1 & len(seen) - 1
    seen[slot] = progress.nodes + 1
    return True


@inner
def _is_same(node: Record, other: Record, is_ordered: bool) -> bool:
    if node.key != other.key or node.rows != other.rows:
        return False
    for index in range(WIDTH):
        number = node.columns[index]
        if number != other.columns[index]:
            surplus = 0
            for each in range(WIDTH):
                surplus += wide(node.columns[each] == number) - wide(other.columns[each] == number)
            if is_ordered or surplus:
                return False
    return True
