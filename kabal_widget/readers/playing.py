"""Plays a solution's steps through the engine, going back where one has several meanings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.readers.formats import Entry, Moves
from kabal_widget.readers.limits import SPARE_TRIES, check_length
from kabal_widget.readers.results import Line


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class _Trail:
    """The way to a position, linked backwards so that a branch copies nothing."""

    position: Position
    before: "_Trail | None" = None
    last_moves: Moves = ()
    steps: int = 0
    length: int = 0

    def extended(self, wanted: Moves) -> "_Trail":
        length = self.length + len(wanted)
        check_length(length)
        position, moves = self.position, []
        for move in wanted:
            moves.append(position.resolve(move))
            position = position.after(moves[-1])
        return _Trail(position, self, moves, self.steps + 1, length)

    def moves(self) -> tuple[Move, ...]:
        backwards: list[Move] = []
        trail: _Trail | None = self
        while trail is not None:
            backwards += reversed(trail.last_moves)
            trail = trail.before
        return tuple(reversed(backwards))


def play(start: Position, steps: Sequence[Entry], spare_tries: int = SPARE_TRIES) -> Line:
    """The first reading in which every step is legal, or else the one that gets furthest."""
    check_length(len(steps))
    waiting = [_Trail(start)]
    tried: set[tuple[int, Position]] = set()
    failure: tuple[_Trail, IllegalMove] | None = None
    while waiting and len(tried) <= len(steps) + spare_tries:
        trail = waiting.pop()
        if trail.steps == len(steps):
            return Line(start, trail.moves(), is_won=trail.position.is_won)
        if (trail.steps, trail.position) in tried:
            continue
        tried.add((trail.steps, trail.position))
        try:
            meanings = steps[trail.steps].meanings(trail.position)
            waiting += [trail.extended(moves) for moves in reversed(meanings)]
        except IllegalMove as error:
            if failure is None or trail.steps > failure[0].steps:
                failure = trail, error
    assert failure is not None  # only a refused step keeps the first reading from its end
    trail, refusal = failure
    step = steps[trail.steps]
    fault = IllegalMove(refusal.phrase, trail.steps + 1)
    return Line(start, trail.moves(), None, fault, step.text, step.line)


def best(lines: Iterable[Line]) -> Line:
    """The first line that wins; else the first without a fault; else the one with the latest."""
    others = []
    for line in lines:
        if line.is_won:
            return line
        others.append(line)
    return max(others, key=lambda line: (line.fault is None, line.fault and line.fault.step))
