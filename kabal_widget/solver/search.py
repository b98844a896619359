"""What each game's search is given, and what it gives back.

A game's `compiled_search` names a module with `search(position, budget, goal, visit=None)`, which
is `Work`. Its kernels run in short slices. Between two slices it spends the budget and yields, so
that the clock, Interrupt, progress and a browser's other work are seen to. The module may have
`quick_wins(deals)`, with which a survey settles the easy deals of a chunk in one call, when no
options are given. It may have the work `can_free(position, cards, budget)`, which says whether one
line of play takes all the cards from their places: see `dead_ends.py`.

A `shortest_search` is a module with the work `shortest(position, win, budget)`, which beats the win
or proves it shortest. A `fair_player` is one with `fair_plan(knowledge)`. It may have
`can_turn_a_card(knowledge)`, for when the stock has no more to show: False is a proof, and None
says that its search gave up.

Each of these modules has a `prepare()`, which calls each of its kernels, so that they are compiled.
"""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeAlias, TypeVar

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.runtime import IS_BROWSER, Work

_Result = TypeVar("_Result")

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
VERDICTS: tuple[Verdict, ...] = ("winnable", "unwinnable", "unknown")

#: How much is wanted of a win: to know of it, any moves that make it, or short ones.
Goal: TypeAlias = Literal["verdict", "moves", "short"]

#: A search need not tell `visit` of more positions than this.
MOST_VISITS = 50_000
#: For a search's tables. A tablet closes a page that takes much memory, with no warning.
USUAL_MEGABYTES = 128 if IS_BROWSER else 512


class Visit(Protocol):
    """Told of each position searched, in order; `SearchTree.add` is one."""

    def __call__(self, position: Position, parent: Position, /, **labels: object) -> None: ...


@dataclass
class Budget:
    """The limits of one search, and what it has used."""

    seconds: float = math.inf
    max_states: float = math.inf
    memory_bytes: int = USUAL_MEGABYTES * 2**20
    stop: threading.Event | None = None
    #: Whether a win that is a little shorter is worth a second's wait. For a hint it is not.
    is_patient: bool = False
    on_progress: Callable[[int], None] | None = None
    states: int = 0
    #: What `seconds` are counted by.
    clock: Callable[[], float] = time.monotonic
    started: float = field(init=False)

    def __post_init__(self) -> None:
        self.started = self.clock()

    @property
    def elapsed(self) -> float:
        return self.clock() - self.started

    def next_slice(self, most: int) -> int:
        """How many states a kernel may search before it returns."""
        return max(1, int(min(most, self.max_states - self.states)))

    def spend(self, states: int) -> bool:
        """Count a slice's states, and say whether the search may go on."""
        self.states += states
        if self.on_progress:
            self.on_progress(self.states)
        stopped = self.stop is not None and self.stop.is_set()
        return self.elapsed < self.seconds and self.states < self.max_states and not stopped


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    #: No win has fewer moves. Only a search for the shortest one tells.
    lower_bound: int | None = None


def unless_out_of_memory(search: Work[_Result], unknown: _Result) -> Work[_Result]:
    """The machine may have less memory to give than the budget allows."""
    try:
        return (yield from search)
    except MemoryError:
        return unknown
