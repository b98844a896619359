"""Solutions that are only a list of moves: in our notation, the standard one or Klondike-Solver's.

The three overlap with each other and with cards (`3h` is a card, and a move in two of them), so
every notation that fits is kept, and playing the moves decides.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from kabal_widget.engine import freecell
from kabal_widget.engine.cards import find_card
from kabal_widget.engine.errors import FormatError
from kabal_widget.engine.game import MAX_MOVES
from kabal_widget.engine.moves import Move, as_move
from kabal_widget.engine.position import Position
from kabal_widget.formats import klondike_solver, standard_notation
from kabal_widget.formats.limits import BOARD_WIDTH, check_length
from kabal_widget.formats.lines import Lines, TextLine, check_titles, unreadable, words
from kabal_widget.formats.parts import Dialect, Moves, Solution, Step, named

_PLACE = re.compile(r"t?[1-8]|c[1-4]|cell|f[cdhs]?|foundation", re.IGNORECASE)
_NUMBERING = re.compile(r"^\s*[0-9]+[):](?!\S)|(?<!\S)[0-9]+\.(?!\S)")
_FILLERS = frozenset(("Move", "->", "→", "to"))
# A catalogue's line: the deal's number, a tab, and the moves.
_CATALOGUE_LINE = re.compile(r"\s*([1-9][0-9]{0,9})\t(\w\w \w\w[^\t]*)")
_FOREIGN = (standard_notation.MOVE, klondike_solver.MOVE)
_SAMPLE = 200


def move_words(text: str) -> Iterator[str]:
    return (word for word in words(_NUMBERING.sub(" ", text)) if word not in _FILLERS)


def exactly(move: Move, _: Position) -> list[Moves]:
    return [[move]]


def _is_our_word(word: str) -> bool:
    return bool(find_card(word) or _PLACE.fullmatch(word)) or word.lower() == "draw"


def _read_ours(entries: list[tuple[TextLine, str]]) -> list[Dialect]:
    steps, index = [], 0
    while index < len(entries):
        line, text = entries[index]
        index += 1
        if text.lower() != "draw" and index < len(entries) and entries[index][0] is line:
            text, index = f"{text} {entries[index][1]}", index + 1
        try:
            steps.append(Step(text, line.number, partial(exactly, as_move(text))))
        except FormatError as error:
            raise FormatError(error.phrase, line.number) from None
    return [Dialect(named("moves"), None, steps)]


#: For each notation, whether a word can be of it, and its reader.
_NOTATIONS: dict[Callable[[str], object], Callable[[list[tuple[TextLine, str]]], list[Dialect]]] = {
    _is_our_word: _read_ours,
    standard_notation.MOVE.fullmatch: standard_notation.read_moves,
    klondike_solver.MOVE.fullmatch: klondike_solver.read_moves,
}


def may_be_moves(line: TextLine) -> bool:
    """Whether a line that may be cards could also be moves: `7H 8S`, or `3h 5d 2c`."""
    text = line.text[:BOARD_WIDTH]
    if all(len(list(move_words(part))) in (0, 2) for part in text.split(",")):
        return any(all(map(fits, move_words(text))) for fits in _NOTATIONS)
    return any(all(map(notation.fullmatch, move_words(text))) for notation in _FOREIGN)


def must_be_moves(line: TextLine) -> bool:
    """Whether a line has moves that can't be taken for cards."""
    entries = list(move_words(line.text[:BOARD_WIDTH]))
    match [word.lower() for word in entries[:2]]:
        case ["draw", *_]:
            return True
        case [card, place] if find_card(card) and _PLACE.fullmatch(place):
            return True
        case [card, onto] if find_card(card) and find_card(onto):
            if any(re.fullmatch(r"t[1-8]|draw|f|cell", word) for word in entries):
                return True
    for notation in _FOREIGN:
        fitting = [word for word in entries if notation.fullmatch(word)]
        if 2 * len(fitting) > len(entries) and not all(map(find_card, fitting)):
            return True
    return False


def read_moves(lines: Lines) -> Solution:
    verdicts = [line for line in lines if klondike_solver.SUCCESS.match(line.text)]
    if len(verdicts) > 1:
        raise unreadable("several", verdicts[1])
    check_titles(verdicts)
    lines = [line for line in lines if line.text and line not in verdicts]
    if verdicts and not lines:
        raise unreadable("moves_left_out", verdicts[0], solver="Klondike-Solver", flag="/MOVES")
    if lines and (entry := _CATALOGUE_LINE.fullmatch(lines[0].text)):
        return _read_catalogue_entry(int(entry[1]), [lines[0]._replace(text=entry[2]), *lines[1:]])
    entries = entries_in(lines)
    if verdicts:
        return Solution(klondike_solver.read_moves(entries))
    dialects, errors = [], []
    for fits, read in _NOTATIONS.items():
        try:
            dialects += read(entries)
        except FormatError as error:
            errors.append((sum(bool(fits(word)) for _, word in entries[:_SAMPLE]), error))
    if not dialects:
        raise max(errors, key=lambda scored: scored[0])[1]
    return Solution(dialects)


def entries_in(lines: Lines) -> list[tuple[TextLine, str]]:
    """Each word with its line. A move takes at most two."""
    found = ((line, word) for line in lines for word in move_words(line.text))
    entries = list(islice(found, 2 * MAX_MOVES + 2))
    check_length(len(entries) // 2)
    return entries


def _read_catalogue_entry(deal: int, lines: Lines) -> Solution:
    for line in lines[1:]:
        if _CATALOGUE_LINE.fullmatch(line.text):
            raise unreadable("several", line)
    if deal > freecell.LAST_DEAL:
        raise unreadable("deal", lines[0], deal=deal)
    return Solution(standard_notation.read_moves(entries_in(lines)), freecell.deal(deal), deal)
