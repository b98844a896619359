"""One depth-first search, which Python runs a slice at a time."""

import numpy as np

from kabal_widget.games.klondike.search.depth_first import (
    FULL,
    PAUSED,
    SEARCH,
    advance,
    trace,
)
from kabal_widget.games.klondike.search.state import Record, State
from kabal_widget.solver.table import copy_keys

_FIRST_SLOTS = 1 << 12
_GROWTH = 8
#: After this many states the search starts over, in another order.
_PATIENCE = 600


class DepthFirstSearch:
    """`status` is PAUSED until the search has won, lost, or filled its memory."""

    def __init__(self, state: State, layout: Record, memory_bytes: int) -> None:
        self.state, self.layout = state, layout
        self.status = PAUSED
        self._memory_bytes = memory_bytes
        self._search = np.zeros(1, SEARCH)[0]
        self._search["states"][0], self._search["depth"] = self.state, -1
        self._table = np.zeros(_FIRST_SLOTS, np.int64)

    @property
    def effort(self) -> int:
        return int(self._search["visited"] + self._search["choices"]["family"]["seen"])

    @property
    def depth(self) -> int:
        return int(self._search["depth"])

    def run(self, states: int, patience: int = _PATIENCE) -> int:
        """Search about this many more states, and say how many it came to."""
        before = self.effort
        while self.status == PAUSED and self.effort < before + states:
            if 2 * self._search["lost"] >= len(self._table):
                self._grow()
            else:
                self.status = advance(
                    self._search, self.layout, self._table, before + states, patience
                )
        return self.effort - before

    def win(self) -> list[int]:
        """The choices of the win that was found, which leave only built cards."""
        return self.choices(self.depth + 1)

    def choices(self, length: int) -> list[int]:
        """The first choices of the present path, and those that they force."""
        line = np.empty(52 + 1, np.int64)  # a choice that is left out is written first
        size = trace(self._search, self.layout, self.state, line, length)
        return list(line[:size].tolist())

    def _grow(self) -> None:
        room = (self._memory_bytes - self._table.nbytes) // self._table.itemsize
        slots = min(_GROWTH * len(self._table), 1 << max(room, 1).bit_length() - 1)
        if slots <= len(self._table):
            self.status = FULL
            return
        table = np.zeros(slots, np.int64)
        copy_keys(self._table, table)
        self._table = table
