"""Runs the depth-first search from Python, starting over in a new order after every slice."""

from collections.abc import Iterable

import numpy as np

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.games.yukon.search.depth_first import (
    FRAME,
    MOST_DEPTH,
    SEARCHING,
    STEP_BITS,
    UNLISTED,
    advance,
)
from kabal_widget.games.yukon.search.lines import moves_for
from kabal_widget.games.yukon.search.masks import ALL
from kabal_widget.games.yukon.search.state import encode
from kabal_widget.games.yukon.search.steps import Steps
from kabal_widget.runtime import Work
from kabal_widget.solver.jit import Array
from kabal_widget.solver.search import MOST_VISITS, Budget, Visit
from kabal_widget.solver.visits import tell_nodes

_SLICE_STATES = 500
_BYTES_PER_SLOT = 16
_SLOTS_PER_STATE = 1.5


def most_states(budget: Budget) -> int:
    """How many states an attempt has the memory for."""
    slots = max(2, (budget.memory_bytes - 1) // _BYTES_PER_SLOT)
    return int(2 ** (slots.bit_length() - 1) / _SLOTS_PER_STATE)


class Attempt:
    """A search of the position, or of the easier game in which some cards are `free`."""

    def __init__(self, position: Position, free: int = 0, seed: int = 0, goal: int = ALL) -> None:
        self._position, self._seed, self.goal = position, seed, goal
        self._start, self._state = encode(position, free, goal)
        self._line = np.zeros(MOST_DEPTH, FRAME)
        self._depth = 0

    def run(self, states: int, budget: Budget) -> Work[int]:
        """How it ended; SEARCHING if the states or the budget ran out."""
        slots = 2 ** int(states * _SLOTS_PER_STATE - 1).bit_length()
        keys, checks = np.zeros((2, slots), np.int64)
        status, may_go_on = SEARCHING, budget.spend(0)
        while status == SEARCHING and states and may_go_on:
            self._line[0], self._depth = (*self._state, 0, UNLISTED, 0), 0
            status, used = self._advance(
                keys, checks, budget.next_slice(min(states, _SLICE_STATES))
            )
            self._seed += 1
            states, may_go_on = states - used, budget.spend(used)
            yield None
        return status

    def steps(self) -> Steps:
        """Those of the line that the search has reached."""
        choices = self._line["choice"][1 : self._depth + 1]
        return tuple(choice % (1 << STEP_BITS) for choice in choices.tolist())

    def _advance(self, keys: Array, checks: Array, most: int) -> tuple[int, int]:
        status, self._depth, used = advance(
            self._start, self._line, self._depth, keys, checks, most, self._seed
        )
        return status, used


class WatchedAttempt(Attempt):
    """The same search, stopped at each of its first states to note how it got there."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        #: By its parent and its step, each node's number and score.
        self._nodes: dict[tuple[int, int], tuple[int, int]] = {}

    def tell(self, visit: Visit, budget: Budget) -> None:
        nodes = [(step, score) for (_, step), (_, score) in self._nodes.items()]

        def moves(index: int, parent: Position) -> tuple[Iterable[Move], int]:
            step, score = nodes[index]
            return moves_for(parent, [step]), score

        tell_nodes(visit, self._position, (parent for parent, _ in self._nodes), moves, budget)

    def _advance(self, keys: Array, checks: Array, most: int) -> tuple[int, int]:
        if len(self._nodes) >= MOST_VISITS:
            return super()._advance(keys, checks, most)
        status, used = SEARCHING, 0
        while status == SEARCHING and used < most:
            status, one = super()._advance(keys, checks, 1)
            used, node = used + one, -1
            for choice in self._line["choice"][1 : self._depth + 1].tolist():
                score, step = divmod(choice, 1 << STEP_BITS)
                node, _ = self._nodes.setdefault((node, step), (len(self._nodes), score))
        return status, used
