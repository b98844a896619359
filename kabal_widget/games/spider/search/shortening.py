"""Takes the detours out of a line of moves.

Where a run is moved twice, one move may do: straight to where the second went, at the time of
either. Each such shortcut is tried on the engine's columns, between the two moves alone.
"""

from collections.abc import Iterator
from itertools import accumulate

from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.moves import Move, move_of
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.runtime import Work

#: How many moves apart the two may be.
_REACH = 20


def shortened(start: RulesPosition, moves: tuple[Move, ...]) -> Work[tuple[Move, ...]]:
    """A line to the same position, and no longer."""
    line, positions = list(moves), list(accumulate(moves, RulesPosition.after, initial=start))
    first = 0
    while first < len(line):
        yield None
        for end, shortcut in _shortcuts(line, first):
            reached = _along(positions[first], shortcut)
            if reached and reached[-1] == positions[end]:
                line[first:end], positions[first : end + 1] = shortcut, reached
                first = max(0, first - _REACH)
                break
        else:
            first += 1
    return tuple(line)


def _shortcuts(line: list[Move], first: int) -> Iterator[tuple[int, list[Move]]]:
    """Moves to try in place of `line[first:end]`, each with its `end`."""
    move = line[first]
    for second, again in enumerate(line[first + 1 : first + _REACH], first + 1):
        if move.card and (again.card, again.source) == (move.card, move.to):
            between = line[first + 1 : second]
            if again.to == move.source:
                yield second + 1, between
            else:
                straight = move_of(move.origin, again.to)
                yield second + 1, [straight, *between]
                yield second + 1, [*between, straight]
            return


def _along(start: RulesPosition, moves: list[Move]) -> list[RulesPosition]:
    """The positions from the start on; none if a move is illegal."""
    try:
        return list(accumulate(moves, RulesPosition.after, initial=start))
    except IllegalMove:
        return []
