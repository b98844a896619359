"""Plans as far as the next turned card: by the network, or by the search once all is known."""

from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.yukon.fair.network import read_weights
from kabal_widget.games.yukon.fair.ways import NONE, Tables, best_way
from kabal_widget.games.yukon.search.depth_first import WON
from kabal_widget.games.yukon.search.lines import moves_for, winning_moves
from kabal_widget.games.yukon.search.runner import Attempt
from kabal_widget.games.yukon.search.shortening import leanest_wins
from kabal_widget.games.yukon.search.state import encode
from kabal_widget.games.yukon.search.steps import Steps
from kabal_widget.games.yukon.search.verdicts import decide
from kabal_widget.runtime import finish
from kabal_widget.solver.plans import until_new_card
from kabal_widget.solver.search import Budget
from kabal_widget.solver.way_on import finding_way_on

_NODES = 2**16
_ENDGAME_STATES = 200_000
_PLAIN_POSITIONS = 2000


def plan(known: Knowledge) -> tuple[Move, ...]:
    """The steps depend on the search's state alone, so the shifts before them can't change them."""
    position = known.stand_in
    assert isinstance(position, RulesPosition)
    if sum(position.face_down) <= 1:
        return until_new_card(known, _win(position))
    steps = _best_steps(position)
    if steps is None:  # a way may be too long for a breadth-first search
        return finish(finding_way_on(known, _PLAIN_POSITIONS)) or ()
    return moves_for(position, steps) if steps else ()


def can_turn_a_card(known: Knowledge) -> bool | None:
    steps = _best_steps(known.stand_in)
    return None if steps is None else bool(steps)


def _best_steps(position: Position) -> Steps | None:
    """No steps if no card can be turned, and None if the search ran out of room."""
    tables = Tables.of(_NODES)
    way, _ = best_way(*encode(position), read_weights(), tables)
    if way != NONE:
        return tables.steps_of(way)
    is_full = tables.nodes[-1]["loose"] != 0  # the card on a face-down one is loose
    return None if is_full else ()


def _win(position: Position) -> tuple[Move, ...]:
    attempt, budget = Attempt(position), Budget(max_states=_ENDGAME_STATES)
    if finish(decide(position, attempt, budget)) != WON:
        return ()
    return winning_moves(position, finish(leanest_wins(position, attempt.steps(), budget))[0])
