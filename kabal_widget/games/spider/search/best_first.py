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
from kabal_widget.games.spider.search.columns import laid, number_of
from kabal_widget.games.spider.search.layout import DEAL, GAP, SPLITS, WIDTH, Tables, wide
from kabal_widget.games.spider.search.nodes import CROWDS, is_new, make_move, shows_more, sum_up
from kabal_widget.solver.jit import Array, inner, kernel
from kabal_widget.solver.queues import NONE, clear, pop, push

SEARCHING, WON, EXHAUSTED, FULL = range(4)
#: Marks a card that lies on a face-down one.
ON_HIDDEN = 64
#: The nodes that a blind search keeps for filling gaps and dealing.
_BLIND_DEALS = 24
_AT_ONCE = -(1 << 20)


@kernel
def add_root(tables: Tables, cards: Array) -> None:
    """Add a node without a parent. `cards` has the columns, each ended by a 0."""
    progress = tables.progress[0]
    node, index, number = tables.nodes[progress.nodes], 0, wide(GAP)
    for card in cards:
        if not card:
            node.columns[index], index, number = number, index + 1, GAP
            continue
        below, top, run, hidden = laid(tables, number, card & ~ON_HIDDEN, wide(1))
        if card & ON_HIDDEN:
            below, run, hidden = number, 1, hidden + 1
        number = number_of(tables, below, top, run, hidden)
    node.parent, node.moves, node.rows = NONE, 0, len(tables.stock)
    sum_up(tables, node)
    if is_new(tables, progress.nodes):
        progress.nodes += 1


@kernel
def advance(tables: Tables, most_tried: int) -> int:
    """Search from the first node until so many moves have been tried, and say how it ended.
    A later call takes it further. In a win, the last node is the won position."""
    progress, queue = tables.progress[0], tables.queues[0]
    if not progress.tried:
        progress.rows = tables.nodes[0].rows + 1
        clear(tables.queues[1], wide(0), wide(tables.nodes[0].cost))
    while progress.tried < most_tried:
        if 4 * (progress.columns + WIDTH) > 3 * len(tables.columns):
            return FULL
        if not progress.tried or not queue.waiting or _is_stage_full(tables):
            if progress.tried:
                progress.is_cut |= queue.waiting > 0
                if not tables.queues[1].waiting or progress.nodes == len(tables.nodes):
                    return FULL if progress.is_cut or tables.queues[1].waiting else EXHAUSTED
            _begin_stage(tables)
        index, are_splits = _next_node(tables) if progress.tried else (0, False)
        progress.tried += 1
        if index == NONE:
            continue
        node = tables.nodes[index]
        if node.gaps == WIDTH and not node.rows:
            return WON
        if progress.is_blind and shows_more(node, tables.nodes[0]):
            continue
        if not are_splits:
            tables.crowds[node.covers & CROWDS - 1] += 1
            if node.rows:
                queue_deal(tables, index)
        queue_moves(tables, index, are_splits)
    return SEARCHING


@inner
def _is_stage_full(tables: Tables) -> bool:
    progress, queue = tables.progress[0], tables.queues[0]
    return bool(
        progress.nodes >= progress.stage_end or queue.end + MOST_MOVES > len(tables.entries)
    )


@inner
def _begin_stage(tables: Tables) -> None:
    """The deals that waited become the stage's queue. They have the first entries, one a node."""
    progress, queue, later = tables.progress[0], tables.queues[0], tables.queues[1]
    progress.rows -= 1
    room = len(tables.nodes) - progress.nodes
    if progress.is_blind:
        share = room if progress.tried else room - _BLIND_DEALS
    else:
        share = room // (progress.rows + 1)
    progress.stage_end = progress.nodes + max(1, share)
    tables.queues[0] = later
    queue.end = len(tables.nodes)
    clear(later, later.end, later.zero)
    for index in range(CROWDS):
        tables.crowds[index] = 0


@inner
def _next_node(tables: Tables) -> tuple[int, bool]:
    """Try the best waiting move. Gives the node to go on from, and whether with its splits."""
    progress, queue = tables.progress[0], tables.queues[0]
    entry, index = pop(queue, tables.entries), progress.nodes
    if entry.to == SPLITS:
        return wide(entry.parent), True
    tables.nodes[index] = tables.nodes[entry.parent]
    node, lift, to = tables.nodes[index], wide(entry.card), wide(entry.to)
    node.parent = entry.parent
    is_filling = to == DEAL and node.gaps > 0
    if is_filling:
        lift, to = best_filling(tables, node)
        if not lift:
            return NONE, False
    make_move(tables, node, lift, to)
    cards = sum_up(tables, node)
    if node.rows and cards < WIDTH:
        return NONE, False
    if is_filling:
        if progress.is_cut:
            progress.nodes += 1
            if not (progress.is_blind and shows_more(node, tables.nodes[0])):
                push(queue, tables.entries, wide(_AT_ONCE), index, wide(0), wide(DEAL))
        return NONE, False
    if not is_new(tables, index):
        return NONE, False
    progress.nodes += 1
    return index, False
