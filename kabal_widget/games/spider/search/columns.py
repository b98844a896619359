"""Makes and prices columns."""

from kabal_widget.games.spider.search.layout import RANK_BITS, SUIT_SIZE, Record, Store
from kabal_widget.games.spider.search.prices import DEEPEST
from kabal_widget.solver.jit import Array, inner, wide
from kabal_widget.solver.table import slot


@inner
def _priced(prices: Record, below: Record, top: int, run: int, hidden: int) -> tuple[int, int, int]:
    """The mess, depth and cost of a column."""
    is_down, same_suit = wide(hidden > below.hidden), wide(top ^ below.top <= RANK_BITS)
    joint = is_down, same_suit, below.top & RANK_BITS, top + run - 1 & RANK_BITS
    mess = below.mess + prices.mess[joint] + prices.runs[run]
    depth = min(below.depth + prices.depth[joint], DEEPEST)
    return mess, depth, mess + prices.curve[depth]


@inner
def number_of(store: Store, below: int, top: int, run: int, hidden: int) -> int:
    """A column's number. It is stored if it is new."""
    keys, columns, prices, progress = store
    key = below << 24 | top << 16 | run << 8 | hidden
    number = slot(keys, key)
    if not keys[number]:
        keys[number] = key
        progress.columns += 1
        column = columns[number]
        column.below, column.top, column.run, column.hidden = below, top, run, hidden
        column.size = columns[below].size + run
        column.mess, column.depth, column.cost = _priced(prices, columns[below], top, run, hidden)
    return number


@inner
def joined(column: Record, number: int, top: int, run: int) -> tuple[int, int]:
    """`below` and `run` of a column, once a run is laid on it."""
    return (wide(column.below), run + column.run) if column.top == top + run else (number, run)


@inner
def with_run(store: Store, number: int, top: int, run: int) -> int:
    column = store.columns[number]
    below, run = joined(column, number, top, run)
    return below if run == SUIT_SIZE else number_of(store, below, top, run, wide(column.hidden))


@inner
def without(store: Store, number: int, count: int) -> int:
    column = store.columns[number]
    below = wide(column.below)
    if count < column.run:
        return number_of(store, below, column.top + count, column.run - count, wide(column.hidden))
    return below


@inner
def cost_of_laying(columns: Array, prices: Record, number: int, top: int, run: int) -> int:
    column = columns[number]
    below, run = joined(column, number, top, run)
    if run == SUIT_SIZE:
        return wide(columns[below].cost - column.cost)
    return wide(_priced(prices, columns[below], top, run, wide(column.hidden))[2] - column.cost)


@inner
def cost_of_lifting(columns: Array, prices: Record, column: Record, count: int) -> int:
    if count < column.run:
        return wide(prices.runs[column.run - count] - prices.runs[column.run])
    return wide(columns[column.below].cost - column.cost)
