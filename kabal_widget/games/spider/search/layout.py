"""How the search holds positions.

A card is 16 * suit + rank, so a run in suit counts down by one. A column is its top run and the
column that lifting the run would leave. Each column is stored once, and known by its number, so a
position is ten numbers and the count of rows still to deal.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from kabal_widget.solver.jit import Array

#: One element of an array of the types below.
Record: TypeAlias = Any

WIDTH = 10
RANK_BITS, SUIT_SIZE = 15, 13
#: A card that the player has not seen. Nothing fits it.
UNSEEN = 15
#: The number of the empty column. Its `top` has rank 0.
GAP = 0
#: A move is `lift`, which is 16 * source + number of cards, and `to`: a column or one of these.
#: The last two are no moves: they ask for a node's splits, or for all its moves, to be queued.
DEAL, SPLITS, START = range(WIDTH, WIDTH + 3)

#: `run` is the length of the top run, and `hidden` the number of face-down cards. Where that is
#: more than in `below`, the run lies on a face-down card. The rest is explained with `PRICES`.
COLUMN = np.dtype(
    [("below", np.int32)]
    + [(name, np.int16) for name in ("mess", "depth", "cost")]
    + [(name, np.int8) for name in ("top", "run", "hidden", "size")],
    align=True,
)
#: A position, reached by a move from the node `parent`. `covers` is a hash of the number of
#: face-down cards in each column, and `key` one of the columns.
NODE = np.dtype(
    [("columns", np.int32, WIDTH)]
    + [(name, np.int32) for name in ("parent", "key", "cost", "moves", "covers")]
    + [(name, np.uint8) for name in ("lift", "to", "rows", "gaps")],
    align=True,
)
#: How many nodes and columns there are, and how many moves have been tried. The present stage has
#: `rows` still to deal, and may go on to the `last_node` or the `last_column`. A search `is_cut`
#: once it has left a move untried. One that `is_blind` stops at each turned or dealt card.
PROGRESS = np.dtype(
    [(name, np.int64) for name in ("nodes", "columns", "tried", "rows", "last_node", "last_column")]
    + [("is_cut", np.bool_), ("is_blind", np.bool_)],
    align=True,
)


class Store(NamedTuple):
    """The part of `Tables` that making a column takes. Fewer arguments compile faster."""

    keys: Array
    columns: Array
    prices: Record
    progress: Record


class Tables(NamedTuple):
    """The memory of one search."""

    #: One PROGRESS, and one PRICES.
    progress: Array
    prices: Array
    #: The stock's rows. The last is dealt first.
    stock: Array
    #: A set of keys, in which a column's slot is its number, and the COLUMN for each slot.
    column_keys: Array
    columns: Array
    nodes: Array
    #: A hash table of the nodes, which holds 1 + their indexes.
    seen: Array
    #: How many of the stage's nodes have each value of `covers`.
    crowds: Array
    #: The moves that wait in this stage, those that wait for the next, and the entries of both.
    queues: Array
    entries: Array
    #: For the node in hand, the set of columns with each rank on top.
    by_rank: Array
