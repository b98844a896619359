"""Judges moves by how many orders of the unseen cards a brief search wins after them."""

import numpy as np

from kabal_widget.core.moves import Move
from kabal_widget.games.pyramid.rules import PyramidPosition
from kabal_widget.games.pyramid.search.best_first import RUN, WON, advance
from kabal_widget.games.pyramid.search.bounds import bounds_of
from kabal_widget.games.pyramid.search.state import deals_of, ranks_of, start_of
from kabal_widget.games.pyramid.search.tables import Tables
from kabal_widget.solver.jit import Array, kernel

#: How many orders are tried, and the nodes that each may have. Most wins take very few nodes, so
#: the second round is only for when the first has won nothing.
ROUNDS = ((200, 2**10), (12, 2**14))


def most_promising(position: PyramidPosition, moves: list[Move], unseen: int) -> Move:
    """The last `unseen` cards of the stock may be in any order. Of equal moves, the first."""
    ranks = np.sort(ranks_of(position)[-unseen:])
    generator = np.random.default_rng(unseen)
    for count, room in ROUNDS:
        orders = generator.permuted(np.tile(ranks, (count, 1)), axis=1)
        wins = [_wins(position.after(move), orders, room) for move in moves]
        if any(wins):
            break
    return moves[wins.index(max(wins))]


def _wins(position: PyramidPosition, orders: Array, room: int) -> int:
    ranks = np.tile(ranks_of(position), (len(orders), 1))
    ranks[:, -orders.shape[1] :] = orders
    tables, runs = Tables.with_room(room), np.zeros(len(orders), RUN)
    tables.nodes[:1], runs["size"] = start_of(position), 1
    return _count_wins(runs, deals_of(position, ranks), bounds_of(position.slots), *tables)


@kernel
def _count_wins(
    runs: Array,
    deals: Array,
    bounds: Array,
    queue: Array,
    entries: Array,
    nodes: Array,
    steps: Array,
    keys: Array,
    newest: Array,
) -> int:
    wins = 0
    for index in range(len(deals)):
        for slot in range(len(keys)):
            keys[slot] = 0
        run, deal, until = runs[index:], deals[index:], len(nodes)
        wins += advance(run, deal, bounds, until, queue, entries, nodes, steps, keys, newest) == WON
    return wins
