"""The waste and the stock. Draws are made only on the way to playing the card that they show."""

from kabal_widget.solver import bits
from kabal_widget.solver.general.layout import Record, Tables
from kabal_widget.solver.general.prices import price_waste
from kabal_widget.solver.jit import inner, wide

#: In `rules.redeals`: more than any win can use.
ENDLESS = 255
CARDS_PER_WORD = 52
_LATER_PASS = 128


@inner
def spread_out(tables: Tables, node: Record) -> None:
    """Fill in `places` and `waste_prices` for a node."""
    count = wide(0)
    for first, word in ((wide(0), node.talon), (wide(CARDS_PER_WORD), node.more_talon)):
        while word:
            tables.places[count] = first + bits.lowest(word)
            count, word = count + 1, word & word - 1
    if tables.rules[0].redeals != ENDLESS:
        price_waste(tables, count)


@inner
def top_place(tables: Tables, node: Record, cursor: int, is_reversed: int) -> int:
    """Where in `talon` the top card of the waste is."""
    return wide(tables.places[node.left - cursor if is_reversed else cursor - 1])


@inner
def draw(rules: Record, node: Record) -> None:
    if node.cursor == node.left:
        node.cursor, node.is_reversed = 0, node.is_reversed ^ rules.reverses
        node.redeals -= rules.redeals != ENDLESS
    node.cursor = min(node.cursor + rules.turn, node.left)


@inner
def take_top(tables: Tables, node: Record) -> int:
    place = top_place(tables, node, wide(node.cursor), wide(node.is_reversed))
    if place < CARDS_PER_WORD:
        node.talon ^= 1 << place
    else:
        node.more_talon ^= 1 << place - CARDS_PER_WORD
    node.cursor -= 1
    node.left -= 1
    return wide(tables.talon[place])


@inner
def sum_up(tables: Tables, node: Record) -> None:
    """Split the cursor into what tells positions apart, and what only makes one the later."""
    rules, cursor = tables.rules[0], wide(node.cursor)
    is_endless = rules.redeals == ENDLESS
    node.phase = 2 * cursor + node.is_reversed
    node.lateness = (rules.redeals - node.redeals) * _LATER_PASS
    node.waste_price = tables.waste_prices[cursor]
    if rules.hides_stock:  # a draw is then a step of its own
        return
    if rules.turn == 1 and (is_endless or not rules.reverses):
        node.phase, node.lateness = 0, 0 if is_endless else node.lateness + cursor
    elif is_endless and not rules.reverses and (cursor % rules.turn == 0 or cursor == node.left):
        node.phase = 0
