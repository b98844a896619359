"""The games that need no solver, lesson or daily list of their own."""

from pathlib import Path

from kabal_widget.core.registry import register
from kabal_widget.games.more.aces_up import AcesUp
from kabal_widget.games.more.clock import Clock
from kabal_widget.games.more.formats import formats_for
from kabal_widget.games.more.rules import RULES
from kabal_widget.games.more.tripeaks import TriPeaks

#: The headings of the chooser, each with its games.
_GROUPS = {
    "open": ("bakers-game", "seahaven", "eight-off", "beleaguered-castle"),
    "stock": ("canfield", "forty-thieves"),
    "runs": ("simple-simon", "spiderette", "scorpion"),
    "quick": ("golf", "tripeaks", "aces-up", "clock"),
}


def add() -> None:
    games = {each.game: each for each in (*RULES, TriPeaks, AcesUp, Clock)}
    for group, names in _GROUPS.items():
        for name in names:
            auto_play = "safe" if group == "open" else "off"
            details = {"group": group, "formats": formats_for(name), "auto_play": auto_play}
            register(games[name], folder=Path(__file__).parent, **details)
