"""Best-first search over positions, by the ways on and the estimate that it is given."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple, TypeAlias

from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import drawn_positions

#: The ways on from a position, each as its moves and the position after them.
Ways: TypeAlias = Callable[[Position], Iterable[tuple[tuple[Move, ...], Position]]]


class Node(NamedTuple):
    position: Position
    estimate: int
    #: How many ways lead here from the start.
    depth: int = 0
    parent: "Node | None" = None
    last_moves: tuple[Move, ...] = ()

    def path(self) -> list["Node"]:
        """From the first node after the start, to this one."""
        backwards, node = [], self
        while node.parent:
            backwards.append(node)
            node = node.parent
        return backwards[::-1]

    def moves(self) -> tuple[Move, ...]:
        return tuple(move for node in self.path() for move in node.last_moves)


def single_moves(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    return (((move,), position.after(move)) for move in position.legal_moves())


def draws_folded(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """The legal moves, but a draw to the waste only on the way to playing the card that it shows.

    Such a draw changes nothing else on the table, so it can always wait until then.
    """
    if not position.draws_to_waste:
        yield from single_moves(position)
        return
    for draws, drawn in enumerate(drawn_positions(position)):
        for move in drawn.waste_moves() if draws else drawn.card_moves():
            yield (*[DRAW] * draws, move), drawn.after(move)


def estimate_of(position: Position) -> int:
    return position.estimate()


def best_first(start: Position, ways: Ways, estimate: Callable[[Position], int]) -> Iterator[Node]:
    """Each new position as it is reached. The next to go on from has the least sum of estimate
    and depth; among equals, it is the latest."""
    order, reached = count(0, -1), {start.key}
    queue = [(0, next(order), Node(start, estimate(start)))]
    while queue:
        parent = heapq.heappop(queue)[-1]
        for moves, position in ways(parent.position):
            known = len(reached)
            reached.add(position.key)  # hashes it once, where `in` and `add` would twice
            if len(reached) > known:
                node = Node(position, estimate(position), parent.depth + 1, parent, moves)
                heapq.heappush(queue, (node.estimate + node.depth, next(order), node))
                yield node
