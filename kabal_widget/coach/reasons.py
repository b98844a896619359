"""Why a move is worth making, in the terms that the lessons teach. No face-down card is named.

Each reason gives its phrase if it is true of a plan. A game lists those that suit it, and its own.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import takewhile

from kabal_widget.core.cards import CHILDREN, RANK, RANKS, SUITS, Card
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import Move
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Position
from kabal_widget.core.registry import methods_for
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.shortcuts import is_legal


class Plan:
    """Some moves from a game's present position. The first, a card's, is the one to explain."""

    def __init__(self, position: Position, moves: Sequence[Move]) -> None:
        self.before, self.after, self.moves = position, position.after(moves[0]), moves
        self.effect = position.effect(moves[0])
        assert self.effect.source is not None
        self.source: Pile = self.effect.source
        self.target, self.card = self.effect.target, self.effect.moved[0]

    @property
    def left_behind(self) -> Sequence[Card]:
        """The face-up cards that the move leaves where it came from."""
        return self.source.face_up[: -len(self.effect.moved)]

    @property
    def empties_column(self) -> bool:
        return self.after.columns.count(()) > self.before.columns.count(())


def reason(history: History, moves: Sequence[Move], *, peeked: bool) -> Phrase:
    """The reason for the first of some moves."""
    methods = methods_for(history.start)
    if moves[0].card is None:
        return (methods.reason_to_draw or _reason_to_draw)(history, moves, peeked=peeked)
    plan = Plan(history.position, moves)
    found = (each(plan) for each in (*(methods.reasons or _UNDER_ANY_RULES), goes_home, builds))
    return next(filter(None, found), because("makes_room"))


def because(name: str, **arguments: object) -> Phrase:
    return Phrase(f"hints.reason.{name}", **arguments)


def turns_a_card(plan: Plan) -> Phrase | None:
    return because("turns") if plan.effect.turned else None


def is_safe(plan: Plan) -> Phrase | None:
    is_up = plan.target.kind == "foundation"
    return because("safe") if is_up and plan.before.is_safe_to_send_up(plan.card) else None


def takes_a_queen(plan: Plan) -> Phrase | None:
    """A king that ends up on top of a column, for a queen that lies on hidden cards."""
    if RANK[plan.card] == len(RANKS) and plan.effect.moved == (plan.card,):
        for pile in plan.before.piles() if plan.target.kind == "column" else ():
            if pile.face_down and pile.face_up and pile.face_up[0] in CHILDREN[plan.card]:
                return because("queen", card=pile.face_up[0])
    return None


def makes_room_for_a_king(plan: Plan) -> Phrase | None:
    if not plan.empties_column:
        return None
    after = plan.after
    under = zip(after.columns, after.face_down, strict=True)
    placed = sum(RANK[column[0]] == len(RANKS) for column, hidden in under if column and not hidden)
    waiting = len(SUITS) - placed - after.foundations.count(len(RANKS))
    return because("room_for_king" if waiting >= after.columns.count(()) else "empties")


def frees_a_low_card(plan: Plan) -> Phrase | None:
    """The topmost card left in the column that its foundation is waiting for."""
    left, after = plan.left_behind, plan.after
    if not (isinstance(after, RulesPosition) and plan.source.kind == "column"):
        return None
    for card in reversed(left) if after.cards_go_up else left[-1:]:
        if card in after.wanted_up:
            return because("frees_low" if card == left[-1] else "digs", card=card)
    return None


def makes_way(plan: Plan) -> Phrase | None:
    """For the card of the plan's second move, if it is in sight and can't make that move now."""
    for move in plan.moves[1:2]:
        is_other = move.card not in (None, plan.card, *plan.before.hidden_cards())
        if is_other and not is_legal(plan.before, move):
            is_for_it = plan.source.kind == "foundation" and move.to == plan.moves[0].to
            return because("comes_down_for" if is_for_it else "makes_way", card=move.card)
    return None


def completes_a_suit(plan: Plan) -> Phrase | None:
    return because("completes") if plan.effect.completed else None


def empties_a_column(plan: Plan) -> Phrase | None:
    return because("empties") if plan.empties_column else None


def frees_a_cell(plan: Plan) -> Phrase | None:
    return because("frees_cell") if plan.source.kind == "cell" else None


def comes_down(plan: Plan) -> Phrase | None:
    return because("comes_down") if plan.source.kind == "foundation" else None


def uses_a_spare_card(plan: Plan) -> Phrase | None:
    is_spare = plan.source.kind in ("waste", "reserve") and plan.target.kind == "column"
    return because("brings_in", pile=plan.source.the_name) if is_spare else None


def goes_home(plan: Plan) -> Phrase | None:
    is_home = plan.target.kind == "foundation" and not plan.target.has_own_name
    return because("home") if is_home else None


def builds(plan: Plan) -> Phrase | None:
    return because("builds") if plan.target.kind == "column" and plan.target.cards else None


_UNDER_ANY_RULES = (
    completes_a_suit,
    turns_a_card,
    is_safe,
    empties_a_column,
    frees_a_cell,
    frees_a_low_card,
    makes_way,
    comes_down,
    uses_a_spare_card,
)


def _reason_to_draw(history: History, moves: Sequence[Move], *, peeked: bool) -> Phrase:
    position, unseen = history.position, Knowledge.of(history).unseen
    *first, last = takewhile(lambda move: move.card is None, moves)
    shown = set(reduce(Position.after, first, position).effect(last).dealt)
    if shown & {move.card for move in moves} and (peeked or shown.isdisjoint(unseen)):
        return because("needed_card" if peeked else "known_card", count=len(first) + 1)
    has_other_moves = len(position.legal_moves()) > 1
    is_free = position.draws_to_waste and "passes_left" not in position.figures
    if history.unseen_in_stock and (is_free or not has_other_moves):
        return because("look_first" if has_other_moves else "unseen")
    return because("hold_back" if has_other_moves else "nothing_else")
