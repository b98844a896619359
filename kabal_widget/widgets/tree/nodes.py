"""The nodes of a search, in the order in which they were added. Node 0 is the start.

Step k of a search is the moment after its first k expansions, when it is about to make the next.
"""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import steps_from
from kabal_widget.readers.leaps import bridged
from kabal_widget.readers.reading import read_line
from kabal_widget.runtime import Work

#: What a node is, by its number in `Nodes.kinds`. js/src/tree/shape.ts has the same order.
KINDS = ("expanded", "open", "repeat", "dead_end", "winning")
EXPANDED, OPEN, REPEAT, DEAD_END, WINNING = range(len(KINDS))
_NEVER = 2**31 - 1


def _fingerprint(position: Position) -> object:
    """The key takes more memory than the position, and 64 bits hardly collide. A browser has 32."""
    return hash(position.key) if sys.hash_info.width >= 64 else position.key


def _has_no_move(position: Position) -> bool:
    return not (position.legal_moves() or position.is_won)


@lru_cache(maxsize=1)
def _moves_by_result(position: Position) -> dict[Position, Move]:
    """Kept for the next node, which is often a sibling."""
    return {position.after(move): move for move in position.legal_moves()}


class Nodes:
    """Lists with an entry for each node. They only grow, so another thread may read them."""

    def __init__(self, start: Position) -> None:
        self.positions = [start]
        self.labels: list[Mapping[str, Any]] = [{}]
        self.parents = array("i", [-1])
        self.depths = array("i", [0])
        #: All but WINNING, which moves when a shorter win is found.
        self.kinds = bytearray([OPEN])
        #: The first step at which the node is no longer on the open list.
        self.closed_at = array("i", [_NEVER])
        #: For each step: the node that is expanded next, and how many nodes there are by then.
        self.expansions, self.reached = array("i"), array("i")
        #: The won node that is nearest the start.
        self.won = 0 if start.is_won else None
        #: Its keys are the labels' names, in the order of their first use.
        self.names: dict[str, Any] = {}
        self._first_of = {_fingerprint(start): 0}
        self._by_identity = {id(start): 0}
        #: By fingerprint and depth.
        self._repeats: dict[tuple[object, int], int] = {}
        #: What the last expansion changed: each node, its kind and its `closed_at` before.
        self._before_expansion: list[tuple[int, int, int]] = []
        self._checked_for_moves = 0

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
        parent = self._parent_by_label(parent, labels.get("g"))
        node, depth, fingerprint = len(self.kinds), self.depths[parent] + 1, _fingerprint(position)
        is_new = self._first_of.setdefault(fingerprint, node) == node
        if not is_new:
            self._repeats.setdefault((fingerprint, depth), node)
        self._by_identity.setdefault(id(position), node)
        self.positions.append(position)
        self.labels.append(labels)
        self.names.update(labels)
        self.parents.append(parent)
        self.depths.append(depth)
        self.closed_at.append(_NEVER if is_new else 0)
        self.kinds.append(OPEN if is_new else REPEAT)
        if self.kinds[parent] != EXPANDED:
            self._close(parent, EXPANDED)
        if position.is_won and (self.won is None or depth < self.depths[self.won]):
            self.won = node

    def _parent_by_label(self, found: int, g: object) -> int:
        """A search that keeps one object for each position passes that object, whichever node of
        the position it goes on from. Where the label g counts moves, a child's g tells the node."""
        if not (isinstance(g, int) and g != self.depths[found] + 1 and self._counts_moves(found)):
            return found
        fingerprint = _fingerprint(self.positions[found])
        meant = self._first_of[fingerprint]
        if self.depths[meant] != g - 1:
            meant = self._repeats.get((fingerprint, g - 1), found)
        if meant == found or not self._counts_moves(meant):
            return found
        if self._is_latest_expansion(found) and self.reached[-1] == len(self):
            for node, kind, closed_at in self._before_expansion:
                self.kinds[node], self.closed_at[node] = kind, closed_at
            del self.expansions[-1], self.reached[-1]
            self.expand(meant)
        return meant

    def _counts_moves(self, node: int) -> bool:
        g = self.labels[node].get("g", 0)
        return isinstance(g, int) and g == self.depths[node]

    def _is_latest_expansion(self, node: int) -> bool:
        return bool(self.expansions) and self.expansions[-1] == node

    def expand(self, node: int) -> None:
        changed = node, self._first_of[_fingerprint(self.positions[node])]
        self._before_expansion = [(n, self.kinds[n], self.closed_at[n]) for n in changed]
        reached, is_again = len(self), self._is_latest_expansion(node)
        while self.parents[reached - 1] == node and not is_again:
            reached -= 1  # the search has added the children first
        self.reached.append(reached)
        self.expansions.append(node)
        if self.kinds[node] != EXPANDED or reached < len(self):
            self._close(node, DEAD_END if _has_no_move(self.positions[node]) else EXPANDED)

    def _close(self, node: int, kind: int) -> None:
        """A repeat that the search goes on from has taken the first node's place on the list."""
        first = self._first_of[_fingerprint(self.positions[node])]
        if first != node and self.kinds[first] == OPEN:
            self.kinds[first], self.closed_at[first] = REPEAT, bisect_right(self.reached, node)
        self.kinds[node], self.closed_at[node] = kind, len(self.expansions)

    def label_start(self, labels: Mapping[str, Any]) -> None:
        self.labels[0] = {**self.labels[0], **labels}
        self.names.update(labels)

    def finding_dead_ends(self) -> Work[None]:
        """Among the leaves of a search that doesn't tell of its expansions. Stops if it goes on."""
        count = len(self)
        while self._checked_for_moves < count == len(self) and not self.expansions:
            node = self._checked_for_moves
            if self.kinds[node] == OPEN and _has_no_move(self.positions[node]):
                self.kinds[node] = DEAD_END
            self._checked_for_moves = node + 1
            yield None

    def path(self, node: int | None) -> list[int]:
        """From the start to a node; nothing for None."""
        backwards = []
        while node is not None and node >= 0:
            backwards.append(node)
            node = self.parents[node]
        return backwards[::-1]

    def counts(self) -> list[int]:
        """In the order of `KINDS`. A node on the winning path counts as its own kind."""
        counts = [*map(self.kinds.count, range(WINNING))]
        counts[EXPANDED] = len(self.expansions) or counts[EXPANDED]
        return counts

    def moves_to(self, node: int) -> list[tuple[Position, Move]]:
        """The moves from the node's parent, each with the position before it; [] if none fit."""
        if node == 0:
            return []
        parent = self.positions[self.parents[node]]
        if move := _moves_by_result(parent).get(self.positions[node]):
            return [(parent, move)]
        line = read_line(list(bridged([parent, self.positions[node]])), parent)
        return [] if line.fault else list(steps_from(parent, line.moves))

    def expansion_numbers(self) -> dict[int, int]:
        """For each node that was expanded, its first place in the order of expansion, from 1."""
        return {node: step for step, node in reversed(list(enumerate(self.expansions, 1)))}

    def records(self) -> Iterator[dict[str, Any]]:
        numbers, winning = self.expansion_numbers(), set(self.path(self.won))
        for node, labels in enumerate(self.labels):
            own = {
                "node": node,
                "parent": self.parents[node] if node else None,
                "depth": self.depths[node],
                "move": ", ".join(str(move) for _, move in self.moves_to(node)),
                "kind": KINDS[self.kinds[node]],
                "expanded": numbers.get(node),
                "winning": node in winning,
            }
            yield own | {"label_" * (name in own) + name: labels.get(name) for name in self.names}
