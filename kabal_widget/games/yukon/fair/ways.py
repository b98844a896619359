"""The kernel: lists the ways to turn a card, and plays on by the one the network likes best."""

from typing import NamedTuple, Self

import numpy as np

from kabal_widget.games.yukon.fair.network import UNITS, chance
from kabal_widget.games.yukon.fair.traits import TRAITS, describe
from kabal_widget.games.yukon.search.masks import CARDS
from kabal_widget.games.yukon.search.state import Start, State, key_of
from kabal_widget.games.yukon.search.steps import (
    CARD,
    MOST_STEPS,
    Steps,
    after,
    is_possible,
    list_steps,
)
from kabal_widget.solver.jit import Array, inner, kernel
from kabal_widget.solver.table import slot

_MOST_WAYS = 32
#: Once there is a way, only one in so many of the nodes is searched for more.
_HASTE = 4
#: A state, with the node and the step that led to it. The `chance` is known for a way's end.
NODE = np.dtype(
    [(name, np.int64) for name in (*State._fields, "parent", "step")] + [("chance", np.float64)]
)


class Tables(NamedTuple):
    """The memory that the kernel works in."""

    nodes: Array
    keys: Array
    ways: Array
    steps: Array
    traits: Array
    sums: Array

    @classmethod
    def of(cls, nodes: int) -> Self:
        """`nodes` is a power of two."""
        return cls(
            np.zeros(nodes, NODE),
            np.zeros(2 * nodes, np.int64),
            np.zeros(_MOST_WAYS, NODE),
            np.zeros(MOST_STEPS, np.int64),
            np.zeros((CARDS, TRAITS), np.uint8),
            np.zeros((CARDS, UNITS), np.float32),
        )

    def steps_of(self, way: Array) -> Steps:
        backwards = []
        while way["parent"] >= 0:
            backwards.append(int(way["step"]))
            way = self.nodes[way["parent"]]
        return tuple(reversed(backwards))


@kernel
def play_on(
    start: Start, state: State, turns: int, weights: Array, tables: Tables
) -> tuple[float, int]:
    """The chance of a win after so many turned cards, and the number of ways to the last of them.

    Each way is chosen before its card is seen.
    """
    best, count = 1.0, 0
    for _ in range(turns):
        unseen = start.hidden & state.covered
        if not unseen:
            break
        best, count = 0.0, _list_ways(start, state, unseen, tables)
        for index in range(count):
            way = tables.ways[index]
            end = State(way.up, way.loose, way.crossed, way.covered)
            describe(start, end, unseen, tables.traits)
            way.chance = chance(weights, tables.traits, tables.sums)
            if way.chance >= best:
                best, state = way.chance, end
        if not count:
            break
    return best, count


@inner
def _list_ways(start: Start, root: State, unseen: int, tables: Tables) -> int:
    """Searches breadth first, as far as the tables go."""
    nodes, keys, ways, steps = tables.nodes, tables.keys, tables.ways, tables.steps
    for index in range(len(keys)):
        keys[index] = 0
    _write(nodes, 0, root, -1, 0)
    parent, size, count = 0, 1, 0
    while parent < size and not (count and parent > len(nodes) // _HASTE):
        node = nodes[parent]
        state = State(node.up, node.loose, node.crossed, node.covered)
        for index in range(list_steps(start, state, steps)):
            step = steps[index]
            child = after(start, state, step)
            key, _ = key_of(child)
            at, turns = slot(keys, key), unseen & ~child.covered
            if turns:
                is_wanted = count < len(ways) and not _is_detour(ways, count, child, step)
            else:
                is_wanted = size < len(nodes) and not keys[at]
            if not is_wanted or not is_possible(start, state, step):
                continue
            if turns:
                _write(ways, count, child, parent, step)
                count += 1
            else:
                _write(nodes, size, child, parent, step)
                keys[at], size = key, size + 1
        parent += 1
    return count


@inner
def _is_detour(ways: Array, count: int, end: State, step: int) -> bool:
    """Whether some of its steps would turn the same card. The rest can wait until it is seen."""
    for index in range(count):
        way = ways[index]
        if not (way.step ^ step) & CARD and not way.up & ~end.up and not end.loose & ~way.loose:
            return True
    return False


@inner
def _write(nodes: Array, index: int, state: State, parent: int, step: int) -> None:
    node = nodes[index]
    node.up, node.loose, node.crossed, node.covered = state
    node.parent, node.step = parent, step
