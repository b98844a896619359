"""fc-solve's trace of its search (`-s -i`): each position that it visited, with its depth.

The trace sorts the columns and cells of every position. They are put back in their places here, so
that a card stays where it is from one position to the next.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from kabal_widget.core.cards import Card
from kabal_widget.core.errors import FormatError
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import CELLS, COLUMNS
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.freecell.formats import fc_solve
from kabal_widget.games.freecell.formats.piles import sized_like
from kabal_widget.readers.boards import blaming
from kabal_widget.readers.formats import Entry, Solution, named
from kabal_widget.readers.limits import SPARE_TRIES
from kabal_widget.readers.lines import Lines, TextLine, unreadable
from kabal_widget.readers.pile_moves import PileMove
from kabal_widget.readers.playing import play
from kabal_widget.readers.results import Search, Visit

_FIELD = re.compile(r"(Iteration|Depth|Stored-States|Parent Iteration): (-?[0-9]{1,18})|Scan:(.*)")
_SEPARATOR = "-" * 15
_PARENT = "Parent Iteration"


@dataclass(slots=True)
class _Block:
    heading: TextLine
    numbers: dict[str, int] = field(default_factory=dict)
    scan: str = ""
    board: list[TextLine] = field(default_factory=list)
    #: Whether its closing line came. The last entry of an interrupted run may lack it.
    is_whole: bool = False

    def labels(self) -> dict[str, int | str]:
        scan = {"scan": self.scan} if self.scan else {}
        return {"iteration": self.numbers["Iteration"], "depth": self.numbers["Depth"], **scan}


class _Ancestry:
    """Finds a visit's parent: the one that it names, or the one above it on its scan's path."""

    def __init__(self) -> None:
        self._by_iteration: dict[int, int] = {}
        self._paths: dict[str, list[int]] = {}

    def parent_of(self, entry: _Block) -> int:
        if _PARENT in entry.numbers:
            if entry.numbers[_PARENT] not in self._by_iteration:
                raise unreadable("trace_parent", entry.heading)
            return self._by_iteration[entry.numbers[_PARENT]]
        path = self._path(entry)
        if not 0 < entry.numbers["Depth"] <= len(path):  # so the scan is not depth-first
            raise unreadable("trace_parent", entry.heading)
        return path[entry.numbers["Depth"] - 1]

    def note(self, entry: _Block, index: int) -> None:
        self._by_iteration[entry.numbers["Iteration"]] = index
        self._path(entry)[entry.numbers["Depth"] :] = [index]

    def _path(self, entry: _Block) -> list[int]:
        return self._paths.setdefault(entry.scan, [0])


def begins(line: TextLine) -> bool:
    return line.text.lstrip().startswith("Iteration: ")


def read_solution(lines: Lines) -> Solution:
    """The solution after a trace, from the trace's first position if it shows none itself."""
    opening = next((at for at, line in enumerate(lines) if fc_solve.begins(line)), None)
    if opening is None:
        raise unreadable("trace_only", lines[0])
    solution = fc_solve.read_solution(lines[opening:])
    first = next(_entries(lines), None)
    if solution.start is None and first and first.board and first.numbers.get("Depth") == 0:
        start = _unsorted(fc_solve.read_position(first.board), solution.dialects[-1].steps)
        return replace(solution, start=start)
    return solution


def read_trace(lines: Lines) -> Search:
    visits: list[Visit] = []
    ancestry, has_parents = _Ancestry(), False
    first_parents: dict[object, int | None] = {}
    for entry in _entries(lines):
        if not entry.board or "Depth" not in entry.numbers:
            raise unreadable("trace_flags", entry.heading)
        position = fc_solve.read_position(entry.board)
        has_parents = _PARENT in entry.numbers
        if visits and entry.numbers["Depth"] == 0:  # another scan sets out from the start
            if position.key != visits[0].position.key:
                raise unreadable("several", entry.heading)
            ancestry.note(entry, 0)
            continue
        if not visits and entry.numbers["Depth"] != 0:
            raise unreadable("trace_parent", entry.heading)
        parent = ancestry.parent_of(entry) if visits else None
        first_parent = first_parents.setdefault(position.key, parent)
        # Its shortening pass comes back to positions, and may name a parent that is none.
        if parent is not None and visits[parent].labels["depth"] != entry.numbers["Depth"] - 1:
            parent = parent if first_parent is None else first_parent
        model = _shown_start(lines) if parent is None else visits[parent].position
        ancestry.note(entry, len(visits))
        with blaming(entry.heading):
            visits.append(Visit(_aligned(position, model or position), parent, entry.labels()))
    if not visits:
        raise unreadable("no_trace")
    name = named("trace" if has_parents else "trace_by_depth")
    return Search(visits[0].position, tuple(visits), Phrase("formats.how.one", name=name))


def _entries(lines: Lines) -> Iterator[_Block]:
    entry = None
    for line in lines:
        text = line.text.lstrip()
        if not text:
            continue
        if found := _FIELD.fullmatch(text):
            if found[1] == "Iteration":
                yield from [entry] if entry else []
                entry = _Block(line)
            if entry and found[1]:
                entry.numbers[found[1]] = int(found[2])
            elif entry:
                entry.scan = found[3].strip()
        elif entry and text == _SEPARATOR:
            entry.is_whole = True
        elif entry and not entry.is_whole:
            entry.board.append(line)
    if entry and entry.is_whole:
        yield entry


def _shown_start(lines: Lines) -> Position | None:
    try:
        return read_solution(lines).start
    except FormatError:  # a search is worth seeing without its solution
        return None


def _aligned(position: Position, model: Position) -> Position:
    """The position with its columns and cells where the model has them."""
    position = sized_like(position, model)
    assert isinstance(position, RulesPosition)
    columns = {column[0]: column for column in position.columns if column}
    bottoms = _placed(list(columns), [column[0] if column else None for column in model.columns])
    ordered = tuple(columns[card] if card else () for card in bottoms)
    cells = _placed([card for card in position.cells if card], model.cells)
    return replace(position, columns=ordered, cells=cells)


def _placed(cards: Sequence[Card], model: Sequence[Card | None]) -> tuple[Card | None, ...]:
    newcomers = (card for card in cards if card not in model)
    return tuple(card if card in cards else next(newcomers, None) for card in model)


def _unsorted(position: Position, steps: Sequence[Entry]) -> Position | None:
    """The position with its columns and cells in an order in which the moves can be played.

    A place gets its pile when a move first names it, and keeps it while the moves stay legal.
    """
    assert isinstance(position, RulesPosition)
    piles = {pile.id: pile.cards for pile in position.piles() if pile.kind != "foundation"}
    first_named = dict.fromkeys(piles, len(steps))
    for number, step in reversed(list(enumerate(steps))):
        if isinstance(step.meanings, PileMove):
            for place in piles.keys() & {step.meanings.source, step.meanings.to}:
                first_named[place] = number
    places = sorted(piles, key=first_named.__getitem__)
    waiting = [(0, piles)]
    tries = len(steps) + 10 * SPARE_TRIES
    while waiting and tries > 0:
        settled, piles = waiting.pop()
        cells = tuple(piles[cell][0] if piles[cell] else None for cell in CELLS if cell in piles)
        columns = tuple(piles[column] for column in COLUMNS if column in piles)
        ordered = replace(position, columns=columns, cells=cells)
        played = steps[: first_named[places[settled]]] if settled < len(places) else steps
        line = play(ordered, played, spare_tries=len(played))
        tries -= 1 + len(line.moves)
        if line.fault:
            continue
        if settled == len(places):
            return ordered
        place = places[settled]
        # One of each, so that empty piles are not tried in every order.
        others = {piles[other]: other for other in places[settled:] if other[0] == place[0]}
        for other in others.values():
            waiting.append((settled + 1, piles | {place: piles[other], other: piles[place]}))
    return None
