"""How far a Spider position is from a win, and why a move is worth making."""

from collections.abc import Sequence
from itertools import pairwise

from kabal_widget.coach import reasons
from kabal_widget.coach.reasons import Plan, because
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import DRAW
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.spider.rules import continues


def fewest_moves(position: RulesPosition) -> int:
    """A suit has twelve joins. A move makes one at the most, and a row one in each column."""
    columns, stock = position.columns, position.stock
    joins = sum(continues(*pair) for column in columns for pair in pairwise(column))
    missing = (sum(map(len, columns)) + len(stock)) * 12 // 13 - joins
    return len(stock) // len(columns) + max(0, missing - len(stock))


def _empties_a_column(plan: Plan) -> Phrase | None:
    return because("empties_column", pile=plan.source.the_name) if plan.empties_column else None


def _joins_its_suit(plan: Plan) -> Phrase | None:
    def continues_top(cards: Sequence[str]) -> bool:
        return any(continues(top, plan.card) for top in cards[-1:])

    is_gain = continues_top(plan.target.cards) and not continues_top(plan.left_behind)
    return because("joins_suit", **reasons.run_made(plan, continues)) if is_gain else None


def _fills_for_the_deal(plan: Plan) -> Phrase | None:
    """Of a plan that has as many moves before its draw as there are gaps."""
    gaps = plan.before.columns.count(())
    return because("fills_gap") if gaps and DRAW in plan.moves[gaps : gaps + 1] else None


REASONS = (
    reasons.completes_a_suit,
    reasons.turns_a_card,
    _empties_a_column,
    _joins_its_suit,
    _fills_for_the_deal,
)
