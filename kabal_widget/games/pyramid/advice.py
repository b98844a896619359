"""How far a Pyramid position is from a win, and why a move is worth making."""

from collections import Counter

from kabal_widget.coach.narration import listed
from kabal_widget.coach.reasons import Plan, because
from kabal_widget.core.cards import RANK, Card
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import FOUNDATION
from kabal_widget.core.piles import cards_over
from kabal_widget.core.position import Position
from kabal_widget.games.pyramid.rules import TOTAL, PyramidPosition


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


def _digs(plan: Plan) -> Phrase | None:
    """Towards the nearest card that one of the pair covers."""
    piles = plan.before.piles()
    for card in (pile.cards[0] for pile in piles[::-1] if pile.kind == "slot" and pile.cards):
        if set(plan.effect.removed) & set(cards_over(piles, card)):
            return because("digs", card=card)
    return None


def _thins(plan: Plan) -> Phrase:
    if plan.after.is_won:
        return because("clears")
    if plan.after.waste[-1:] not in ((), plan.before.waste[-1:]):
        return because("uncovers", card=plan.after.waste[-1])
    return because("thins")


REASONS = (_frees_cards, _digs, _takes_a_king, _thins)


def trap(position: PyramidPosition) -> Card | None:
    """A card whose every partner lies beneath it, or must go before it can be free."""
    piles = position.piles()
    over = {card: cards_over(piles, card) for card in position.slots if card}
    for card in reversed(over):  # so that of a last pair, the card on top is the one named
        partners = position.takers(card)
        if partners and all(each in over[card] or card in over.get(each, ()) for each in partners):
            return card
    return None
