"""Runs the search from Python, in slices."""

from collections.abc import Iterable

import numpy as np

from kabal_widget.core.cards import DECK, RANK, SUIT
from kabal_widget.core.moves import COLUMNS, DRAW, Move, move_of
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.spider.search.best_first import ON_HIDDEN, SEARCHING, add_root, advance
from kabal_widget.games.spider.search.choices import MOST_MOVES
from kabal_widget.games.spider.search.layout import (
    COLUMN,
    DEAL,
    GAP,
    NODE,
    PROGRESS,
    RANK_BITS,
    UNSEEN,
    WIDTH,
    Tables,
)
from kabal_widget.games.spider.search.nodes import CROWDS
from kabal_widget.runtime import Work
from kabal_widget.solver.jit import Array
from kabal_widget.solver.queues import ENTRY, NONE, QUEUE
from kabal_widget.solver.search import MOST_VISITS, Budget, Visit
from kabal_widget.solver.visits import tell_nodes

UNSEEN_CARD = "??"
CODE = {card: 16 * SUIT[card] + RANK[card] for card in DECK} | {UNSEEN_CARD: UNSEEN}
_CARD = {code: card for card, code in CODE.items()}
#: Nodes and entries are numbered in 32 bits.
_MOST_NODES = 2**27
_SLICE_STATES = 40_000
_ENTRIES_PER_NODE = 8
#: More than the tables take whatever their capacity.
_FIXED_BYTES = 2**18
#: At most four slots of `seen` for each node, and one of the columns.
_BYTES_PER_NODE = NODE.itemsize + _ENTRIES_PER_NODE * ENTRY.itemsize + 4 * 4 + COLUMN.itemsize + 8


def capacity_of(memory_bytes: int) -> int:
    return min(max((memory_bytes - _FIXED_BYTES) // _BYTES_PER_NODE, 1), _MOST_NODES)


def new_tables(capacity: int, prices: Array, stock: Array) -> Tables:
    # The system hands out memory only as it is touched, so generous entries cost little.
    columns = max(2**11, 1 << capacity.bit_length() - 1)
    tables = Tables(
        progress=np.zeros(1, PROGRESS),
        prices=prices,
        stock=stock,
        column_keys=np.zeros(columns, np.int64),
        columns=np.zeros(columns, COLUMN),
        nodes=np.empty(capacity, NODE),
        seen=np.zeros(2 << capacity.bit_length(), np.int32),
        crowds=np.empty(CROWDS, np.int32),
        queues=np.zeros(2, QUEUE),
        entries=np.empty(_ENTRIES_PER_NODE * capacity + 2 * MOST_MOVES, ENTRY),
        by_rank=np.empty(RANK_BITS + 1, np.int64),
    )
    tables.column_keys[GAP] = NONE
    return tables


def _table_of(position: RulesPosition) -> Array:
    """The columns, as `add_root` takes them."""
    codes = []
    for column, hidden in zip(position.columns, position.face_down, strict=True):
        codes += [
            CODE[card] | ON_HIDDEN * (0 < depth <= hidden) for depth, card in enumerate(column)
        ]
        codes.append(0)
    return np.array(codes, np.int64)


def _stock_of(position: RulesPosition) -> Array:
    codes = [CODE[card] for card in position.stock]
    return np.array(codes, np.int8).reshape(-1, WIDTH)[::-1].copy()


class Attempt:
    """One search, of at most `capacity` nodes."""

    def __init__(
        self, position: RulesPosition, prices: Array, capacity: int, *, is_blind: bool = False
    ) -> None:
        self._position = position
        self.tables = new_tables(capacity, prices, _stock_of(position))
        self.tables.progress["is_blind"] = self.tables.progress["is_cut"] = is_blind
        add_root(self.tables, _table_of(position))

    @property
    def nodes(self) -> Array:
        return self.tables.nodes[: self.tables.progress["nodes"].item()]

    def avoid(self, positions: Iterable[RulesPosition]) -> None:
        """Before the run: count these as searched."""
        for position in positions:
            add_root(self.tables, _table_of(position))

    def run(self, budget: Budget) -> Work[int]:
        """How the search ended; SEARCHING if it was the budget that ended it."""
        tried, status, may_go_on = self.tables.progress["tried"], SEARCHING, budget.spend(0)
        while status == SEARCHING and may_go_on:
            before = tried.item()
            status = advance(self.tables, before + budget.next_slice(_SLICE_STATES))
            may_go_on = budget.spend(tried.item() - before)
            yield None
        return status

    def moves_to(self, index: int) -> tuple[Move, ...]:
        path, parents = [index], self.nodes["parent"]
        while path[-1]:
            path.append(parents.item(path[-1]))
        return tuple(self._moves(self.nodes[path[-2::-1]]))

    def tell(self, visit: Visit, budget: Budget) -> None:
        nodes = self.nodes[1 : MOST_VISITS + 1]
        moves, costs = self._moves(nodes), nodes["cost"].tolist()

        def step(index: int, parent: object) -> tuple[list[Move], int]:
            return [moves[index]], costs[index]

        tell_nodes(visit, self._position, nodes["parent"] - 1, step, budget)

    def _moves(self, nodes: Array) -> list[Move]:
        """The move that led to each node."""
        sources, counts = np.divmod(nodes["lift"], 16)
        lifted = self.tables.columns[self.nodes["columns"][nodes["parent"], sources]]
        cards = lifted["top"] + counts - 1
        return [
            DRAW if to == DEAL else move_of(f"{COLUMNS[source]}:{_CARD[card]}", COLUMNS[to])
            for source, card, to in np.column_stack((sources, cards, nodes["to"])).tolist()
        ]
