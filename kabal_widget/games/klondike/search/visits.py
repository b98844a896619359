"""Tells a `visit` of a search's states, as the engine's positions, one move apart."""

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.search.depth_first import PAUSED
from kabal_widget.games.klondike.search.lines import Line, steps_of
from kabal_widget.games.klondike.search.runner import DepthFirstSearch
from kabal_widget.solver.search import MOST_VISITS, Budget, Visit

# Starting over would tell of the same positions again.
_PATIENCE = 2**40


def run_aloud(
    attempt: DepthFirstSearch, start: RulesPosition, budget: Budget, visit: Visit
) -> None:
    """Search a state at a time, until the search or the budget ends or enough has been told."""
    line, told = Line(start), 0
    while (
        attempt.status == PAUSED and told < MOST_VISITS and budget.spend(attempt.run(1, _PATIENCE))
    ):
        steps = steps_of(attempt.state, attempt.layout, attempt.choices(attempt.depth))
        line.back_to(_shared_length(line.steps, steps))
        known = len(line.positions)
        line.extend(steps[len(line.steps) :])
        for moves in range(known, len(line.positions)):
            visit(line.positions[moves], line.positions[moves - 1], g=moves)
            told += 1


def _shared_length(first: list[int], second: list[int]) -> int:
    differences = (index for index, step in enumerate(first) if second[index : index + 1] != [step])
    return next(differences, len(first))
