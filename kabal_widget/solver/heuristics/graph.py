"""Every position that single moves can reach from a start, and how far each is from a win."""

import math
from array import array
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kabal_widget.core.position import Position


class Graph(NamedTuple):
    """A position is known by its place in the list. Positions with equal keys count as one."""

    positions: list[Position]
    #: For each position, the positions that have a move to it.
    sources: list["array[int]"]

    def moves(self) -> Iterator[tuple[int, int]]:
        """The position before and after each move."""
        return ((before, after) for after, sources in enumerate(self.sources) for before in sources)

    def distances(self) -> list[float]:
        """The fewest moves to a win, by a search backwards from the wins. Infinite if lost."""
        distances = [0 if position.is_won else math.inf for position in self.positions]
        queue = deque(place for place, distance in enumerate(distances) if distance == 0)
        while queue:
            after = queue.popleft()
            for before in self.sources[after]:
                if distances[before] == math.inf:
                    distances[before] = distances[after] + 1
                    queue.append(before)
        return distances


def explored(start: Position, most: float, on_progress: Callable[[int], None]) -> Graph | None:
    """None if there are more than `most` positions."""
    graph, places = Graph([start], [array("i")]), {start.key: 0}
    for before, position in enumerate(graph.positions):  # which grows meanwhile
        for move in () if position.is_won else position.legal_moves(single=True):
            reached = position.after(move)
            after = places.setdefault(reached.key, len(places))
            if after == len(graph.positions):
                graph.positions.append(reached)
                graph.sources.append(array("i"))
            graph.sources[after].append(before)
        if len(places) > most:
            return None
        on_progress(len(places))
    return graph
