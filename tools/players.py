"""Simple players, who stand in for people: they look a little ahead, misjudge, and never undo."""

import math
import random
from collections.abc import Iterator
from functools import reduce
from itertools import islice

from kabal_widget.core.best_first import Node, best_first, estimate_of
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position

#: The spread of a player's error in judging a position, in the units of the game's estimate.
_ERROR = 2.0
#: A player gives up after so many plans that have led no nearer to a win, draws aside.
_PATIENCE = 8


def plans(start: Position, foresight: int, generator: random.Random) -> Iterator[tuple[Move, ...]]:
    """One game. Each plan is the best of every move and `foresight` further positions."""
    position, visited, best, idle = start, {start.key}, start.estimate(), 0

    def ways(here: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
        if (here.face_down, here.stock) == (position.face_down, position.stock):  # no new card
            for move in here.legal_moves():
                if move.card and (after := here.after(move)).key not in visited:
                    yield (move,), after

    def judged(node: Node) -> float:
        return node.estimate + node.depth + generator.gauss(0, _ERROR)

    while not position.is_won and idle < _PATIENCE:
        seen = islice(
            best_first(position, ways, estimate_of), len(position.legal_moves()) + foresight
        )
        may_draw = position.can_draw and position.after(DRAW).key not in visited
        to_beat = position.estimate() if may_draw else math.inf
        options = [node for node in seen if node.estimate < to_beat]
        if choice := min(options, key=judged, default=None):
            plan, position, idle = choice.moves(), choice.position, idle + 1
            idle, best = (0, choice.estimate) if choice.estimate < best else (idle, best)
        elif may_draw:
            plan, position = (DRAW,), position.after(DRAW)
        else:
            return
        visited.add(position.key)
        yield plan


def wins(start: Position, foresight: int, generator: random.Random) -> bool:
    moves = (move for plan in plans(start, foresight, generator) for move in plan)
    return reduce(Position.after, moves, start).is_won
