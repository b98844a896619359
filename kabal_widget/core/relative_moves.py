"""Moves said by what they aim at, which keeps its meaning when other columns and cells are used."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from kabal_widget.core.cards import RANK, Card
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.moves import ANY_CELL, CELLS, COLUMNS, FOUNDATION, Move, move_of
from kabal_widget.core.position import Position

#: A card and where it goes: onto a card, or to FOUNDATION, ANY_CELL or GAP. A draw, a pair
#: and a move of one of several equal cards stand for themselves.
Aim: TypeAlias = tuple[Card, str] | Move
GAP = "gap"


def aims_of(position: Position, moves: Iterable[Move]) -> Iterator[Aim]:
    for move in moves:
        if move.card is None or move.source or move.to in RANK:
            yield move
        elif move.to in COLUMNS:
            column = position.columns[COLUMNS.index(move.to)]
            yield move.card, column[-1] if column else GAP
        else:
            yield move.card, ANY_CELL if move.to in CELLS else FOUNDATION
        position = position.after(move)


def win_by(aims: Iterable[Aim], position: Position) -> tuple[Move, ...] | None:
    """The moves for the aims that aren't met already; None unless they can be made, and win."""
    moves = []
    for aim in aims:
        try:
            move = move_for(aim, position)
        except IllegalMove:
            return None
        if move:
            moves.append(move)
            position = position.after(move)
    return tuple(moves) if position.is_won else None


def move_for(aim: Aim, position: Position) -> Move | None:
    """None if the aim is met already. Raises IllegalMove if the rules refuse it."""
    if isinstance(aim, Move):
        return position.resolve(aim)
    card, to = aim
    if _is_met(card, to, position):
        return None
    if to == GAP:  # with no gap, the first column takes the card or refuses it
        to = COLUMNS[position.columns.index(()) if () in position.columns else 0]
    return position.resolve(move_of(card, to))


def _is_met(card: Card, to: str, position: Position) -> bool:
    if position.is_up(card):
        return to == FOUNDATION or not position.cards_come_down
    for column in position.columns:
        if card in column:
            return to == (GAP, *column)[column.index(card)]
    return to == ANY_CELL
