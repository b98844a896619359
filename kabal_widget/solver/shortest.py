"""A shortest win in plain Python, for a game that has no compiled way to one: A*.

Every legal move is tried, so the proof rests on the game's `fewest_moves` alone.
"""

import heapq
from itertools import count

from kabal_widget.core.best_first import Node
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import methods_for
from kabal_widget.runtime import Work
from kabal_widget.solver.plain import BYTES_A_STATE
from kabal_widget.solver.search import Budget, Outcome


def shortest(start: Position, win: tuple[Move, ...], budget: Budget) -> Work[Outcome]:
    """`win` is the one to beat. Among lines that may be equally short, the furthest goes first."""
    fewest_moves, order = methods_for(start).fewest_moves, count(0, -1)
    queue = [(fewest_moves(start), 0, next(order), Node(start, 0))]
    depths, proved = {start.key: 0}, 0
    while queue and queue[0][0] < len(win):
        length, _, _, node = heapq.heappop(queue)
        proved, position, depth = max(proved, length), node.position, node.depth + 1
        if position.is_won:
            return Outcome("winnable", node.moves(), node.depth)
        if depths[position.key] < node.depth:
            continue
        if not budget.spend(1) or len(depths) * BYTES_A_STATE > budget.memory_bytes:
            return Outcome("winnable", win, proved)
        yield None
        for move in position.legal_moves(single=True):
            after = position.after(move)
            if depth < depths.get(key := after.key, len(win)):
                depths[key], left = depth, fewest_moves(after)
                child = Node(after, left, depth, node, (move,))
                heapq.heappush(queue, (depth + left, left, next(order), child))
    return Outcome("winnable", win, len(win))
