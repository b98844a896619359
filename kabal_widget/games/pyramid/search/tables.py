"""The memory of a search."""

from typing import NamedTuple, Self

import numpy as np

from kabal_widget.games.pyramid.search.state import NODE
from kabal_widget.games.pyramid.search.steps import MOST_STEPS
from kabal_widget.solver import queues
from kabal_widget.solver.jit import Array

#: A node, its entry in the queue, and two slots of two words in the table of keys.
BYTES_PER_NODE = NODE.itemsize + queues.ENTRY.itemsize + 2 * 2 * 8


class Tables(NamedTuple):
    queue: Array
    entries: Array
    nodes: Array
    steps: Array
    keys: Array
    #: The last node that has each of the `keys`.
    newest: Array

    @classmethod
    def with_room(cls, room: int) -> Self:
        """For so many nodes, a power of two."""
        keys, newest = np.zeros((2 * room, 2), np.int64).T  # side by side, in one line of cache
        queue, entries = np.empty(1, queues.QUEUE), np.empty(room, queues.ENTRY)
        return cls(
            queue, entries, np.empty(room, NODE), np.empty(MOST_STEPS + 1, NODE), keys, newest
        )

    def widened(self, room: int) -> Self:
        """With the same queue and nodes, and no keys yet."""
        wider = self.with_room(room)
        for old, new in zip(self[:3], wider, strict=False):
            new.view(np.uint8)[: old.nbytes] = old.view(np.uint8)  # far quicker than by fields
        return wider
