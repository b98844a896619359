"""Spider's search: attempts of growing size, until one wins or runs out of moves."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.spider.rules import deal
from kabal_widget.games.spider.search.best_first import EXHAUSTED, FULL, WON
from kabal_widget.games.spider.search.prices import prices_of
from kabal_widget.games.spider.search.runner import Attempt, capacity_of
from kabal_widget.games.spider.search.shortening import shortened
from kabal_widget.runtime import Work, finish
from kabal_widget.solver.search import Budget, Goal, Outcome, Visit
from kabal_widget.solver.weights import read_weights

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
#: The attempts take turns with these: what leads one astray seldom misleads them all.
_PRICES = [prices_of(weights) for weights in read_weights(WEIGHTS_FILE).values()]
_FIRST_NODES, _GROWTH = 4000, 1.5


def prepare() -> None:
    finish(search(deal(1), Budget(max_states=1), "verdict"))


def search(
    position: Position, budget: Budget, goal: Goal, visit: Visit | None = None
) -> Work[Outcome]:
    assert isinstance(position, RulesPosition)
    attempt, status = yield from _last_attempt(position, budget)
    if visit:
        attempt.tell(visit, budget)
    if status != WON:
        return Outcome("unwinnable" if status == EXHAUSTED else "unknown")
    moves = () if goal == "verdict" else attempt.moves_to(len(attempt.nodes) - 1)
    return Outcome(
        "winnable", (yield from shortened(position, moves)) if goal == "short" else moves
    )


def _last_attempt(position: RulesPosition, budget: Budget) -> Work[tuple[Attempt, int]]:
    plans = list(zip(cycle(_PRICES), _capacities(budget)))
    while True:
        attempt = Attempt(position, *plans.pop(0))
        status = yield from attempt.run(budget)
        if status != FULL or not plans:
            return attempt, status
        del attempt  # the next may need all of the memory


def _capacities(budget: Budget) -> Iterator[int]:
    capacity, most = _FIRST_NODES, capacity_of(budget.memory_bytes)
    while capacity < most:
        yield capacity
        capacity = int(capacity * _GROWTH)
    yield from [most] * len(_PRICES)
