"""Why a move is worth making, in the terms that the lessons teach. No face-down card is named.

Each reason gives its phrase if it is true of a plan, and names its point: a card, a pile or a run.
A game lists those that suit it, and its own.
"""

from collections.abc import Callable, Sequence

from kabal_widget.core.cards import CHILDREN, RANK, RANKS, SUITS, Card
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import Move
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Position
from kabal_widget.core.registry import methods_for
from kabal_widget.core.relative_moves import aims_of, move_for
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.shortcuts import steps_from

#: How many moves of a plan are looked through for the one that its first move is for.
_FORESIGHT = 24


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
        is_whole = self.source.kind == "column" and self.source.cards == self.effect.moved
        return is_whole and self.after.columns.count(()) > self.before.columns.count(())


def reason_to_move(position: Position, moves: Sequence[Move]) -> Phrase:
    """The reason for the first of some moves, which is a card's."""
    plan, own = Plan(position, moves), methods_for(position).reasons or _UNDER_ANY_RULES
    found = (each(plan) for each in (*own, *_LAST_RESORTS))
    return next(filter(None, found), because("starts_column", card=plan.card))


def because(name: str, **arguments: object) -> Phrase:
    return Phrase(f"hints.reason.{name}", **arguments)


def turns_a_card(plan: Plan) -> Phrase | None:
    pile = _turning_pile(plan.before, plan.after) if plan.effect.turned else None
    return because("turns", pile=pile.the_name) if pile else None


def _turning_pile(before: Position, after: Position) -> Pile | None:
    pairs = zip(before.piles(), after.piles(), strict=True)
    turning = (old for old, new in pairs if new.face_down < old.face_down and old.kind != "stock")
    return next(turning, None)


def is_safe(plan: Plan) -> Phrase | None:
    if plan.target.kind != "foundation" or not plan.before.is_safe_to_send_up(plan.card):
        return None
    return because("safe_frees", card=plan.left_behind[-1]) if plan.left_behind else because("safe")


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
    key = "room_for_king" if waiting >= after.columns.count(()) else "empties"
    return because(key, pile=plan.source.the_name)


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
    """For the first later move that can't be made without this one, before any card is turned."""
    later, without = plan.moves[1:_FORESIGHT], plan.before
    for (position, move), aim in zip(
        steps_from(plan.after, later), aims_of(plan.after, later), strict=True
    ):
        if position.hidden_counts != plan.before.hidden_counts:
            return None
        try:
            own = move_for(aim, without)
        except IllegalMove:
            return _way_for(plan, position, move)
        without = without.after(own) if own else without
    return None


def _way_for(plan: Plan, position: Position, move: Move) -> Phrase | None:
    if move.card in (None, plan.card) or move.source == plan.target.id:
        return None
    if plan.source.kind == "foundation" and move.to == plan.moves[0].to:
        return because("comes_down_for", card=move.card)
    if pile := _turning_pile(position, position.after(move)):
        return because("makes_way_to_turn", card=move.card, pile=pile.the_name)
    if move.source and (source := position.effect(move).source):  # one of several equal cards
        return because("makes_way_in", card=move.card, pile=source.the_name)
    return because("makes_way", card=move.card)


def completes_a_suit(plan: Plan) -> Phrase | None:
    return because("completes", suit=plan.card[1]) if plan.effect.completed else None


def empties_a_column(plan: Plan) -> Phrase | None:
    return because("empties", pile=plan.source.the_name) if plan.empties_column else None


def frees_a_cell(plan: Plan) -> Phrase | None:
    return because("frees_cell", pile=plan.source.the_name) if plan.source.kind == "cell" else None


def run_made(plan: Plan, follows: Callable[[Card, Card], bool]) -> dict[str, Card]:
    """The `first` and `last` card of the run that a move onto a card has joined."""
    cards, start = plan.target.face_up + plan.effect.moved, len(plan.target.face_up) - 1
    end = start + 1
    while start and follows(cards[start - 1], cards[start]):
        start -= 1
    while cards[end + 1 :] and follows(cards[end], cards[end + 1]):
        end += 1
    return {"first": cards[start], "last": cards[end]}


def _builds(plan: Plan) -> Phrase | None:
    """Unless it only trades one parent for another."""

    def follows(under: Card, card: Card) -> bool:
        return under in plan.before.takers(card)

    beneath = plan.left_behind[-1:] if plan.source.kind == "column" else ()
    is_trade = any(follows(under, plan.card) for under in beneath)
    is_onto_card = plan.target.kind == "column" and plan.target.cards
    return because("builds", **run_made(plan, follows)) if is_onto_card and not is_trade else None


def _uncovers(plan: Plan) -> Phrase | None:
    is_shown = plan.left_behind and plan.source.kind != "foundation"
    return because("uncovers", card=plan.left_behind[-1]) if is_shown else None


def _goes_home(plan: Plan) -> Phrase | None:
    if plan.source.kind == "slot":
        return because("clears_slot", card=plan.card)
    return because("home", pile=plan.source.the_name) if plan.target.kind == "foundation" else None


_UNDER_ANY_RULES = (
    completes_a_suit,
    turns_a_card,
    is_safe,
    empties_a_column,
    frees_a_cell,
    frees_a_low_card,
)
_LAST_RESORTS = (makes_way, empties_a_column, _builds, _uncovers, _goes_home)
