"""The search: take the cheapest waiting node, and add the nodes that its steps lead to.

Where the stock runs out for good, positions with more of it left can't be compared with the others.
They wait in a queue for each *stage* of the stock. The stages take turns, each round a longer one.
"""

import math

from kabal_widget.solver.general.layout import (
    MOST_CARDS,
    NO_CARD,
    PILES_PER_KIND,
    TO_WASTE,
    Record,
    Tables,
)
from kabal_widget.solver.general.moving import DRAW, make_step
from kabal_widget.solver.general.piles import add_first_piles, new_pile, with_card
from kabal_widget.solver.general.prices import cost_of
from kabal_widget.solver.general.seen import is_new, set_code
from kabal_widget.solver.general.steps import list_steps
from kabal_widget.solver.general.talon import spread_out
from kabal_widget.solver.jit import Array, inner, kernel, wide
from kabal_widget.solver.queues import NONE, clear, pop, push
from kabal_widget.solver.table import scrambled

SEARCHING, WON, EXHAUSTED, FULL = range(4)
#: In `add_root`: a card that lies on a face-down one, and the start of a pile of some kind.
ON_HIDDEN, NEW_PILE = 64, 128
CROWDS = 2**13
#: How many nodes a stage searches in the first round.
_FIRST_TURN = 12
#: No step adds more piles than there are cards, in each of its single steps together.
PILES_PER_STEP = 256


@kernel
def add_root(tables: Tables, codes: Array) -> None:
    """Node 0 has its talon already. `codes` has the piles of its row."""
    add_first_piles(tables)
    progress, node, row, index = tables.progress[0], tables.nodes[0], tables.rows[0], -1
    for code in codes:
        if code & NEW_PILE:
            index += 1
            row[index] = (code - NEW_PILE) * PILES_PER_KIND
        elif code & ON_HIDDEN:
            row[index] = new_pile(tables, wide(row[index]), code - ON_HIDDEN, wide(1))
            progress.hidden += 1
        else:
            row[index] = with_card(tables, wide(row[index]), code)
    node.parent, node.host, node.cost = NONE, NO_CARD, cost_of(tables, node, row)
    for queue in tables.queues:
        clear(queue, wide(0), wide(node.cost))
    push(tables.queues[0], tables.entries, wide(node.cost), wide(0), wide(0), wide(0))
    progress.nodes, progress.fewest_left = 1, MOST_CARDS
    progress.quota = progress.turn_ends = _FIRST_TURN


@kernel
def advance(tables: Tables, most_tried: int) -> int:
    """Search until so many steps have been tried, and say how it ended. A later call takes it
    further, also in larger tables. In a win, the last node is the won position."""
    progress = tables.progress[0]
    while progress.tried < most_tried:
        if not _choose_stage(tables):
            return EXHAUSTED
        queue = tables.queues[progress.stage]
        parent = wide(pop(queue, tables.entries).parent)
        status = _expand(tables, parent)
        if status == FULL:  # it is searched again when there is more room
            _enqueue(tables, parent, wide(tables.nodes[parent].cost))
        if status != SEARCHING:
            return status
    return SEARCHING


@kernel
def log_step(tables: Tables, index: int) -> None:
    """Make a node again in the first free place, which leaves its single steps in the log."""
    parent = wide(tables.nodes[index].parent)
    spread_out(tables, tables.nodes[parent])
    _make_child(tables, parent, tables.nodes[index].step, tables.progress[0].nodes)


@inner
def _choose_stage(tables: Tables) -> bool:
    progress = tables.progress[0]
    for _ in range(len(tables.queues) + 1):
        if progress.expanded < progress.turn_ends and tables.queues[progress.stage].waiting:
            return True
        progress.stage += 1
        if progress.stage == len(tables.queues):
            progress.stage = 0
            progress.quota = _FIRST_TURN + progress.expanded // (2 * len(tables.queues))
        progress.turn_ends = progress.expanded + progress.quota
    return False


@inner
def _expand(tables: Tables, parent: int) -> int:
    """The children are all made before any is looked up, so that memory is waited for once."""
    progress = tables.progress[0]
    list_steps(tables, tables.nodes[parent], tables.rows[parent])
    first, end = wide(progress.nodes), progress.nodes + progress.listed
    for index in range(first, end):
        if end >= len(tables.nodes) or progress.piles + PILES_PER_STEP > len(tables.piles):
            return FULL
        _make_child(tables, parent, tables.steps[index - first], index)
        set_code(tables, tables.nodes[index], tables.rows[index])
    progress.expanded += 1
    progress.tried += max(1, progress.listed)
    for made in range(first, end):
        index = wide(progress.nodes)
        if made != index:
            _copy(tables, made, index)
        if is_new(tables, index):
            progress.nodes += 1
            if _admit(tables, index):
                return WON
    return SEARCHING


@inner
def _copy(tables: Tables, source: int, index: int) -> None:
    tables.nodes[index] = tables.nodes[source]
    for place in range(tables.rows.shape[1]):
        tables.rows[index, place] = tables.rows[source, place]


@inner
def _make_child(tables: Tables, parent: int, step: int, index: int) -> None:
    _copy(tables, parent, index)
    tables.nodes[index].parent = parent
    make_step(tables, tables.nodes[index], tables.rows[index], step)


@inner
def _admit(tables: Tables, index: int) -> bool:
    """Price a new node, and let it wait for its turn. Says whether it is won."""
    rules, progress, weights = tables.rules[0], tables.progress[0], tables.weights[0]
    node, row = tables.nodes[index], tables.rows[index]
    on_table = in_reserve = hidden = breaks = shape = wide(0)
    for place in range(rules.reserve_end):
        pile = tables.piles[row[place]]
        on_table += pile.height if place < rules.cells_end else 0
        in_reserve += pile.height if place >= rules.cells_end else 0
        hidden, breaks = hidden + pile.hidden, breaks + pile.breaks
        shape += wide(pile.anchor) ** 2 * (pile.breaks > 0)
    in_stock = node.left if rules.draw == TO_WASTE else rules.talon_size - node.cursor
    node.cost = cost_of(tables, node, row)
    if rules.is_blind:
        is_drawn = node.step == DRAW and rules.hides_stock
        node.shows_a_card = is_drawn or hidden < progress.hidden
        if node.shows_a_card:
            return False
    if not (on_table or (rules.clears_all and (in_reserve or in_stock))):
        return True
    progress.fewest_left = min(progress.fewest_left, on_table + in_reserve + in_stock)
    stage = _stage_of(tables, node)
    summary = ((on_table + in_reserve + in_stock) * 128 + breaks) * 128 + stage
    crowding = weights.crowd * _crowd(tables, summary)
    crowding += weights.shape_crowd * _crowd(tables, ~(shape * 128 + stage))
    _enqueue(tables, index, node.cost + int(weights.move * node.moves + crowding))
    return False


@inner
def _crowd(tables: Tables, summary: int) -> float:
    """Grows with the number of like positions, so that one dead end can't hold the search."""
    slot = scrambled(summary) & CROWDS - 1
    tables.crowds[slot] += 1
    return math.sqrt(math.sqrt(tables.crowds[slot]))


@inner
def _stage_of(tables: Tables, node: Record) -> int:
    rules, root = tables.rules[0], tables.nodes[0]
    drawn = wide(node.cursor)
    if rules.draw == TO_WASTE:
        drawn = (root.redeals - node.redeals) * rules.talon_size
        drawn += wide(node.cursor) - node.left + root.left - root.cursor
    return max(0, min(drawn // rules.stage_length, len(tables.queues) - 1))


@inner
def _enqueue(tables: Tables, index: int, score: int) -> None:
    queue = tables.queues[_stage_of(tables, tables.nodes[index])]
    queue.end = index  # the queues share the entries, of which each node has one
    push(queue, tables.entries, score, index, wide(0), wide(0))
