"""Takes the detours out of a win, on the engine."""

from collections.abc import Iterator

from kabal_widget.core.moves import FOUNDATION, Move
from kabal_widget.core.position import Position
from kabal_widget.core.relative_moves import Aim, aims_of, win_by
from kabal_widget.runtime import Work
from kabal_widget.solver.search import Budget


def tidying(start: Position, moves: tuple[Move, ...], budget: Budget) -> Work[tuple[Move, ...]]:
    """The win, less each move that it can do without, as far as the budget goes."""
    before = None
    while moves != before:
        before, position, index, aims = moves, start, 0, list(aims_of(start, moves))
        while index < len(moves) and budget.spend(0):
            yield None
            wins = (
                win_by([*way, *aims[index + 1 :]], position) for way in _instead_of(moves[index])
            )
            shorter = next((win for win in wins if win and index + len(win) < len(moves)), None)
            if shorter:
                moves, aims[index:] = (*moves[:index], *shorter), aims_of(position, shorter)
            else:
                position, index = position.after(moves[index]), index + 1
    return moves


def _instead_of(move: Move) -> Iterator[list[Aim]]:
    """Nothing at all, or the card straight up."""
    if move.to != FOUNDATION:
        yield []
        if move.card:
            yield [(move.card, FOUNDATION)]
