"""FreeCell's search: quick greedy attempts, then a complete one, then a beam for a short win."""

import numpy as np

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.freecell import rules as freecell
from kabal_widget.games.freecell.search.best_first import EXHAUSTED, FULL, WON
from kabal_widget.games.freecell.search.runner import BestFirstSearch, attempt_each
from kabal_widget.games.freecell.search.starts import dealt_starts
from kabal_widget.games.freecell.search.tables import BYTES_PER_NODE
from kabal_widget.games.freecell.search.weights import read_weights
from kabal_widget.runtime import Work, finish
from kabal_widget.solver.search import Budget, Goal, Outcome, Visit
from kabal_widget.solver.tidying import tidying

WEIGHT_SETS = read_weights()
_MOST_NODES = 2**27
#: The weights and the nodes of each attempt. A search that has gone astray seldom finds its way
#: back, so a fresh start with other weights is cheaper than going on.
QUICK_ATTEMPTS = (("first", 250), ("second", 500), ("third", 2000))
ATTEMPTS = (
    *QUICK_ATTEMPTS,
    ("fourth", 10_000),
    ("second", 30_000),
    # The first of these is the complete search, unless it runs out of memory.
    *((name, _MOST_NODES) for name in ("third", "fourth", "first")),
)
_QUICK_BEAMS, _PATIENT_BEAMS = (300, 3000), (1000, 18_000)
_MOST_LAYERS = 60


def prepare() -> None:
    finish(search(freecell.deal(1), Budget(), "verdict"))
    quick_wins([1])


def search(
    position: Position, budget: Budget, goal: Goal, visit: Visit | None = None
) -> Work[Outcome]:
    assert isinstance(position, RulesPosition)
    for name, capacity in ATTEMPTS:
        attempt = BestFirstSearch(position, WEIGHT_SETS[name], _affordable(capacity, budget))
        status = yield from attempt.run(budget)
        if status != FULL:
            break
    if visit:
        attempt.tell(visit, budget)
    if status != WON:
        return Outcome("unwinnable" if status == EXHAUSTED else "unknown")
    moves = () if goal == "verdict" else attempt.winning_moves()
    del attempt  # the beam may need all of the memory
    if goal == "short":
        moves = yield from shortened(position, moves, budget)
    return Outcome("winnable", moves)


def quick_wins(deals: list[int]) -> dict[int, int]:
    """The deals that the quick attempts win, with the nodes that each took."""
    starts, used = dealt_starts(deals), np.zeros(len(deals), np.int64)
    is_open = np.ones(len(deals), bool)
    for name, capacity in QUICK_ATTEMPTS:
        endings = attempt_each(starts[is_open], WEIGHT_SETS[name], capacity)
        used[is_open] += endings["nodes"]
        is_open[is_open.copy()] = endings["status"] != WON
    return dict(zip(np.array(deals)[~is_open].tolist(), used[~is_open].tolist(), strict=True))


def shortened(
    position: RulesPosition,
    moves: tuple[Move, ...],
    budget: Budget,
    *,
    single_cards: bool = False,
) -> Work[tuple[Move, ...]]:
    """Each beam looks only for a shorter win than the last one found."""
    cards_down = len(position.deck) - sum(position.foundations)
    for width in _PATIENT_BEAMS if budget.is_patient else _QUICK_BEAMS:
        capacity, to_beat = _affordable(width * _MOST_LAYERS, budget), len(moves) - cards_down
        beam = BestFirstSearch(
            position, WEIGHT_SETS["short"], capacity, width, to_beat, single_cards=single_cards
        )
        if to_beat and (yield from beam.run(budget)) == WON:
            moves = beam.winning_moves()
            moves = moves if single_cards else (yield from tidying(position, moves, Budget()))
    return moves


def _affordable(nodes: int, budget: Budget) -> int:
    return min(nodes, budget.memory_bytes // BYTES_PER_NODE)
