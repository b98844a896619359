"""Why a move is worth making, in the terms that the lessons teach. No face-down card is named."""

from collections.abc import Sequence
from functools import reduce
from itertools import takewhile

from kabal_widget.engine import Move, Position
from kabal_widget.engine.cards import CHILDREN, RANK, Card
from kabal_widget.engine.game import Game
from kabal_widget.engine.moves import CELLS, COLUMNS, FOUNDATION
from kabal_widget.engine.position import WASTE
from kabal_widget.engine.shortcuts import is_legal
from kabal_widget.language import Phrase


def reason(game: Game, plan: Sequence[Move], *, peeked: bool) -> Phrase:
    """The reason for the first move of a plan."""
    position, move = game.position, plan[0]
    if move.card is None:
        return _reason_to_draw(game, plan, peeked)
    source, after = position.lift(move.card)[0], position.after(move)
    if sum(after.face_down) < sum(position.face_down):
        return _because("turns")
    if move.to == FOUNDATION and position.is_safe_to_send_up(move.card):
        return _because("safe")
    if queen := _queen_in_the_way(position, move):
        return _because("queen", card=queen)
    if after.columns.count(()) > position.columns.count(()):
        return _because(_use_of_gap(position, after))
    if source in CELLS:
        return _because("frees_cell")
    if source in COLUMNS and (low := _next_card_to_go_up(after, source)):
        is_free = after.columns[COLUMNS.index(source)][-1] == low
        return _because("frees_low" if is_free else "digs", card=low)
    helped = _card_helped(position, plan)
    if helped:
        is_for_it = source == FOUNDATION and plan[1].to == move.to
        return _because("comes_down_for" if is_for_it else "makes_way", card=helped)
    if source == FOUNDATION:
        return _because("comes_down")
    if source == WASTE and after.waste:
        return _because("next_waste")
    if move.to == FOUNDATION:
        return _because("home")
    if source == WASTE:
        return _because("into_play")
    builds = move.to in COLUMNS and position.columns[COLUMNS.index(move.to)]
    return _because("builds" if builds else "makes_room")


def _because(name: str, **arguments: object) -> Phrase:
    return Phrase(f"hints.reason.{name}", **arguments)


def _use_of_gap(position: Position, after: Position) -> str:
    if limit := position.run_limit():
        return "doubles" if after.run_limit() == 2 * limit else "empties"
    under = zip(after.columns, after.face_down, strict=True)
    placed = sum(RANK[column[0]] == 13 for column, hidden in under if column and not hidden)
    waiting = 4 - placed - after.foundations.count(13)
    return "room_for_king" if waiting >= after.columns.count(()) else "empties"


def _reason_to_draw(game: Game, plan: Sequence[Move], peeked: bool) -> Phrase:
    position, seen = game.position, game.seen_cards()
    draws = len(list(takewhile(lambda move: move.card is None, plan)))
    shown = reduce(Position.after, plan[:draws], position).waste[-1]
    if any(move.card == shown for move in plan) and (peeked or shown in seen):
        return _because("needed_card" if peeked else "known_card", count=draws)
    has_other_moves = len(position.legal_moves()) > 1
    if not seen.issuperset(position.stock):
        return _because("look_first" if has_other_moves else "unseen")
    return _because("hold_back" if has_other_moves else "nothing_else")


def _queen_in_the_way(position: Position, move: Move) -> Card | None:
    """For a king going to a column: a queen that fits it and lies on hidden cards."""
    if move.card is None or RANK[move.card] != 13 or move.to not in COLUMNS:
        return None
    king_is_alone = len(position.lift(move.card)[1]) == 1
    for column, hidden in zip(position.columns, position.face_down, strict=True):
        if king_is_alone and hidden and column[hidden] in CHILDREN[move.card]:
            return column[hidden]
    return None


def _next_card_to_go_up(position: Position, place: str) -> Card | None:
    """The topmost face-up card of a column that its foundation is waiting for."""
    index = COLUMNS.index(place)
    face_up = position.columns[index][position.face_down[index] :]
    return next(filter(position.fits_foundation, reversed(face_up)), None)


def _card_helped(position: Position, plan: Sequence[Move]) -> Card | None:
    """The card of the plan's second move, if it is in sight and can't make that move now."""
    if len(plan) < 2 or plan[1].card in (None, plan[0].card, *position.hidden_cards()):
        return None
    return None if is_legal(position, plan[1]) else plan[1].card
