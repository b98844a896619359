"""Moves that the table makes for the player, and other questions that any position answers."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate

from kabal_widget.core.cards import Card
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position

AUTO_PLAY = ("off", "aces", "safe")


def is_legal(position: Position, move: Move) -> bool:
    try:
        position.resolve(move)
    except IllegalMove:
        return False
    return True


def can_lift(position: Position, card: str) -> bool:
    try:
        position.lift(card)
    except IllegalMove:
        return False
    return True


def steps_from(start: Position, moves: Sequence[Move]) -> Iterator[tuple[Position, Move]]:
    """Each move, with the position before it."""
    return zip(accumulate(moves, Position.after, initial=start), moves, strict=False)


def drawn_positions(position: Position) -> Iterator[Position]:
    """The position after no draw, one, two and so on, until drawing ends or repeats itself."""
    passed = set()
    while (position.stock, position.waste) not in passed:
        passed.add((position.stock, position.waste))
        yield position
        position = position.after(DRAW) if position.can_draw else position


def automatic_moves(position: Position, level: str, held: Container[Card] = ()) -> list[Move]:
    """The cards that go up by themselves at a level of `AUTO_PLAY`, except those `held` down."""
    moves: list[Move] = []
    while level != "off":
        is_due = position.is_safe_to_send_up if level == "safe" else position.is_lowest
        ready = (move for move in position.moves_up() if move.card not in held)
        move = next((move for move in ready if is_due(str(move.card))), None)
        if move is None:
            break
        moves.append(move)
        position = position.after(move)
    return moves


def finishing_moves(position: Position) -> list[Move]:
    """The moves of auto-complete; none unless all cards are face up and plain moves win."""
    if position.can_draw or position.hidden_cards():
        return []
    moves = []
    while move := position.finishing_move():
        moves.append(move)
        position = position.after(move)
    return moves if position.is_won else []
