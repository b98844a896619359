"""Plans as far as the next turned card: by the network, or by the search once all is known."""

from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.games.yukon.fair.network import read_weights
from kabal_widget.games.yukon.fair.ways import NONE, Tables, best_way
from kabal_widget.games.yukon.rules import YukonPosition
from kabal_widget.games.yukon.search.depth_first import WON
from kabal_widget.games.yukon.search.lines import moves_for, winning_moves
from kabal_widget.games.yukon.search.runner import Attempt
from kabal_widget.games.yukon.search.shortening import leanest_wins
from kabal_widget.games.yukon.search.state import encode
from kabal_widget.games.yukon.search.verdicts import decide
from kabal_widget.solver.plans import until_new_card
from kabal_widget.solver.search import Budget

_NODES = 2**16
_ENDGAME_STATES = 200_000


def plan(known: Knowledge) -> tuple[Move, ...]:
    """The steps depend on the search's state alone, so the shifts before them can't change them."""
    position = known.stand_in
    assert isinstance(position, YukonPosition)
    if sum(position.face_down) <= 1:
        return until_new_card(known, _win(position))
    tables = Tables.of(_NODES)
    way, _ = best_way(*encode(position), read_weights(), tables)
    return () if way == NONE else moves_for(position, tables.steps_of(way))


def _win(position: Position) -> tuple[Move, ...]:
    attempt, budget = Attempt(position), Budget(max_states=_ENDGAME_STATES)
    if decide(position, attempt, budget) != WON:
        return ()
    return winning_moves(position, leanest_wins(position, attempt.steps(), budget)[0])
