"""Spider's search: attempts of growing size, until one wins or runs out of moves."""

from collections.abc import Iterator

from kabal_widget.core.position import Position
from kabal_widget.games.spider.rules import SpiderPosition, deal
from kabal_widget.games.spider.search.best_first import EXHAUSTED, FULL, WON
from kabal_widget.games.spider.search.prices import prices_of, read_weights
from kabal_widget.games.spider.search.runner import BYTES_PER_NODE, Attempt
from kabal_widget.solver.search import Budget, Goal, Outcome, Visit

_PRICES = prices_of(read_weights()["search"])
_FIRST_NODES = 4000


def prepare() -> None:
    search(deal(1), Budget(max_states=1), "verdict")


def search(position: Position, budget: Budget, goal: Goal, visit: Visit | None = None) -> Outcome:
    assert isinstance(position, SpiderPosition)
    for capacity in _capacities(budget):
        attempt = Attempt(position, _PRICES, capacity)
        status = attempt.run(budget)
        if status != FULL:
            break
    if visit:
        attempt.tell(visit, budget)
    if status != WON:
        return Outcome("unwinnable" if status == EXHAUSTED else "unknown")
    return Outcome("winnable", attempt.moves_to(len(attempt.nodes) - 1))


def _capacities(budget: Budget) -> Iterator[int]:
    capacity, most = _FIRST_NODES, budget.memory_bytes // BYTES_PER_NODE
    while capacity < most:
        yield capacity
        capacity *= 2
    yield most
