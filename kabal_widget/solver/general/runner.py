"""Runs the search from Python, in slices, and gives it more room as it needs it."""

from functools import reduce
from math import ceil, inf

import numpy as np

from kabal_widget.core.moves import DRAW, FOUNDATION, WASTE, Move, move_of
from kabal_widget.core.position import Position
from kabal_widget.core.rules.moving import origin_of
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.runtime import Work
from kabal_widget.solver.general import layout, moving
from kabal_widget.solver.general.best_first import (
    CROWDS,
    FULL,
    SEARCHING,
    add_root,
    advance,
    log_step,
)
from kabal_widget.solver.general.encoding import encoding_of
from kabal_widget.solver.general.layout import Tables
from kabal_widget.solver.general.seen import copy_slots
from kabal_widget.solver.general.steps import MOST_STEPS
from kabal_widget.solver.general.talon import ENDLESS
from kabal_widget.solver.jit import Array
from kabal_widget.solver.queues import ENTRY, QUEUE
from kabal_widget.solver.search import MOST_VISITS, Budget, Visit
from kabal_widget.solver.visits import tell_nodes

_SLICE_STATES = 50_000
_FIRST_NODES, _FIRST_PILES, _GROWTH = 2**12, 2**11, 6
#: Room for the nodes or the piles of one more expansion, as a rule.
_MARGIN = 512
#: At least so many. Their number is a power of two, so there may be twice as many.
_SLOTS_PER_NODE = 1.3
#: Nodes are numbered in 31 bits.
_MOST_BYTES = 2**35
_MOST_STAGES = 24


class Attempt:
    """One search, in the order that some weights give.

    A blind one goes no further than to a card that is turned or drawn for the first time.
    """

    def __init__(self, position: RulesPosition, weights: Array, *, is_blind: bool = False) -> None:
        self._position = position
        self._encoding = encoding = encoding_of(position.rules, position.lowest)
        rules = encoding.rules_from(position)
        rules["is_blind"] = is_blind
        rules["stage_length"], stages = _stages(position, rules["redeals"].item())
        self.tables = Tables(
            rules=rules,
            cards=encoding.cards,
            weights=weights,
            talon=encoding.talon_of(position),
            progress=np.zeros(1, layout.PROGRESS),
            piles=np.zeros(_FIRST_PILES, layout.PILE),
            nodes=np.empty(_FIRST_NODES, layout.NODE),
            rows=np.empty((_FIRST_NODES, len(encoding.pile_ids)), np.int32),
            seen=np.zeros(2 * _FIRST_NODES, np.int64),
            crowds=np.zeros(CROWDS, np.int32),
            queues=np.empty(stages, QUEUE),
            entries=np.empty(_FIRST_NODES, ENTRY),
            steps=np.empty(MOST_STEPS, np.int64),
            places=np.empty(layout.MOST_CARDS, np.int64),
            waste_prices=np.zeros(layout.MOST_CARDS + 1, np.int64),
            log=np.empty(2 * layout.MOST_CARDS, np.int64),
            lifted=np.empty(layout.MOST_CARDS, np.int64),
        )
        self.tables.nodes[:1] = encoding.root_of(position, rules["redeals"].item())
        add_root(self.tables, encoding.piles_of(position))

    @property
    def nodes(self) -> Array:
        return self.tables.nodes[: self.tables.progress["nodes"].item()]

    def run(self, budget: Budget, states: float = inf) -> Work[int]:
        """How the search ended; SEARCHING if the budget or the states ran out. It can go on."""
        tried, status = self.tables.progress["tried"], SEARCHING
        end, may_go_on = tried.item() + states, budget.spend(0)
        while status == SEARCHING and may_go_on and (before := tried.item()) < end:
            status = advance(
                self.tables, before + budget.next_slice(int(min(_SLICE_STATES, end - before)))
            )
            may_go_on = budget.spend(tried.item() - before)
            if status == FULL and self._grow(budget.memory_bytes):
                status = SEARCHING
            yield None
        return status

    def _grow(self, memory_bytes: int) -> bool:
        """False if the memory doesn't allow it. The old tables count too, while they are copied."""
        tables = self.tables
        counts = dict.fromkeys(("nodes", "rows", "entries"), len(self.nodes) + _MARGIN)
        counts["piles"] = tables.progress["piles"].item() + _MARGIN
        needed = sum(count * getattr(tables, name)[:1].nbytes for name, count in counts.items())
        needed += counts["nodes"] * 2 * _SLOTS_PER_NODE * tables.seen.itemsize
        room = (min(memory_bytes, _MOST_BYTES) - sum(table.nbytes for table in tables)) / needed
        if room < 1.5:
            return False
        factor = _GROWTH if room > 4 * _GROWTH else room  # the last step takes all that is left
        sizes = {name: int(count * factor) for name, count in counts.items()}
        seen = np.zeros(1 << int(_SLOTS_PER_NODE * sizes["nodes"]).bit_length(), np.int64)
        copy_slots(tables.seen, seen)
        larger = {name: _resized(getattr(tables, name), size) for name, size in sizes.items()}
        self.tables = tables._replace(seen=seen, **larger)
        return True

    def moves_to(self, index: int) -> tuple[Move, ...]:
        path, parents = [index], self.nodes["parent"]
        while path[-1]:
            path.append(parents.item(path[-1]))
        position, moves = self._position, list[Move]()
        for node in path[-2::-1]:
            more, position = self._moves(node, position)
            moves += more
        return tuple(moves)

    def tell(self, visit: Visit, budget: Budget) -> None:
        nodes = self.nodes[1 : MOST_VISITS + 1]

        def step(index: int, parent: Position) -> tuple[list[Move], int]:
            assert isinstance(parent, RulesPosition)
            return self._moves(index + 1, parent)[0], nodes["cost"].item(index)

        tell_nodes(visit, self._position, nodes["parent"] - 1, step, budget)

    def _moves(self, index: int, position: RulesPosition) -> tuple[list[Move], RulesPosition]:
        """The moves from a node's parent to the node, and the position after them."""
        log_step(self.tables, index)
        moves = []
        for step in self.tables.log[: self.tables.progress["logged"].item()].tolist():
            source, count, target, draws = moving.parts_of(step)
            moves += [DRAW] * draws
            position = reduce(RulesPosition.after, [DRAW] * draws, position)
            if source != moving.NO_SOURCE:
                moves.append(self._card_move(position, source, count, target))
                position = position.after(moves[-1])
        return moves, position

    def _card_move(self, position: RulesPosition, source: int, count: int, target: int) -> Move:
        ids = self._encoding.pile_ids
        if source == moving.FROM_WASTE:
            pile, cards = WASTE, position.waste[-1:]
        elif source < len(position.columns):
            pile, cards = ids[source], position.columns[source][-count:]
        else:
            pile = ids[source]
            cards = next(each.cards[-1:] for each in position.piles() if each.id == pile)
        to = FOUNDATION if ids[target][0] == FOUNDATION else ids[target]
        return move_of(origin_of(position, pile, cards), to)


def _stages(position: RulesPosition, redeals: int) -> tuple[int, int]:
    """How many drawn cards make a stage, and how many stages there are."""
    rules, to_draw = position.rules, len(position.stock)
    if rules.has_waste:
        to_draw = 0 if redeals == ENDLESS else to_draw + redeals * (to_draw + len(position.waste))
    length = len(rules.columns) if rules.deals_rows else 1
    length = max(length, ceil(to_draw / _MOST_STAGES))
    return length, 1 + to_draw // length


def _resized(table: Array, size: int) -> Array:
    """Copied as bytes, which numpy does far faster than records."""
    resized, kept = np.zeros((size, *table.shape[1:]), table.dtype), table[:size]
    resized.reshape(-1).view(np.uint8)[: kept.nbytes] = kept.reshape(-1).view(np.uint8)
    return resized
