"""The search: take the most promising waiting move, make it, and queue the moves that follow.

It goes in stages, from one dealt row to the next. Every node of a stage offers a deal to the
next one, which begins when this one has used its share of the nodes.
"""

from kabal_widget.games.spider.search.choices import (
    MOST_MOVES,
    best_filling,
    queue_deal,
    queue_moves,
)
from kabal_widget.games.spider.search.columns import joined, number_of
from kabal_widget.games.spider.search.layout import (
    DEAL,
    GAP,
    SPLITS,
    START,
    WIDTH,
    Record,
    Store,
    Tables,
)
from kabal_widget.games.spider.search.nodes import CROWDS, is_new, make_move, shows_more, sum_up
from kabal_widget.solver.jit import Array, inner, kernel, wide
from kabal_widget.solver.queues import NONE, clear, pop, push

SEARCHING, WON, EXHAUSTED, FULL = range(4)
#: Marks a card that lies on a face-down one.
ON_HIDDEN = 64
_BLIND_SHARE = 0.9
#: How full the set of columns may get. A stage's last move may add ten more.
_MOST_LOAD = 0.75
_AT_ONCE = -(1 << 20)


@kernel
def add_root(tables: Tables, cards: Array) -> None:
    """Add a node without a parent. `cards` has the columns, each ended by a 0."""
    progress = tables.progress[0]
    store = Store(tables.column_keys, tables.columns, tables.prices[0], progress)
    node, index, number = tables.nodes[progress.nodes], 0, wide(GAP)
    for card in cards:
        if not card:
            node.columns[index], index, number = number, index + 1, GAP
            continue
        top, hidden = card & ~ON_HIDDEN, wide(tables.columns[number].hidden)
        below, run = joined(tables.columns[number], number, top, wide(1))
        if card & ON_HIDDEN:
            below, run, hidden = number, 1, hidden + 1
        number = number_of(store, below, top, run, hidden)
    node.parent, node.moves, node.rows = NONE, 0, len(tables.stock)
    sum_up(tables.columns, progress, node)
    if is_new(tables.nodes, tables.seen, progress):
        progress.nodes += 1


@kernel
def advance(tables: Tables, most_tried: int) -> int:
    """Search from the first node until so many moves have been tried, and say how it ended.
    A later call takes it further. In a win, the last node is the won position."""
    progress, queue, later = tables.progress[0], tables.queues[0], tables.queues[1]
    if not progress.tried:
        progress.rows = tables.nodes[0].rows + 1
        clear(later, wide(0), wide(tables.nodes[0].cost))
        push(later, tables.entries, wide(0), wide(0), wide(0), wide(START))
    while progress.tried < most_tried:
        if not queue.waiting or _is_stage_full(tables):
            progress.is_cut |= queue.waiting > 0
            if not later.waiting:
                return FULL if progress.is_cut else EXHAUSTED
            if progress.tried and progress.nodes == len(tables.nodes):
                return FULL
            _begin_stage(tables)
        progress.tried += 1
        entry = pop(queue, tables.entries)
        are_splits = entry.to == SPLITS
        index = wide(entry.parent) if entry.to > DEAL else _add_child(tables, entry)
        if index == NONE:
            continue
        node = tables.nodes[index]
        if node.gaps == WIDTH and not node.rows:
            return WON
        if not are_splits:
            tables.crowds[node.covers & CROWDS - 1] += 1
            if node.rows:
                queue_deal(tables, index)
        queue_moves(tables, index, are_splits)
    return SEARCHING


@inner
def _is_stage_full(tables: Tables) -> bool:
    progress = tables.progress[0]
    return bool(
        progress.nodes >= progress.last_node
        or progress.columns >= progress.last_column
        or tables.queues[0].end + MOST_MOVES > len(tables.entries)
    )


@inner
def _begin_stage(tables: Tables) -> None:
    """The deals that waited become the stage's queue. The stages left share the room evenly, but
    a blind search needs little for its second."""
    progress, later = tables.progress[0], tables.queues[1]
    progress.rows -= 1
    share = 1 / (progress.rows + 1)
    if progress.is_blind and progress.rows:
        share = 1 if progress.tried else _BLIND_SHARE
    nodes, columns = len(tables.nodes), len(tables.columns) * _MOST_LOAD
    progress.last_node = progress.nodes + share * (nodes - progress.nodes)
    progress.last_column = progress.columns + share * (columns - progress.columns)
    tables.queues[0] = later
    tables.queues[0].end = nodes + 1  # the entries before are for the start, and each node's deal
    clear(later, later.end, later.zero)
    for index in range(CROWDS):
        tables.crowds[index] = 0


@inner
def _add_child(tables: Tables, entry: Record) -> int:
    """Make a waiting move. Gives the new node, if the search should go on from it."""
    progress = tables.progress[0]
    index, lift, to = progress.nodes, wide(entry.card), wide(entry.to)
    tables.nodes[index] = tables.nodes[entry.parent]
    node = tables.nodes[index]
    node.parent = entry.parent
    is_filling = to == DEAL and node.gaps > 0
    if is_filling:
        lift, to = best_filling(tables.columns, tables.prices[0], node)
        # An uncut search has already tried every way to fill the gaps.
        if not (lift and progress.is_cut):
            return NONE
    store = Store(tables.column_keys, tables.columns, tables.prices[0], progress)
    make_move(store, tables.stock, node, lift, to)
    is_stranded = sum_up(tables.columns, progress, node) < WIDTH and node.rows > 0
    if is_stranded or not (is_filling or is_new(tables.nodes, tables.seen, progress)):
        return NONE
    progress.nodes += 1
    if progress.is_blind and shows_more(node, tables.nodes[0]):
        return NONE
    if is_filling:
        push(tables.queues[0], tables.entries, wide(_AT_ONCE), index, wide(0), wide(DEAL))
        return NONE
    return wide(index)
