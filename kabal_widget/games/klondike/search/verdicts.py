"""Decides a position by searching it and, turn about, easier games that may prove it lost."""

from collections.abc import Iterator

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.search.depth_first import LOST, PAUSED, WON
from kabal_widget.games.klondike.search.runner import DepthFirstSearch
from kabal_widget.games.klondike.search.state import encode
from kabal_widget.runtime import Work
from kabal_widget.solver.search import Budget, Verdict

_SLICE = 5000
#: Each easier game keeps the order of this many more deck cards than the last.
_RUNG = 6
_VERDICTS: dict[int, Verdict] = {WON: "winnable", LOST: "unwinnable"}


def decide(position: RulesPosition, attempt: DepthFirstSearch, budget: Budget) -> Work[Verdict]:
    """Carry on with an attempt at the position. It is the attempt that holds a win."""
    easier_games = _easier_games(position, attempt.layout["goal"], budget.memory_bytes // 2)
    easier = None
    while attempt.status == PAUSED and _run(attempt, budget):
        if attempt.status == PAUSED:
            if easier is None or easier.status != PAUSED:
                easier = next(easier_games, None)
            if easier and _run(easier, budget) and easier.status == LOST:
                return "unwinnable"
            yield None
    return _VERDICTS.get(attempt.status, "unknown")


def _run(attempt: DepthFirstSearch, budget: Budget) -> bool:
    """Search one slice, if the budget allows."""
    if not budget.spend(0):
        return False
    budget.spend(attempt.run(int(min(_SLICE, budget.max_states - budget.states + 1))))
    return True


def _easier_games(
    position: RulesPosition, goal: int, memory_bytes: int
) -> Iterator[DepthFirstSearch]:
    if position.turn > 1:
        # In a reversed pass the later cards decide which of the earlier ones show.
        size = len(position.waste + position.stock) if position.redeal == "same" else 1
        for ordered in range(0, size, _RUNG):
            yield DepthFirstSearch(*encode(position, ordered, goal), memory_bytes)
