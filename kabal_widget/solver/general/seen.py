"""The table of the positions that have been reached. It compares piles, and not only a hash."""

from kabal_widget.solver import bits
from kabal_widget.solver.general.layout import Record, Tables
from kabal_widget.solver.general.moving import has_rows_left
from kabal_widget.solver.jit import Array, inner, kernel, wide
from kabal_widget.solver.table import scrambled

_MULTIPLIER = 0x2545F4914F6CDD1D
_NUMBER = 0xFFFFFFFF


@inner
def _ordered_columns(rules: Record, node: Record) -> int:
    """Only a row of known cards that is still to be dealt tells the columns apart."""
    return wide(rules.columns if has_rows_left(rules, node) and not rules.hides_stock else 0)


@inner
def set_code(tables: Tables, node: Record, row: Array) -> None:
    """Work out the hash, and have its slot fetched while other work goes on."""
    ordered = _ordered_columns(tables.rules[0], node)
    total = node.talon * _MULTIPLIER + node.more_talon * 3 + (node.phase << 6 | node.host)
    for index in range(len(row)):
        place = index + 1 if index < ordered else 0
        mixed = (wide(tables.piles[row[index]].key) << 5 | place) * _MULTIPLIER
        total += (mixed ^ mixed >> 29) * _MULTIPLIER
    node.code = scrambled(total) >> 1
    bits.prefetch(tables.seen, node.code & len(tables.seen) - 1)


@inner
def is_new(tables: Tables, index: int) -> bool:
    """Enter a node, unless its position has been reached before with as much of the talon to go."""
    seen, node = tables.seen, tables.nodes[index]
    code = wide(node.code)
    slot = code & len(seen) - 1
    while seen[slot]:
        other = (seen[slot] & _NUMBER) - 1
        if seen[slot] >> 32 == code and _is_same(tables, index, other):
            if tables.nodes[other].lateness <= node.lateness:
                return False
            break
        slot = slot + 1 & len(seen) - 1
    seen[slot] = code << 32 | index + 1
    return True


@inner
def _is_same(tables: Tables, first: int, second: int) -> bool:
    one, other = tables.nodes[first], tables.nodes[second]
    if one.talon != other.talon or one.more_talon != other.more_talon:
        return False
    if one.phase != other.phase or one.host != other.host:
        return False
    row, other_row, piles = tables.rows[first], tables.rows[second], tables.piles
    ordered = _ordered_columns(tables.rules[0], one)
    for index in range(len(row)):
        key = piles[row[index]].key
        if key != piles[other_row[index]].key:
            surplus = wide(0)
            for each in range(len(row)):
                surplus += wide(piles[row[each]].key == key)
                surplus -= wide(piles[other_row[each]].key == key)
            if surplus or index < ordered:
                return False
    return True


@kernel
def copy_slots(old: Array, seen: Array) -> None:
    for entry in old:
        if entry:
            slot = entry >> 32 & len(seen) - 1
            while seen[slot]:
                slot = slot + 1 & len(seen) - 1
            seen[slot] = entry
