"""Turns the search's steps into the engine's moves, with the shifts that they need."""

from collections import deque
from collections.abc import Iterable, Iterator

from kabal_widget.core.cards import CHILDREN, DECK, Card
from kabal_widget.core.moves import COLUMNS, FOUNDATION, Move, move_of
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import finishing_moves
from kabal_widget.games.yukon.search.masks import mask_of, twins
from kabal_widget.games.yukon.search.steps import CARD, STRAIGHT, parent_of


def moves_for(position: Position, steps: Iterable[int]) -> tuple[Move, ...]:
    return _played(position, steps)[0]


def winning_moves(position: Position, steps: Iterable[int]) -> tuple[Move, ...]:
    """The search stops when no card is loose, since the lowest card is then always on top."""
    moves, end = _played(position, steps)
    return (*moves, *finishing_moves(end))


def _played(position: Position, steps: Iterable[int]) -> tuple[tuple[Move, ...], Position]:
    moves: list[Move] = []
    for step in steps:
        for shifts, shifted in _shiftings(position):
            if move := _move_for(shifted, step):
                moves += [*shifts, move]
                position = shifted.after(move)
                break
    return tuple(moves), position


def _move_for(position: Position, step: int) -> Move | None:
    card = DECK[step & CARD]
    if step < STRAIGHT:
        is_on_top = any(column[-1:] == (card,) for column in position.columns)
        return move_of(card, FOUNDATION) if is_on_top else None
    parents = parent_of(step)
    if not _is_on_parent(position, DECK[step & CARD ^ 3]):  # either parent gives the same state
        parents |= twins(parents)
    for place, column in zip(COLUMNS, position.columns, strict=False):
        fits = mask_of(column[-1:]) & parents if parents else not column
        if fits and card not in column:
            return move_of(card, place)
    return None


def _shiftings(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """The positions that shifts lead to, the nearest first."""
    waiting: deque[tuple[tuple[Move, ...], Position]] = deque([((), position)])
    seen = {position}
    while waiting:
        moves, before = waiting.popleft()
        yield moves, before
        for move in before.legal_moves():
            is_shift = move.to != FOUNDATION and _is_on_parent(before, move.card)
            if is_shift and (shifted := before.after(move)) not in seen:
                seen.add(shifted)
                waiting.append(((*moves, move), shifted))


def _is_on_parent(position: Position, card: Card | None) -> bool:
    return any(
        card in column[hidden + 1 :] and card in CHILDREN[column[column.index(card) - 1]]
        for column, hidden in zip(position.columns, position.face_down, strict=True)
    )
