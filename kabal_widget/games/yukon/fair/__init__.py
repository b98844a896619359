"""The fair player, who knows only the cards that the game has shown."""

from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.games.yukon import rules
from kabal_widget.games.yukon.fair.planning import can_turn_a_card, plan
from kabal_widget.solver import compiling
from kabal_widget.solver.plans import keeping_to

__all__ = ["can_turn_a_card", "fair_plan", "prepare"]

fair_plan = keeping_to(plan)


def prepare() -> None:
    compiling.wait_for("kabal_widget.games.yukon.search")  # the endgame uses the search
    plan(Knowledge.of(History.new(rules.deal(1))))
