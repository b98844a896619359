"""What fc-solve prints of a solution: positions, moves, or both in turn."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from kabal_widget.core.errors import FormatError, IllegalMove, quoted
from kabal_widget.core.moves import CELLS, COLUMNS, FOUNDATION
from kabal_widget.core.position import Position
from kabal_widget.games.freecell.formats import standard_notation
from kabal_widget.games.freecell.formats.boards import read_picture
from kabal_widget.games.freecell.formats.piles import sized_like
from kabal_widget.readers.formats import Dialect, Entry, Moves, Report, Solution, misfit, named
from kabal_widget.readers.limits import BOARD_LINES, check_length
from kabal_widget.readers.lines import Lines, TextLine, unreadable
from kabal_widget.readers.moves_between import moves_to
from kabal_widget.readers.notations import entries_in
from kabal_widget.readers.pile_moves import PileMove
from kabal_widget.readers.typed_board import heading_of, read_typed

OPENING = "-=-=-=-="
_SEPARATOR = "=" * 20
_CLOSING = ("This game is solveable", "Total number of states checked", "This scan generated")
_MOVE = re.compile(r"Move(?::| a \w+ from| \d+ \w+ from)")
_SENTENCE = re.compile(
    r"Move (?:a card|([0-9]{1,2}) cards) from (stack [0-9]|freecell [0-7]) "
    r"to (stack [0-9]|freecell [0-7]|the foundations)"
)
REPORTS = (
    # Without -sel, fc-solve says this also when it gave up.
    Report(r"I could not solve this game", "fc-solve", "either"),
    Report(r"Iterations count exceeded", "fc-solve", "gave_up"),
)
_PILES = {
    **{f"stack {index}": column for index, column in enumerate(COLUMNS)},
    **{f"freecell {index}": cell for index, cell in enumerate(CELLS)},
    "the foundations": FOUNDATION,
}


def begins(line: TextLine) -> bool:
    text = line.text.lstrip()
    return text.startswith((OPENING, *_CLOSING)) or text == _SEPARATOR or bool(_MOVE.match(text))


def read_position(lines: Lines) -> Position:
    """One position of a solution or a trace, in either of its two forms."""
    if len(lines) > BOARD_LINES:
        raise unreadable("stray", lines[BOARD_LINES], text=quoted(lines[BOARD_LINES].text.strip()))
    board = read_typed(lines) if heading_of(lines[0].text) else read_picture(lines)
    if board is None or board.position.game != "freecell":
        raise unreadable("fc_solve", lines[0], text=quoted(lines[0].text.strip()))
    return board.position


def read_solution(lines: Lines) -> Solution:
    body = _body(lines)
    if standard_notation.MOVE.fullmatch(body[0].text.split()[0]) and "H-" not in body[0].text:
        return Solution(standard_notation.read_moves(entries_in(body), catalogue=False))
    start, steps, shown = None, list[Entry](), set()
    move: PileMove | None = None
    for line, item in _items(body):
        if isinstance(item, PileMove):
            steps.append(Entry(line.text.strip(), line.number, item))
        elif line == body[0]:
            start = item
        elif move is not None:
            steps[-1] = Entry(steps[-1].text, steps[-1].line, partial(_checked, move, item))
        else:
            steps.append(Entry(str(item), line.number, partial(_moves_to, item)))
        move = item if isinstance(item, PileMove) else None
        shown.add("moves" if move else "positions")
        check_length(len(steps))
    name = named(f"fc_solve_{shown.pop() if len(shown) == 1 else 'both'}")
    return Solution([Dialect(name, "freecell", steps)], start)


def _body(lines: Lines) -> Lines:
    """The lines between the opening and the closing remarks. What follows those is the shell's."""
    body: list[TextLine] = []
    is_closed = False
    for line in lines:
        text = line.text.lstrip()
        if text.startswith(OPENING):
            if body:
                raise unreadable("several", line)
        elif text.startswith(_CLOSING):
            is_closed = True
        elif text and not is_closed:
            body.append(line)
    if not body:
        raise unreadable("cut_short", lines[0], solver="fc-solve")
    return body


def _kind(line: TextLine) -> str:
    text = line.text.lstrip()
    return "separator" if text == _SEPARATOR else "move" if text.startswith("Move") else "position"


def _items(body: Lines) -> Iterator[tuple[TextLine, PileMove | Position]]:
    for kind, group in groupby(body, _kind):
        lines = list(group)
        if kind == "position":
            yield lines[0], read_position(lines)
        elif kind == "move":
            yield from ((line, _read_move(line)) for line in lines)


def _read_move(line: TextLine) -> PileMove:
    text = " ".join(line.text.split())
    if text.startswith("Move: "):
        return standard_notation.pile_move(text.removeprefix("Move: "), line)
    sentence = _SENTENCE.fullmatch(text)
    if sentence is None:
        raise unreadable("fc_solve", line, text=quoted(text))
    return PileMove(_PILES[sentence[2]], _PILES[sentence[3]], int(sentence[1] or 1))


def _fitted(shown: Position, position: Position) -> Position:
    try:
        return sized_like(shown, position)
    except FormatError as error:
        raise IllegalMove(error.phrase) from None


def _moves_to(shown: Position, position: Position) -> list[Moves]:
    return moves_to(_fitted(shown, position), position)


def _checked(move: PileMove, shown: Position, position: Position) -> list[Moves]:
    """The meaning of a move that leads to the position shown after it."""
    for moves in move(position):
        if position.after(moves[0]).key == _fitted(shown, position).key:
            return [moves]
    raise misfit("not_as_shown")
