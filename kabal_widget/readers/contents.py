"""Recognises what a text holds. A board comes first, if there is one, and then a solution."""

from collections.abc import Callable, Sequence
from itertools import dropwhile
from typing import NamedTuple

from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.history import History
from kabal_widget.readers import boards, data_board, drawn_board, labels, notations, typed_board
from kabal_widget.readers.formats import FoundBoard, Rule, Solution, all_formats
from kabal_widget.readers.limits import BOARD_LINES, BOARD_WIDTH
from kabal_widget.readers.lines import (
    Lines,
    TextLine,
    check_titles,
    has_prose,
    is_remark,
    split_lines,
    unreadable,
)
from kabal_widget.readers.reports import check_solved


class Contents(NamedTuple):
    board: FoundBoard | None = None
    solution: Solution | None = None
    rules: Sequence[Rule] = ()


def _begins_moves(line: TextLine) -> bool:
    if notations.is_opening(line):
        return True
    is_heading = drawn_board.is_heading(line.text) or typed_board.heading_of(line.text)
    return not is_heading and notations.must_be_moves(line)


def _output_reader(line: TextLine) -> Callable[[Lines], Solution] | None:
    """The reader of the program whose output begins with this line."""
    kinds = (kind for formats in all_formats() for kind in formats.solutions.items())
    return next((read for begins, read in kinds if begins(line)), None)


def _begins_solution(line: TextLine) -> bool:
    return bool(_output_reader(line)) or _begins_moves(line)


def read_contents(text: str, *, expect_moves: bool) -> Contents | History:
    """`expect_moves` settles the text that could be either a few cards or a few moves."""
    lines = split_lines(text)
    check_solved(lines)
    lines, rules = _unlabelled(list(dropwhile(lambda line: not line.text, lines)))
    if not any(line.text for line in lines):
        raise unreadable("empty")
    found = _read_lines(lines, expect_moves)
    if isinstance(found, History):
        labels.under_rules(found.start, found.start.options, rules)
        return found
    return found._replace(rules=rules)


def _unlabelled(lines: Lines) -> tuple[list[TextLine], list[Rule]]:
    """The lines without the rules named above the solution, and without its label."""
    kept, rules = list[TextLine](), list[Rule]()
    for index, line in enumerate(lines):
        bare, in_label = (line, []) if _output_reader(line) else labels.without_label(line)
        rest, named = labels.without_rules(bare)
        if index == BOARD_LINES or _begins_solution(rest):
            solution = [bare, *lines[index + 1 :]]
            if rules and bare is line and _begins_moves(line):
                labels.check_draws(rules[-1], [each for each in kept if each > rules[-1].line])
            above = [each for each in kept if not labels.is_count(each, solution)]
            return above + solution, rules + in_label
        rules += in_label + named
        if not named or any(map(str.isalnum, rest.text)):
            kept.append(rest)
    return kept, rules


def _read_lines(lines: Lines, expect_moves: bool) -> Contents | History:
    for index, line in enumerate(lines[:BOARD_LINES]):
        if data_board.begins(line):
            return _read_with_data(lines[index:])
        if _begins_solution(line):
            break
    contents = _read_plain(lines, expect_moves)
    if contents == Contents():
        raise unreadable("unknown", lines[0], text=quoted(lines[0].text.strip()))
    return contents


def _read_with_data(lines: Lines) -> Contents | History:
    data, rest = data_board.parse(lines)
    with boards.blaming(lines[0]):
        found = data_board.read_data(data)
    extra = next((line for line in rest if data_board.begins(line) or not is_remark(line)), None)
    if extra and (data_board.begins(extra) or isinstance(found, History)):
        raise unreadable("several", extra)
    if isinstance(found, History):
        return found
    board, solution, _ = _read_plain(rest, expect_moves=True)
    if extra and (board or not solution):
        raise unreadable("stray", extra, text=quoted(extra.text.strip()))
    return Contents(found, solution)


def _read_plain(lines: Lines, expect_moves: bool) -> Contents:
    for index, line in enumerate(lines[:BOARD_LINES]):
        if read := _output_reader(line):
            return Contents(_read_above_solution(lines[:index]), read(lines[index:]))
        if _begins_moves(line):
            return _read_with_moves(lines, index)
    try:
        return Contents(_read_board(lines))
    except FormatError:
        plain = [line for line in lines if not is_remark(line)]
        if not (expect_moves and plain and all(map(notations.may_be_moves, plain))):
            raise
    return Contents(None, notations.read_moves(plain))


def _read_with_moves(lines: Lines, sure: int) -> Contents:
    """The moves begin at line `sure`, or earlier with lines that could also be cards."""
    first = sure
    while first and notations.may_be_moves(lines[first - 1]):
        first -= 1
    unremarkable = [index for index, line in enumerate(lines[:first]) if not is_remark(line)]
    if not any(_is_of_a_board(line) for line in lines[:first]):
        check_titles(list(filter(has_prose, lines[:first])))
        return Contents(None, notations.read_moves(lines[min([*unremarkable, first]) :]))
    # A board has 52 cards, so at most one place to cut leaves a whole one.
    errors = []
    for cut in range(sure, first - 1, -1):
        try:
            board = _read_above_solution(lines[:cut])
        except FormatError as error:
            errors.append(error)
        else:
            return Contents(board, notations.read_moves(lines[cut:]))
    raise errors[0]


def _is_of_a_board(line: TextLine) -> bool:
    """Whether a line is too long or too marked to be a mistyped move."""
    entries = list(notations.move_words(line.text[:BOARD_WIDTH]))
    cards = sum(boards.looks_like_card(entry.strip("<>-")) for entry in entries)
    is_marked = drawn_board.is_heading(line.text) or typed_board.heading_of(line.text)
    return cards > 2 or bool(is_marked) or any(e.isdigit() and len(e) > 29 for e in entries)


def _read_above_solution(lines: Lines) -> FoundBoard | None:
    board = _read_board(lines)
    if board is None:
        check_titles(lines)
    return board


def _read_board(lines: Lines) -> FoundBoard | None:
    if excess := next((line for line in lines[BOARD_LINES:] if line.text), None):
        raise unreadable("too_long", excess, most=BOARD_LINES)
    lines = lines[:BOARD_LINES]
    if wide := next((line for line in lines if len(line.text) > BOARD_WIDTH), None):
        raise unreadable("too_wide", wide)
    others = (read for formats in all_formats() for read in formats.boards)
    readers = (drawn_board.read_drawing, *others, typed_board.read_typed)
    return next(filter(None, (read(lines) for read in readers)), None)
