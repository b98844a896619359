"""The fair player, who knows only the cards that the game has shown."""

from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.games.spider.fair.planning import can_turn_a_card, fair_plan
from kabal_widget.games.spider.rules import deal
from kabal_widget.solver import compiling

__all__ = ["can_turn_a_card", "fair_plan", "prepare"]


def prepare() -> None:
    compiling.wait_for("kabal_widget.games.spider.search")  # whose kernels it uses
    fair_plan(Knowledge.of(History.new(deal(1))))
