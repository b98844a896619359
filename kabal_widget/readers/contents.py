"""Recognises what a text holds: a title, a board if there is one, and then a solution."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from kabal_widget.core.cards import find_card
from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.readers import (
    boards,
    data_board,
    drawn_board,
    kpat,
    labels,
    notations,
    typed_board,
)
from kabal_widget.readers.formats import (
    Document,
    FoundBoard,
    Output,
    Picture,
    Respelling,
    Solution,
    readers,
)
from kabal_widget.readers.limits import BOARD_LINES, BOARD_WIDTH
from kabal_widget.readers.lines import (
    Lines,
    TextLine,
    check_titles,
    has_prose,
    is_remark,
    split_lines,
    unreadable,
    words,
)
from kabal_widget.readers.reports import check_solved
from kabal_widget.readers.results import Reading
from kabal_widget.readers.sentences import Sentences
from kabal_widget.readers.titles import Rule, check_rules, game_of, read_title

_DOCUMENTS = (Document(data_board.begins, data_board.read), Document(kpat.begins, kpat.read))


class Contents(NamedTuple):
    board: FoundBoard | None = None
    solution: Solution | None = None
    rules: Sequence[Rule] = ()
    #: The first two of the comments that may name a deal, as their numbers.
    headings: Lines = ()


def read_contents(text: str, *, expect_moves: bool) -> Contents | Reading:
    """`expect_moves` settles the text that could be either a few cards or a few moves."""
    lines: Lines = split_lines(text)
    check_solved(lines)
    lines = _without_false_start(_respelled(lines))
    above, document, lines = _around_document(lines)
    rules = [rule for line in above for rule in read_title(line)[1]]
    lines, more_rules = _without_titles(lines)
    rules += more_rules
    if isinstance(document, Reading):
        _check_only_remarks(lines, "several")
        check_rules(document.history.start, rules)
        return document
    board, solution = _board_and_solution(lines, game_of(rules), expect_moves or bool(document))
    if document and (board or not solution):
        _check_only_remarks(lines, "stray")
    if not (document or board or solution):
        first = next((line for line in lines if line.text), None)
        code, said = ("unknown", first.text) if first else ("empty", "")
        raise unreadable(code, first, text=quoted(said.strip()))
    return Contents(document or board, solution, rules, labels.deal_headings(text))


def begins_output(line: TextLine) -> bool:
    """Whether a program's solution begins with this line."""
    kinds: list[Output | Sentences] = [*readers(Output), *readers(Sentences)]
    return any(kind.begins(line) for kind in kinds)


def _begins_moves(line: TextLine) -> bool:
    if line.text.lstrip().startswith(";"):  # a planner's comment
        return False
    return notations.is_opening(line) or (not _is_heading(line) and notations.must_be_moves(line))


def _is_heading(line: TextLine) -> bool:
    return bool(drawn_board.is_heading(line.text) or typed_board.heading_of(line.text))


def _is_of_a_board(line: TextLine) -> bool:
    """Whether a line is too long or too marked to be a mistyped move."""
    entries = list(notations.move_words(line.text[:BOARD_WIDTH]))
    cards = sum(boards.looks_like_card(entry.strip("<>-")) for entry in entries)
    return cards > 2 or _is_heading(line) or any(e.isdigit() and len(e) > 29 for e in entries)


def _document_at(line: TextLine) -> Document | None:
    return next((each for each in (*_DOCUMENTS, *readers(Document)) if each.begins(line)), None)


def _check_only_remarks(lines: Lines, code: str) -> None:
    for line in lines:
        if not is_remark(line):
            raise unreadable(code, line, text=quoted(line.text.strip()))


# Around the board and the solution.


def _respelled(lines: Lines) -> Lines:
    lines = list(dropwhile(lambda line: not line.text, lines))
    narrow = takewhile(lambda line: len(line.text) <= BOARD_WIDTH, lines[:BOARD_LINES])
    head: Lines = list(takewhile(lambda line: not begins_output(line), narrow))
    rest = lines[len(head) :]
    for reader in () if any(map(_document_at, head)) else readers(Respelling):
        head = reader.read(head)
    return [*(line for line in head if not labels.is_date(line)), *rest]


def _without_false_start(lines: Lines) -> Lines:
    """Moves don't come before their board, so "24" or "Class 7C" above one is its title."""
    filled = [line for line in lines[:BOARD_LINES] if line.text]
    if len(filled) < 2 or _is_of_a_board(first := filled[0]) or begins_output(first):
        return lines
    below, entries = filled[1:], list(words(first.text))
    head = takewhile(lambda line: not _begins_moves(read_title(line)[0]), below)
    is_above_a_board = any(
        _document_at(line) or (_is_of_a_board(line) and not notations.may_be_moves(line))
        for line in head
    )
    cards = [card for card in map(find_card, entries) if card]
    if _begins_moves(first) and not read_title(first)[1]:
        is_title = is_above_a_board or begins_output(below[0])
    elif len(entries) == len(cards) == 1:  # a column, or the top of rows of 1, 2, 3, ...
        is_doubled = any(cards[0] == find_card(w.strip("<>")) for e in below for w in words(e.text))
        is_title = is_above_a_board and is_doubled and len(list(words(below[0].text))) != 2
    elif len(entries) == 2 and entries[0].isalpha() and len(entries[0]) > 2 and cards:
        word = first._replace(text=entries[0])  # which may name a game
        return [word if line is first and is_above_a_board else line for line in lines]
    else:
        is_title = False
    return [line for line in lines if line is not first] if is_title else lines


def _around_document(lines: Lines) -> tuple[Lines, FoundBoard | Reading | None, Lines]:
    """The lines above a text with a syntax of its own, what that holds, and the lines below."""
    for index, line in enumerate(lines[:BOARD_LINES]):
        if reader := _document_at(line):
            found, below = reader.read(lines[index:])
            if second := next(filter(_document_at, below), None):
                raise unreadable("several", second)
            return lines[:index], found, below
        if begins_output(line) or _begins_moves(read_title(line)[0]):
            break
    return (), None, lines


def _without_titles(lines: Lines) -> tuple[Lines, list[Rule]]:
    """Takes out the rules that are named above the solution, and its label. Remarks after the
    solution may name rules too."""
    kept, rules = list[TextLine](), list[Rule]()
    lines = list(dropwhile(lambda line: not line.text, lines))
    for index, line in enumerate(lines):
        bare, in_label = (line, []) if begins_output(line) else labels.without_label(line)
        rest, named = (bare, []) if begins_output(bare) else read_title(bare)
        if index == BOARD_LINES or begins_output(rest) or _begins_moves(rest):
            solution = [bare, *lines[index + 1 :]]
            if rules and bare is line and _begins_moves(line):
                labels.check_draws(rules[-1], [each for each in kept if each > rules[-1].line])
            closing = takewhile(_is_title, reversed(solution[1:][-BOARD_LINES:]))
            rules += in_label + [rule for each in closing for rule in read_title(each)[1]]
            return [each for each in kept if not labels.is_count(each, solution)] + solution, rules
        rules += in_label + named
        if rest == bare or any(map(str.isalnum, rest.text)):
            kept.append(rest)
    return kept, rules


def _is_title(line: TextLine) -> bool:
    return is_remark(line) or not any(map(str.isalnum, read_title(line)[0].text))


# The board and the solution.


def _board_and_solution(
    lines: Lines, game: str | None, expect_moves: bool
) -> tuple[FoundBoard | None, Solution | None]:
    head = list(enumerate(lines[:BOARD_LINES]))
    sure = next((index for index, line in head if _begins_moves(line)), len(lines))
    for index, line in head:
        for sentences in (each for each in readers(Sentences) if each.begins(line)):
            first = sentences.first_line(lines, index)
            return _board_above(lines[:first], game), sentences.read(lines[first:])
        for output in (each for each in readers(Output) if each.begins(line)):
            if index <= sure:
                return _board_above(lines[:index], game), output.read(lines[index:])
    return _board_and_moves(lines, sure, game, expect_moves)


def _board_and_moves(
    lines: Lines, sure: int, game: str | None, expect_moves: bool
) -> tuple[FoundBoard | None, Solution | None]:
    """Any moves begin at line `sure`, or earlier with lines that could also be cards. A board has
    each card once, so at most one place to cut leaves a whole one."""
    first = last = min(sure, BOARD_LINES)
    while first and notations.may_be_moves(lines[first - 1]):
        first -= 1
    errors = []
    for cut in dict.fromkeys([sure, *range(last, first - 1, -1)]):
        moves = lines[cut:]
        try:
            board = _board_above(lines[:cut], game) if moves else _read_board(lines, game)
        except FormatError as error:
            errors.append(error)
            continue
        if not moves:
            return board, None
        if board:
            solution = notations.read_moves(moves)
            games = {dialect.game for dialect in solution.dialects}
            if games & {None, board.position.game} or not errors:  # else it is a card too many
                return board, solution
    if sure == len(lines):
        plain = [line for line in lines if not (line.text and is_remark(line))]
        if not (expect_moves and all(map(notations.may_be_moves, plain))):
            raise errors[0]
        return None, notations.read_moves(plain)
    if errors and any(map(_is_of_a_board, lines[:first])):
        raise errors[0]
    check_titles(list(filter(has_prose, lines[:first])))
    unremarkable = [index for index, line in enumerate(lines[:first]) if not is_remark(line)]
    return None, notations.read_moves(lines[min([*unremarkable, first]) :])


def _board_above(lines: Lines, game: str | None) -> FoundBoard | None:
    board = _read_board(lines, game)
    if board is None:
        check_titles(lines)
    return board


def _read_board(lines: Lines, game: str | None) -> FoundBoard | None:
    if excess := next((line for line in lines[BOARD_LINES:] if line.text), None):
        raise unreadable("too_long", excess, most=BOARD_LINES)
    lines = lines[:BOARD_LINES]
    if wide := next((line for line in lines if len(line.text) > BOARD_WIDTH), None):
        raise unreadable("too_wide", wide)
    pictures = (reader.read for reader in readers(Picture))
    reads = (*pictures, drawn_board.read_drawing, typed_board.read_typed)
    return next(filter(None, (read(lines, game) for read in reads)), None)
