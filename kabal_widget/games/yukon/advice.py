"""How far a Yukon position is from a win, and why a move is worth making."""

from kabal_widget.coach import reasons
from kabal_widget.coach.reasons import Plan, because
from kabal_widget.core.cards import CHILDREN, DECK, blockers
from kabal_widget.core.language import Phrase
from kabal_widget.core.rules.position import RulesPosition


def fewest_moves(position: RulesPosition) -> int:
    """Each card goes up, and a column with a blocker must be split."""
    return len(DECK) - sum(position.foundations) + sum(map(bool, map(blockers, position.columns)))


def _puts_in_order(plan: Plan) -> Phrase | None:
    """Cards travel in any order here, so a move may well trade one parent for another."""
    if plan.target.kind != "column" or not plan.target.cards:
        return None
    was_built = any(plan.card in CHILDREN[under] for under in plan.left_behind[-1:])
    return because("uncovers", card=plan.left_behind[-1]) if was_built else because("in_order")


REASONS = (
    reasons.turns_a_card,
    reasons.is_safe,
    reasons.takes_a_queen,
    reasons.makes_room_for_a_king,
    reasons.frees_a_low_card,
    reasons.makes_way,
    _puts_in_order,
)
