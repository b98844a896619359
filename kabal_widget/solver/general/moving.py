"""Makes a step: one of the player's moves, and all that then follows without a choice."""

from kabal_widget.solver import bits
from kabal_widget.solver.general import talon
from kabal_widget.solver.general.layout import (
    NO_CARD,
    TO_COLUMNS,
    TO_FOUNDATION,
    TO_WASTE,
    Record,
    Tables,
)
from kabal_widget.solver.general.piles import with_card
from kabal_widget.solver.jit import Array, inner, wide

#: A step's source is a place in the row, or one of these.
FROM_WASTE, NO_SOURCE = 254, 255
DRAW = NO_SOURCE | 1 << 24
NO_STEP = -1


@inner
def step_of(source: int, count: int, target: int) -> int:
    return source | count << 8 | target << 16


@inner
def after_draws(step: int, draws: int) -> int:
    return step | draws << 24


@inner
def parts_of(step: int) -> tuple[int, int, int, int]:
    """The source, the number of cards, the target, and the number of draws that come first."""
    return step & 255, step >> 8 & 255, step >> 16 & 255, step >> 24


@inner
def has_rows_left(rules: Record, node: Record) -> bool:
    return bool(rules.draw == TO_COLUMNS and node.cursor < rules.talon_size)


@inner
def is_spare(rules: Record, node: Record, source: int) -> bool:
    """Whether a card can be had at any time, and frees nothing by leaving."""
    if not rules.defers_spares or has_rows_left(rules, node):
        return False
    if source == FROM_WASTE:
        return bool(rules.turn == 1 and rules.redeals == talon.ENDLESS and not rules.hides_stock)
    is_open = rules.reserve_end - rules.cells_end > 1
    return bool(is_open and rules.cells_end <= source < rules.reserve_end)


@inner
def is_shift(tables: Tables, row: Array, source: int, count: int) -> bool:
    """Whether a move takes built cards off their parent, where that alone changes nothing."""
    rules = tables.rules[0]
    return bool(
        rules.merges_runs and source < rules.columns and count < tables.piles[row[source]].run
    )


@inner
def make_step(tables: Tables, node: Record, row: Array, step: int) -> None:
    """Change a copy of the parent. The single steps are left in the log."""
    rules, progress = tables.rules[0], tables.progress[0]
    source, _, target, _ = parts_of(step)
    is_favour = target < rules.columns and is_spare(rules, node, source)
    node.step, progress.logged = step, 0
    while step != NO_STEP:
        tables.log[progress.logged] = step
        progress.logged += 1
        step = _make_single_step(tables, node, row, step)
    node.host = tables.piles[row[target]].card if is_favour and progress.logged == 1 else NO_CARD
    if rules.draw == TO_WASTE:
        talon.sum_up(tables, node)
    elif rules.folds_draws:
        node.lateness = node.cursor
    else:
        node.phase = node.cursor


@inner
def _make_single_step(tables: Tables, node: Record, row: Array, step: int) -> int:
    """Gives the step that has to follow, if there is one."""
    rules = tables.rules[0]
    source, count, target, draws = parts_of(step)
    frees_parent = target < rules.columns and is_shift(tables, row, source, count)
    node.moves += draws + (source != NO_SOURCE)
    for _ in range(draws):
        _draw(tables, node, row)
    if source == FROM_WASTE:
        row[target] = with_card(tables, wide(row[target]), talon.take_top(tables, node))
    elif source != NO_SOURCE:
        _carry(tables, row, source, count, target)
    if rules.suits_leave or rules.fills_gaps:
        _settle(tables, row)
    if frees_parent:
        return step_up(tables, row, source)
    return safe_step(tables, node, row)


@inner
def _carry(tables: Tables, row: Array, source: int, count: int, target: int) -> None:
    lifted = tables.lifted
    for index in range(count):
        lifted[index] = tables.piles[row[source]].card
        row[source] = tables.piles[row[source]].below
    for index in range(count - 1, -1, -1):
        row[target] = with_card(tables, wide(row[target]), wide(lifted[index]))


@inner
def _draw(tables: Tables, node: Record, row: Array) -> None:
    rules = tables.rules[0]
    if rules.draw == TO_WASTE:
        talon.draw(rules, node)
        return
    first = rules.reserve_end if rules.draw == TO_FOUNDATION else wide(0)
    count = 1 if rules.draw == TO_FOUNDATION else min(rules.columns, rules.talon_size - node.cursor)
    for index in range(first, first + count):
        row[index] = with_card(tables, wide(row[index]), wide(tables.talon[node.cursor]))
        node.cursor += 1


@inner
def _settle(tables: Tables, row: Array) -> None:
    """Whole suits leave, and the reserve fills the gaps."""
    rules, piles = tables.rules[0], tables.piles
    for index in range(rules.columns):
        while rules.suits_leave and piles[row[index]].suit_run == rules.ranks:
            for _ in range(rules.ranks):
                row[index] = piles[row[index]].below
        if rules.fills_gaps and not piles[row[index]].height:
            reserve = piles[row[rules.cells_end]]
            if reserve.height:
                row[index], row[rules.cells_end] = row[index] + 1 + reserve.card, reserve.below


@inner
def foundation_for(tables: Tables, row: Array, card: int) -> int:
    """The first one that takes a card. There has to be one."""
    index = wide(tables.rules[0].reserve_end)
    while not tables.piles[row[index]].takes >> card & 1:
        index += 1
    return index


@inner
def step_up(tables: Tables, row: Array, source: int) -> int:
    card = wide(tables.piles[row[source]].card)
    return step_of(source, wide(1), foundation_for(tables, row, card))


@inner
def safe_cards(tables: Tables, node: Record, row: Array) -> int:
    """The cards that a foundation wants, and that no win needs on the table."""
    rules = tables.rules[0]
    wanted = missing = safe = wide(0)
    if rules.sends_safe_cards and not has_rows_left(rules, node):
        for index in range(rules.reserve_end, rules.width):
            wanted |= tables.piles[row[index]].takes
            missing |= tables.piles[row[index]].cards
    while wanted:
        card, wanted = bits.lowest(wanted), wanted & wanted - 1
        needs = tables.cards[card]
        safe |= wide(not (needs.safe_if & missing and needs.safe_too_if & missing)) << card
    return safe


@inner
def safe_step(tables: Tables, node: Record, row: Array) -> int:
    safe = safe_cards(tables, node, row)
    for source in range(tables.rules[0].reserve_end if safe else 0):
        pile = tables.piles[row[source]]
        if safe >> pile.card & 1 and pile.height:
            return step_up(tables, row, source)
    return NO_STEP
