"""The nodes of a search, in the order in which they were added. Node 0 is the start."""

from array import array
from collections.abc import Iterator, Mapping
from typing import Any

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import steps_from
from kabal_widget.readers.leaps import bridged
from kabal_widget.readers.reading import read_line

#: What a node is, by its number in `Nodes.kinds`. js/src/tree/shape.ts has the same order.
KINDS = ("inner", "leaf", "repeat", "dead_end", "winning")
INNER, LEAF, REPEAT, DEAD_END, WINNING = range(len(KINDS))


def _fingerprint(position: Position) -> int:
    """The key itself would take more memory than the position, and 64 bits hardly collide."""
    return hash(position.key)


class Nodes:
    """Lists with an entry for each node. They only grow, so another thread may read them."""

    def __init__(self, start: Position) -> None:
        self.positions = [start]
        self.labels: list[Mapping[str, Any]] = [{}]
        self.parents = array("i", [-1])
        self.depths = array("i", [0])
        #: All but WINNING, which moves when a shorter win is found.
        self.kinds = bytearray([LEAF])
        #: The won node that is nearest the start.
        self.won = 0 if start.is_won else None
        #: Its keys are the labels' names, in the order of their first use.
        self.names: dict[str, Any] = {}
        self._first_of = {_fingerprint(start): 0}
        self._by_identity = {id(start): 0}
        #: For a leaf, a position that it leads to and that the tree lacked when last asked.
        self._ways_on: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self.kinds)

    def first(self, position: Position) -> int | None:
        """The first node with this position, in any order of columns and cells."""
        return self._first_of.get(_fingerprint(position))

    def find(self, position: Position) -> int | None:
        """The very object's node if it has one, since a search may go on from a repeat."""
        node = self._by_identity.get(id(position))
        return self.first(position) if node is None else node

    def add(self, position: Position, parent: int, labels: Mapping[str, Any]) -> None:
        node, depth = len(self.kinds), self.depths[parent] + 1
        is_new = self._first_of.setdefault(_fingerprint(position), node) == node
        self._by_identity.setdefault(id(position), node)
        self.positions.append(position)
        self.labels.append(labels)
        self.names.update(labels)
        self.parents.append(parent)
        self.depths.append(depth)
        self.kinds.append(LEAF if is_new else REPEAT)
        if is_new and self.kinds[parent] != REPEAT:
            self.kinds[parent] = INNER
        if position.is_won and (self.won is None or depth < self.depths[self.won]):
            self.won = node

    def label_start(self, labels: Mapping[str, Any]) -> None:
        self.labels[0] = {**self.labels[0], **labels}
        self.names.update(labels)

    def path(self, node: int | None) -> list[int]:
        """From the start to a node; nothing for None."""
        backwards = []
        while node is not None and node >= 0:
            backwards.append(node)
            node = self.parents[node]
        return backwards[::-1]

    def kinds_with_win(self) -> bytearray:
        kinds = self.kinds.copy()
        for node in self.path(self.won):
            kinds[node] = WINNING
        return kinds

    def moves_to(self, node: int) -> list[tuple[Position, Move]]:
        """The moves from the node's parent, each with the position before it; [] if none fit."""
        if node == 0:
            return []
        parent = self.positions[self.parents[node]]
        line = read_line(list(bridged([parent, self.positions[node]])), parent)
        return [] if line.fault else list(steps_from(parent, line.moves))

    def leaves(self, count: int) -> Iterator[int]:
        """Among the first `count` nodes."""
        return (node for node, kind in enumerate(self.kinds[:count]) if kind == LEAF)

    def is_dead_end(self, leaf: int) -> bool:
        """Whether every legal move leads to a position that the tree has, or there is none."""
        position = self.positions[leaf]
        is_still_open = leaf in self._ways_on and self._ways_on[leaf] not in self._first_of
        if is_still_open or position.is_won:
            return False
        for move in position.legal_moves():
            if (reached := _fingerprint(position.after(move))) not in self._first_of:
                self._ways_on[leaf] = reached
                return False
        return True
