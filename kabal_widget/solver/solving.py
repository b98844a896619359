"""`solve`: what is the same for every game, around that game's search."""

import threading
from itertools import accumulate, pairwise
from typing import Any, Protocol

from kabal_widget.engine import IllegalMove, Move, Position
from kabal_widget.engine.fields import check_deck
from kabal_widget.engine.game import Game
from kabal_widget.language import Phrase
from kabal_widget.solver import arguments, compiling
from kabal_widget.solver.progress import Progress
from kabal_widget.solver.result import Limit, Result
from kabal_widget.solver.search import MOST_VISITS, Budget, Outcome


class Tree(Protocol):
    """What `solve` needs of a `SearchTree`, whose root is the position to solve."""

    def add(self, position: Position, parent: Position, /, **labels: Any) -> object: ...


def solve(
    position: Position,
    *,
    time_limit: float | None = 10,
    shorten: bool = True,
    memory_limit: float = 512,
    state_limit: int | None = None,
    progress: bool = True,
    stop: threading.Event | None = None,
    tree: Tree | None = None,
) -> Result:
    """Find out whether a position can be won, with every card known, and how.

    The verdict is "unknown" if the search reaches `time_limit` (seconds, compiling aside),
    `memory_limit` (MB) or `state_limit`, or if another thread sets `stop`. `shorten=False` takes
    the first win found. `tree`, a `SearchTree`, is told of the positions searched.
    """
    _check_position(position)
    arguments.check_switches(shorten=shorten, progress=progress)
    budget = Budget(
        seconds=arguments.read_limit("time_limit", time_limit),
        max_states=arguments.read_limit("state_limit", state_limit),
        memory_bytes=arguments.read_memory_limit(memory_limit),
        stop=stop,
    )
    if stop is not None and not hasattr(stop, "is_set"):
        raise arguments.wrong_type("stop", stop)
    if tree is not None and not hasattr(tree, "add"):
        raise arguments.wrong_type("tree", tree)

    if not wait_for_compile(position.game, progress=progress, stop=stop):
        return Result("unknown", (), position, 0, 0.0, "stop")
    search = compiling.loaded(position.game).search
    teller = None if tree is None else _Teller(tree)
    with Progress("searching", shown=progress) as bar:
        budget.on_progress, budget.started = bar.show, budget.clock()
        outcome: Outcome = search(position, budget, "short" if shorten else "moves", teller)
    limit = _limit_reached(budget) if outcome.verdict == "unknown" else None
    line = _replayed(position, outcome.moves) if outcome.verdict == "winnable" else []
    seconds = budget.elapsed
    if teller:
        teller.add_line(line)
    return Result(outcome.verdict, outcome.moves, position, budget.states, seconds, limit)


def fair_plan(game: Any, *, progress: bool = True) -> tuple[Move, ...]:
    """The next moves of a player who knows only the cards that a board's game has shown.

    A position stands for a game that begins there.
    """
    game = Game.new(game) if isinstance(game, Position) else getattr(game, "_game", game)
    if not isinstance(game, Game):
        raise arguments.wrong_type("board", game)
    _check_position(game.position)
    part = compiling.fair_part(game.position.game)
    if part is None:
        raise ValueError(Phrase("solver.errors.nothing_hidden", game=game.position.title).say())
    wait_for_compile(part, progress=progress)
    return tuple(compiling.loaded(part).fair_plan(game))


def wait_for_compile(part: str, *, progress: bool, stop: threading.Event | None = None) -> bool:
    """Say what the wait is for, if it is long. False if `stop` was set first."""
    with Progress("compiling", shown=progress) as bar:

        def keep_waiting() -> bool:
            bar.show()
            return stop is None or not stop.is_set()

        return keep_waiting() and compiling.wait_for(part, keep_waiting)


def _check_position(position: object) -> None:
    if not isinstance(position, Position):
        raise arguments.wrong_type("position", position)
    check_deck(position.cards(), partial=False)


def _limit_reached(budget: Budget) -> Limit:
    if budget.stop is not None and budget.stop.is_set():
        return "stop"
    if budget.states >= budget.max_states:
        return "state_limit"
    return "time_limit" if budget.elapsed >= budget.seconds else "memory_limit"


def _replayed(start: Position, moves: tuple[Move, ...]) -> list[Position]:
    """The positions along a win. The kernels have their own copy of the rules, so this checks."""
    fault = Phrase("solver.errors.false_win", position=start)
    try:
        line = list(accumulate(moves, Position.after, initial=start))
    except IllegalMove as error:
        raise RuntimeError(fault.say()) from error
    if not line[-1].is_won:
        raise RuntimeError(fault.say())
    return line


class _Teller:
    """Passes a search's visits on to a tree, up to the cap, and then the winning line."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._count = 0
        self._steps: set[tuple[object, object]] = set()

    def __call__(self, position: Position, parent: Position | None, /, **labels: object) -> None:
        if parent is not None and self._count < MOST_VISITS:
            self._count += 1
            self._steps.add((parent.key, position.key))
            self._tree.add(position, parent, **labels)
            if self._count == MOST_VISITS and hasattr(self._tree, "_cut_short"):
                self._tree._cut_short(MOST_VISITS)

    def add_line(self, line: list[Position]) -> None:
        for number, (parent, position) in enumerate(pairwise(line), 1):
            if (parent.key, position.key) not in self._steps:
                self._tree.add(position, parent, g=number)
