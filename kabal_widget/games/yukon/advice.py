"""How far a Yukon position is from a win, and why a move is worth making."""

from kabal_widget.coach import reasons
from kabal_widget.core.cards import DECK, blockers
from kabal_widget.core.rules.position import RulesPosition


def fewest_moves(position: RulesPosition) -> int:
    """Each card goes up, and a column with a blocker must be split."""
    return len(DECK) - sum(position.foundations) + sum(map(bool, map(blockers, position.columns)))


REASONS = (
    reasons.turns_a_card,
    reasons.is_safe,
    reasons.takes_a_queen,
    reasons.makes_room_for_a_king,
    reasons.frees_a_low_card,
)
