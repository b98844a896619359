"""Tells when nothing is left but going round in circles, from what the player can see."""

from collections import deque

from kabal_widget.core.history import History
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import drawn_positions

#: With more ways than this to rearrange the table, it isn't called stuck.
_MOST_TABLES = 300


def is_stuck(history: History) -> bool:
    """No draw shows a new card or allows a new move, no more cards can go up, and every move can
    be taken back by another."""
    start, has_unseen_stock = history.position, history.unseen_in_stock > 0
    reached, queue = {start.key}, deque([start])
    while queue and len(reached) <= _MOST_TABLES:
        position = queue.popleft()
        if position.is_won or sum(position.foundations) > sum(start.foundations):
            return False
        if has_unseen_stock and position.can_draw:
            return False
        moves = position.card_moves()
        for move in moves:
            if (after := position.after(move)).key not in reached:
                if not can_take_back(position, move):
                    return False
                reached.add(after.key)
                queue.append(after)
        if any(drawn.card_moves() != moves for drawn in drawn_positions(position)):
            return False
    return not queue


def can_take_back(before: Position, move: Move) -> bool:
    """By another move of the same card, or by drawing on."""
    after = before.after(move)
    if move.card is None:
        return any(drawn.key == before.key for drawn in drawn_positions(after))
    returns = (each for each in after.legal_moves() if each.card == move.card)
    return any(after.after(each).key == before.key for each in returns)
