"""How far a FreeCell position is from a win, and why a move is worth making."""

from kabal_widget.coach import reasons
from kabal_widget.coach.reasons import Plan, because
from kabal_widget.core.cards import blockers
from kabal_widget.core.language import Phrase
from kabal_widget.core.rules.position import RulesPosition


def fewest_moves(position: RulesPosition) -> int:
    """Each card goes up, and a blocker must first go elsewhere."""
    blocking = sum(len(blockers(column)) for column in position.columns)
    return len(position.deck) - sum(position.foundations) + blocking


def _empties_a_column(plan: Plan) -> Phrase | None:
    if not plan.empties_column:
        return None
    doubles = plan.after.run_limit() == 2 * (plan.before.run_limit() or 0)
    return because("doubles" if doubles else "empties", pile=plan.source.the_name)


REASONS = (
    reasons.is_safe,
    _empties_a_column,
    reasons.frees_a_cell,
    reasons.frees_a_low_card,
)
