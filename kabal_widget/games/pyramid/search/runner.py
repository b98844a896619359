"""Runs one search from Python, in slices, and turns its nodes into the engine's moves."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from kabal_widget.core.cards import RANK, Cards
from kabal_widget.core.moves import DRAW, FOUNDATION, Move, move_of
from kabal_widget.core.position import Position
from kabal_widget.games.pyramid.rules import PyramidPosition
from kabal_widget.games.pyramid.search.best_first import FULL, RUN, SEARCHING, advance, index_nodes
from kabal_widget.games.pyramid.search.bounds import bounds_of
from kabal_widget.games.pyramid.search.state import (
    KING,
    deals_of,
    numbered_cards,
    ranks_of,
    start_of,
)
from kabal_widget.games.pyramid.search.tables import BYTES_PER_NODE, Tables
from kabal_widget.runtime import Work
from kabal_widget.solver.search import Budget, Visit
from kabal_widget.solver.visits import tell_nodes

_SLICE_NODES = 5000
_SLICE_KEYS = 200_000
_FIRST_ROOM = 2**10


class BestFirstSearch:
    def __init__(self, position: PyramidPosition, *, shortest: bool, goal: Cards = ()) -> None:
        self._position = position
        self._deal = deals_of(position, ranks_of(position)[None])
        self._bounds = bounds_of(position.slots, goal)
        self._run = np.array([(shortest, 1, 0, 0)], RUN)
        self._tables = Tables.with_room(_FIRST_ROOM)
        self._tables.nodes[:1] = start_of(position)

    def run(self, budget: Budget) -> Work[int]:
        """How the search ended; SEARCHING or FULL if it was the budget that ended it."""
        status, may_go_on = SEARCHING, self._index(budget)
        while may_go_on and (status == SEARCHING or (status == FULL and self._grow(budget))):
            before = self._count("searched")
            until = before + budget.next_slice(_SLICE_NODES)
            status = advance(self._run, self._deal, self._bounds, until, *self._tables)
            may_go_on = budget.spend(self._count("searched") - before)
            yield None
        return status

    @property
    def lower_bound(self) -> int:
        """In A*, no node that is still waiting promises fewer moves than the latest did."""
        node = self._tables.nodes[self._count("last")]
        return int(node["moves"]) + int(self._bounds["removals"][node["shape"]])

    def _count(self, name: str) -> int:
        return int(self._run[name][0])

    def _grow(self, budget: Budget) -> bool:
        """Make room for more nodes, if the budget allows it."""
        old = len(self._tables.nodes)
        most = budget.memory_bytes // BYTES_PER_NODE - old  # both are there during the copy
        room = max((old * 2**times for times in (1, 2) if old * 2**times <= most), default=0)
        if room:
            self._tables = self._tables.widened(room)
        return bool(room) and self._index(budget)

    def _index(self, budget: Budget) -> bool:
        """Fill a new table of keys, if the budget allows it."""
        tables, size = self._tables, self._count("size")
        for first in range(0, size, _SLICE_KEYS):
            end = min(size, first + _SLICE_KEYS)
            index_nodes(self._deal, tables.nodes, tables.keys, tables.newest, first, end)
            if not budget.spend(0):
                return False
        return True

    def winning_moves(self) -> tuple[Move, ...]:
        path = [self._count("last")]
        while path[-1]:
            path.append(int(self._tables.nodes[path[-1]]["parent"]))
        moves: list[Move] = []
        position: Position = self._position
        for index in reversed(path):
            step = list(self._moves_to(index, position))
            moves += step
            position = reduce(Position.after, step, position)
        return tuple(moves)

    def tell(self, visit: Visit, budget: Budget) -> None:
        nodes, removals = self._tables.nodes[: self._count("size")], self._bounds["removals"]

        def step(index: int, parent: Position) -> tuple[Iterator[Move], int]:
            return self._moves_to(index, parent), int(removals[nodes[index]["shape"]])

        tell_nodes(visit, self._position, nodes["parent"], step, budget)

    def _moves_to(self, index: int, position: Position) -> Iterator[Move]:
        """The moves to a node from its parent's position."""
        if not index:
            return
        nodes, names = self._tables.nodes, numbered_cards(self._position)
        node = nodes[index]
        for _ in range(node["moves"] - nodes[node["parent"]]["moves"] - 1):
            kings = [card for card in position.stock[:1] if RANK[card] == KING]
            move = move_of(kings[0], FOUNDATION) if kings else DRAW
            position = position.after(move)
            yield move
        card, partner = names[node["card"]], names[node["partner"]]
        yield position.resolve(move_of(card, FOUNDATION if partner == card else partner))
