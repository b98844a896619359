"""Once every card is known, the fair player finds a short win and keeps to it."""

from functools import lru_cache

from kabal_widget.core.moves import Move
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.search.beam import shortened
from kabal_widget.games.klondike.search.lines import winning_moves
from kabal_widget.games.klondike.search.runner import DepthFirstSearch
from kabal_widget.games.klondike.search.state import encode
from kabal_widget.games.klondike.search.verdicts import decide
from kabal_widget.runtime import finish
from kabal_widget.solver.search import Budget

_STATES = 5_000_000
_BEAM_WIDTHS = (200,)


def is_endgame(position: RulesPosition) -> bool:
    """With the stock seen, a last face-down card is as good as known."""
    return sum(position.face_down) <= 1


@lru_cache(maxsize=1024)
def short_win(position: RulesPosition) -> tuple[Move, ...]:
    if not is_endgame(position):
        return ()
    budget = Budget(max_states=_STATES)
    attempt = DepthFirstSearch(*encode(position), budget.memory_bytes // 2)
    if finish(decide(position, attempt, budget)) != "winnable":
        return ()
    choices = finish(shortened(position, attempt.win(), Budget(), _BEAM_WIDTHS))
    return winning_moves(position, choices)
