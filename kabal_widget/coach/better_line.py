"""What would have been better than a losing move: the few moves of a win that undo its knot."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from kabal_widget.coach.knots import Knot
from kabal_widget.coach.narration import instruction, listed, paragraph, with_draws_counted
from kabal_widget.core.cards import Cards
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position
from kabal_widget.core.relative_moves import Aim, aims_of, move_for
from kabal_widget.core.shortcuts import drawn_positions, steps_from
from kabal_widget.runtime import Work
from kabal_widget.solver.dead_ends import freed_since

Line: TypeAlias = tuple[Move, ...]
#: Whether it is proved that a position can be won.
IsWinnable: TypeAlias = Callable[[Position], Work[bool]]

#: Of a longer line, only the first move and the spoilt one are told.
_MOST_TOLD = 3


class Spoilt(NamedTuple):
    """The first move of the better line that can't be made after the losing move."""

    move: Move
    #: Where the better line makes the move, and where the same moves lead after the losing one.
    position: Position
    instead: Position


class BetterLine(NamedTuple):
    """Some moves from the position before a losing move."""

    start: Position
    moves: Line
    #: The cards that the line frees, and that can't all be freed after the losing move.
    freed: Cards
    spoilt: Spoilt | None

    @property
    def phrase(self) -> Phrase:
        steps = list(steps_from(self.start, self.moves))
        told, outcome = list(with_draws_counted(instruction(*step) for step in steps)), "frees"
        if len(told) > _MOST_TOLD:
            key = (self.spoilt.position, self.spoilt.move) if self.spoilt else steps[-1]
            later = Phrase("review.better.later", what=instruction(*key))
            first = Phrase("review.better.first", what=told[0])
            told, outcome = [first] if key == steps[0] else [first, later], "frees_later"
        if not self.freed:
            return paragraph(*told, Phrase("review.better.keeps"))
        return paragraph(*told, Phrase(f"review.better.{outcome}", cards=listed(self.freed)))


def finding_better_line(
    before: Position,
    move: Move,
    win: Sequence[Move],
    knot: Knot | None,
    is_winnable: IsWinnable | None,
) -> Work[BetterLine]:
    """With no knot, the line ends at the first card that the win moves."""
    if knot:
        line = yield from _freeing(before, tuple(win), knot.cards, is_winnable)
    else:
        line = tuple(win[: next((n for n, each in enumerate(win, 1) if each.card), len(win))])
    steps = [(position, each) for position, each in steps_from(before, line) if each.card]
    count, _, instead = _played(before.after(move), _card_aims(before, line))
    spoilt = next((Spoilt(each, position, instead) for position, each in steps[count:]), None)
    return BetterLine(before, line, knot.cards if knot else (), spoilt)


def _freeing(
    start: Position, win: Line, cards: Cards, is_winnable: IsWinnable | None
) -> Work[Line]:
    """The win as far as the cards are freed, less each move or card that the win can spare."""
    freed = freed_since(start)
    ends = enumerate(accumulate(win, Position.after, initial=start))
    line = win[: next((n for n, end in ends if freed(end).issuperset(cards)), len(win))]
    aims = _card_aims(start, line)
    for index in reversed(range(len(aims))):
        yield None
        others = [aim for aim in aims[index:] if _card_of(aim) != _card_of(aims[index])]
        for fewer in (aims[:index] + others, aims[:index] + aims[index + 1 :]):
            count, moves, end = _played(start, fewer)
            is_shorter = count == len(fewer) and freed(end).issuperset(cards)
            if is_shorter and (is_winnable is None or (yield from is_winnable(end))):
                aims, line = fewer, moves
                break
    return line


def _card_aims(start: Position, line: Line) -> list[Aim]:
    return [aim for aim in aims_of(start, line) if aim != DRAW]


def _card_of(aim: Aim) -> str | None:
    return aim.card if isinstance(aim, Move) else aim[0]


def _played(position: Position, aims: Sequence[Aim]) -> tuple[int, Line, Position]:
    """Plays the aims as far as they go. Gives how many that was, the moves, and where they end."""
    moves: Line = ()
    for count, aim in enumerate(aims):
        if (way := _way_to(aim, position)) is None:
            return count, moves, position
        moves, position = moves + way, reduce(Position.after, way, position)
    return len(aims), moves, position


def _way_to(aim: Aim, position: Position) -> Line | None:
    """The aim's move, after the draws that it needs. None if no drawing allows it."""
    for draws, drawn in enumerate(drawn_positions(position)):
        try:
            move = move_for(aim, drawn)
        except IllegalMove:
            continue
        return (*[DRAW] * draws, move) if move else ()
    return None
