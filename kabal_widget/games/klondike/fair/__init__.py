"""The fair player, who knows only the cards that the game has shown."""

from kabal_widget.games.klondike.fair.deciding import can_turn_a_card, prepare_fair_play
from kabal_widget.games.klondike.fair.planning import fair_plan
from kabal_widget.solver import compiling

__all__ = ["can_turn_a_card", "fair_plan", "prepare"]


def prepare() -> None:
    compiling.wait_for("kabal_widget.games.klondike.search")  # the endgame uses the search
    prepare_fair_play()
