"""Makes and prices columns."""

from kabal_widget.games.spider.search.layout import RANK_BITS, SUIT_SIZE, Tables, wide
from kabal_widget.games.spider.search.prices import DEEPEST
from kabal_widget.solver.jit import inner
from kabal_widget.solver.table import slot


@inner
def priced(tables: Tables, below: int, top: int, run: int, hidden: int) -> tuple[int, int, int]:
    """The mess, depth and cost of a column."""
    prices, under = tables.prices[0], tables.columns[below]
    is_down, same_suit = wide(hidden > under.hidden), wide(top ^ under.top <= RANK_BITS)
    joint = is_down, same_suit, under.top & RANK_BITS, top + run - 1 & RANK_BITS
    mess = under.mess + prices.mess[joint] + prices.runs[run]
    depth = min(under.depth + prices.depth[joint], DEEPEST)
    return mess, depth, mess + prices.curve[depth]


@inner
def number_of(tables: Tables, below: int, top: int, run: int, hidden: int) -> int:
    """A column's number. It is stored if it is new."""
    key = below << 24 | top << 16 | run << 8 | hidden
    number = slot(tables.column_keys, key)
    if not tables.column_keys[number]:
        tables.column_keys[number] = key
        tables.progress[0].columns += 1
        column = tables.columns[number]
        column.below, column.top, column.run, column.hidden = below, top, run, hidden
        column.size = tables.columns[below].size + run
        column.mess, column.depth, column.cost = priced(tables, below, top, run, hidden)
    return number


@inner
def laid(tables: Tables, number: int, top: int, run: int) -> tuple[int, int, int, int]:
    """What describes a column once a run is laid on it."""
    column = tables.columns[number]
    if column.top == top + run:
        return wide(column.below), top, run + column.run, wide(column.hidden)
    return number, top, run, wide(column.hidden)


@inner
def with_run(tables: Tables, number: int, top: int, run: int) -> int:
    below, top, run, hidden = laid(tables, number, top, run)
    return below if run == SUIT_SIZE else number_of(tables, below, top, run, hidden)


@inner
def cost_of_laying(tables: Tables, number: int, top: int, run: int) -> int:
    below, top, run, hidden = laid(tables, number, top, run)
    is_finished = run == SUIT_SIZE
    cost = tables.columns[below].cost if is_finished else priced(tables, below, top, run, hidden)[2]
    return wide(cost - tables.columns[number].cost)


@inner
def without(tables: Tables, number: int, count: int) -> int:
    column = tables.columns[number]
    below = wide(column.below)
    if count < column.run:
        return number_of(tables, below, column.top + count, column.run - count, wide(column.hidden))
    # Only a typed position can have a finished suit under other cards.
    return wide(tables.columns[below].below) if tables.columns[below].run == SUIT_SIZE else below


@inner
def cost_of_lifting(tables: Tables, number: int, count: int) -> int:
    column, runs = tables.columns[number], tables.prices[0].runs
    if count < column.run:
        return wide(runs[column.run - count] - runs[column.run])
    return wide(tables.columns[column.below].cost - column.cost)
