"""How far a Pyramid position is from a win, and why a move is worth making."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import takewhile

from kabal_widget.coach.causes import Cause
from kabal_widget.coach.narration import listed
from kabal_widget.coach.reasons import Plan, because
from kabal_widget.core.cards import RANK, Card
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import FOUNDATION, Move
from kabal_widget.core.position import Position
from kabal_widget.games.pyramid.rules import SLOTS, TOTAL, PyramidPosition


def fewest_moves(position: PyramidPosition) -> int:
    """Each king goes alone, and a move takes no two cards of one rank."""
    left = Counter(RANK[card] for card in position.slots if card)
    return sum(max(left[low], left[TOTAL - low]) for low in range(TOTAL // 2 + 1))


def _free(position: Position) -> list[Card]:
    assert isinstance(position, PyramidPosition)
    return position.free_in_pyramid()


def _takes_a_king(plan: Plan) -> Phrase | None:
    return because("king_alone") if plan.moves[0].to == FOUNDATION else None


def _frees_cards(plan: Plan) -> Phrase | None:
    freed = tuple(card for card in _free(plan.after) if card not in _free(plan.before))
    return because("frees", cards=listed(freed)) if freed else None


def _clears(plan: Plan) -> Phrase:
    count = len(set(plan.effect.removed) & set(_free(plan.before)))
    return because("clears", count=count) if count else because("thins")


REASONS = (_takes_a_king, _frees_cards, _clears)


def trap(position: PyramidPosition) -> Cause | None:
    """A card whose every partner lies beneath it, or must go before it can be free."""
    slots = zip(position.slots, SLOTS, strict=True)
    places = {card: place for card, place in slots if card}

    def is_beneath(card: Card, other: Card) -> bool:
        (row, place), (lower_row, lower_place) = places[card], places[other]
        return 0 <= lower_place - place <= lower_row - row

    for card in reversed(places):  # so that of a last pair, the card on top is the one named
        partners = position.takers(card)
        if partners and all(
            each in places and (is_beneath(each, card) or is_beneath(card, each))
            for each in partners
        ):
            named = {"card": card, "count": len(partners), "cards": listed(partners)}
            return Cause(Phrase("pyramid.trapped", **named), (card, *partners))
    return None


def reason_to_draw(history: History, moves: Sequence[Move], *, peeked: bool) -> Phrase:
    position = history.position
    draws = list(takewhile(lambda move: move.card is None, moves))
    shown = set(reduce(Position.after, draws, position).stock[:1])
    for move in moves[len(draws) :][:1]:
        if shown & {move.card, move.to} and (peeked or not history.unseen_in_stock):
            return because("needed_card" if peeked else "known_card", count=len(draws))
    return because("hold_back" if position.legal_moves()[1:] else "no_pair")
