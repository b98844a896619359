"""The kernel: lists the ways to turn a card, and picks the one that the network likes best."""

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
NONE = -1
#: A state, with the node and the step that led to it.
NODE = np.dtype([(name, np.int64) for name in (*State._fields, "parent", "step")])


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

    def steps_of(self, index: int) -> Steps:
        way, backwards = self.ways[index], []
        while way["parent"] != NONE:
            backwards.append(int(way["step"]))
            way = self.nodes[way["parent"]]
        return tuple(reversed(backwards))


@kernel
def best_way(start: Start, state: State, weights: Array, tables: Tables) -> tuple[int, float]:
    """Its index in `tables.ways`, or NONE, and the chance of a win before its card is seen."""
    unseen = start.hidden & state.covered
    best, best_chance = NONE, -1.0
    for index in range(_list_ways(start, state, unseen, tables)):
        describe(start, state_of(tables.ways, index), unseen, tables.traits)
        estimate = chance(weights, tables.traits, tables.sums)
        if estimate > best_chance:
            best, best_chance = index, estimate
    return best, best_chance


@inner
def state_of(nodes: Array, index: int) -> State:
    node = nodes[index]
    return State(node.up, node.loose, node.crossed, node.covered)


@inner
def _list_ways(start: Start, root: State, unseen: int, tables: Tables) -> int:
    """Searches breadth first, as far as the tables go."""
    nodes, keys, ways, steps = tables.nodes, tables.keys, tables.ways, tables.steps
    for index in range(len(keys)):
        keys[index] = 0
    _write(nodes, 0, root, NONE, 0)
    parent, size, count = 0, 1, 0
    while parent < size and not (count and parent > len(nodes) // _HASTE):
        state = state_of(nodes, parent)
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
