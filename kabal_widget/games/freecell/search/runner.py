"""Runs the search from Python: one start in slices, or many starts in one call."""

from collections.abc import Iterator

import numpy as np

from kabal_widget.core import moves as places
from kabal_widget.core.cards import DECK
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.freecell.search.best_first import ENDING, FULL, SEARCHING, advance
from kabal_widget.games.freecell.search.layout import CELL, MOST_COLUMNS
from kabal_widget.games.freecell.search.starts import numbered_cards, start_of
from kabal_widget.games.freecell.search.tables import Rules, Tables
from kabal_widget.runtime import Work
from kabal_widget.solver.jit import Array
from kabal_widget.solver.search import Budget, Visit
from kabal_widget.solver.visits import tell_nodes

_SLICE_NODES = 20_000
_PLACE = {**dict(enumerate(places.COLUMNS[:MOST_COLUMNS])), CELL: places.ANY_CELL}


def attempt_each(starts: Array, weights: Array, capacity: int, width: int = 0) -> Array:
    """An ENDING for each start. Nothing interrupts this, so it is for small capacities."""
    endings = np.empty(len(starts), ENDING)
    advance(starts, weights, capacity, endings, *Tables.for_search(capacity, width))
    return endings


class BestFirstSearch:
    """A greedy search of at most `capacity` nodes or, given a `width`, a beam search."""

    def __init__(
        self,
        position: RulesPosition,
        weights: Array,
        capacity: int,
        width: int = 0,
        to_beat: int = 0,
        *,
        single_cards: bool = False,
    ) -> None:
        rules = Rules(len(position.cells), len(position.columns), 1 if single_cards else 13)
        self._position = position
        self._weights = weights
        self._tables = Tables.for_search(capacity, width, to_beat, rules)
        self._size = 0

    def run(self, budget: Budget) -> Work[int]:
        """How the search ended; SEARCHING if it was the budget that ended it."""
        start, endings = start_of(self._position), np.empty(1, ENDING)
        status, capacity = SEARCHING, len(self._tables.nodes)
        may_go_on = budget.spend(0)
        while status == SEARCHING and may_go_on:
            if self._size == capacity:
                return FULL
            allowed = budget.next_slice(_SLICE_NODES)
            advance(
                start, self._weights, min(self._size + allowed, capacity), endings, *self._tables
            )
            before, (status, self._size, _) = self._size, endings.item()
            may_go_on = budget.spend(self._size - before)
            yield None
        return status

    def winning_moves(self) -> tuple[Move, ...]:
        path, parents = [self._size - 1], self._tables.nodes["parent"]
        while path[-1]:
            path.append(parents.item(path[-1]))
        return moves_along(self._tables.nodes[path[::-1]], self._position)

    def tell(self, visit: Visit, budget: Budget) -> None:
        nodes = self._tables.nodes[: self._size]

        def step(index: int, parent: Position) -> tuple[Iterator[Move], int]:
            assert isinstance(parent, RulesPosition)
            return _steps(nodes[index : index + 1], parent), int(nodes[index]["score"])

        tell_nodes(visit, self._position, nodes["parent"], step, budget)


def moves_along(line: Array, start: RulesPosition) -> tuple[Move, ...]:
    return tuple(_with_cells_named(_steps(line, start), start))


def _steps(line: Array, before: RulesPosition) -> Iterator[Move]:
    """The moves along a line of nodes: each one's own, and then the safe cards' moves up."""
    cards, last = numbered_cards(before), line[-1]
    sent = len(DECK) - len(cards) + sum(before.foundations)
    up, depths = int(last["up"]), last["depth"].tolist()
    by_turn = {depths[number]: card for number, card in cards.items() if up >> number & 1}
    for card, to, up in zip(*(line[name].tolist() for name in ("card", "to", "up")), strict=True):
        if to in _PLACE:
            yield places.move_of(cards[card], _PLACE[to])
        for turn in range(sent, up.bit_count()):
            yield places.move_of(by_turn[turn], places.FOUNDATION)
        sent = up.bit_count()


def _with_cells_named(moves: Iterator[Move], start: Position) -> Iterator[Move]:
    """The search doesn't tell the cells apart, so each card is given the leftmost free one."""
    cells = list(start.cells)
    for move in moves:
        if move.card in cells:
            cells[cells.index(move.card)] = None
        if move.to == places.ANY_CELL:
            free = cells.index(None)
            cells[free] = move.card
            move = places.move_of(move.card, places.CELLS[free])
        yield move
