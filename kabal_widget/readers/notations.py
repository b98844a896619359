"""Solutions that are only a list of moves: in our notation, or in one that a game brings.

Notations overlap with each other and with cards (`3h` is a card, and a move in two of them), so
every notation that fits is kept, and playing the moves decides.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, pairwise, takewhile
from typing import NoReturn

from kabal_widget.core.cards import find_card
from kabal_widget.core.errors import FormatError, IllegalMove, quoted
from kabal_widget.core.history import MAX_MOVES
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import as_move
from kabal_widget.core.piles import find_card_name
from kabal_widget.core.position import Position
from kabal_widget.readers.formats import (
    Dialect,
    Entry,
    Moves,
    Notation,
    Solution,
    named,
    readers,
)
from kabal_widget.readers.limits import BOARD_LINES, BOARD_WIDTH, check_length
from kabal_widget.readers.lines import Lines, TextLine, is_remark, unreadable, words

_PLACE = re.compile(r"t?(?:[1-9]|10)|t1[1-8]|c[1-8]|cell|f[cdhs]?|foundation", re.IGNORECASE)
_NUMBERING = re.compile(r"^\s*(?:(?i:move|step)\s*#?)?[0-9.]+[):](?!\S)|(?<!\S)[0-9]+\.(?!\S)")
#: A figure in a remark, which is no move though it may look like one.
_FIGURE = re.compile(r"[0-9.,]+ (?:moves|steps|trekk|se[ck]\w*|min\w*|m?s)\b")
_LAST_WORDS = re.compile(r"\W*(?:(?:end|done|solved|slutt|ferdig)\W*)?|\s*\S+\s.*|.*[.!]", re.I)
_FILLERS = frozenset(("Move", "->", "→", "to"))
_SAMPLE = 200


def unnumbered(text: str) -> str:
    return _NUMBERING.sub(" ", text)


def move_words(text: str) -> Iterator[str]:
    return (word for word in words(unnumbered(text)) if word not in _FILLERS)


def exactly(moves: Moves, _: Position) -> list[Moves]:
    return [moves]


def refuse(reason: Phrase, _: Position) -> NoReturn:
    raise IllegalMove(reason)


def _is_our_word(word: str) -> bool:
    return bool(find_card_name(word) or _PLACE.fullmatch(word)) or word.lower() == "draw"


def _read_ours(entries: list[tuple[TextLine, str]]) -> list[Dialect]:
    steps, index = [], 0
    while index < len(entries):
        line, text = entries[index]
        index += 1
        if text.lower() != "draw" and index < len(entries) and entries[index][0] is line:
            text, index = f"{text} {entries[index][1]}", index + 1
        try:
            steps.append(Entry(text, line.number, partial(exactly, [as_move(text)])))
        except FormatError as error:
            raise FormatError(error.phrase, line.number) from None
    return [Dialect(named("moves"), None, steps)]


def is_opening(line: TextLine) -> bool:
    return any(each.opening and each.opening.match(line.text) for each in readers(Notation))


def may_be_moves(line: TextLine) -> bool:
    """Whether a line that may be cards could also be moves: `7H 8S`, or `3h 5d 2c`."""
    text = line.text[:BOARD_WIDTH]
    is_in_pairs = all(len(list(move_words(part))) in (0, 2) for part in text.split(","))
    if is_in_pairs and all(map(_is_our_word, move_words(text))):
        return True
    return any(all(map(each.move.fullmatch, move_words(text))) for each in readers(Notation))


def must_be_moves(line: TextLine) -> bool:
    """Whether a line has moves that can't be taken for cards."""
    entries = list(move_words(line.text[:BOARD_WIDTH]))
    match [word.lower() for word in entries[:2]]:
        case ["draw", *_]:
            return True
        case [card, place] if find_card_name(card) and _PLACE.fullmatch(place):
            return True
        case [card, onto] if find_card(card) and find_card(onto):
            if any(re.fullmatch(r"t[0-9]+|\w+:\w\w|draw|f|cell", word) for word in entries):
                return True
    for notation in readers(Notation):
        fitting = [word for word in entries if notation.move.fullmatch(word)]
        if 2 * len(fitting) > len(entries) and not all(map(find_card, fitting)):
            return True
    return False


def without_closing(lines: Lines) -> list[TextLine]:
    """Without blank lines, and without any remarks after the last move."""
    kept = [line for line in lines if line.text]
    return without_last(kept, _is_closing)


def without_last(lines: list[TextLine], is_closing: Callable[[TextLine], bool]) -> list[TextLine]:
    """The first line stays, and remarks take no more lines than a board may."""
    remarks = takewhile(is_closing, reversed(lines[1:][-BOARD_LINES:]))
    return lines[: len(lines) - len(list(remarks))]


def _is_closing(line: TextLine) -> bool:
    """One unknown word may be a mistyped move."""
    text = line.text[:BOARD_WIDTH]
    entries = words(_FIGURE.sub("", text))
    has_move = any(each.move.fullmatch(word) for word in entries for each in readers(Notation))
    return is_remark(line) and bool(_LAST_WORDS.fullmatch(text)) and not has_move


def read_moves(lines: Lines) -> Solution:
    _check_no_lone_word(lines)
    lines, others = without_closing(lines), readers(Notation)
    for notation in others:
        if solution := notation.read_marked(lines):
            return solution
    entries = entries_in(lines)
    dialects, errors = [], []
    ours: dict[Callable[[str], object], Callable[..., list[Dialect]]] = {_is_our_word: _read_ours}
    for fits, read in (ours | {each.move.fullmatch: each.read for each in others}).items():
        try:
            dialects += read(entries)
        except FormatError as error:
            errors.append((sum(bool(fits(word)) for _, word in entries[:_SAMPLE]), error))
    if not dialects:
        raise max(errors, key=lambda scored: scored[0])[1]
    return Solution(dialects)


def _check_no_lone_word(lines: Lines) -> None:
    """A word that is set apart from the moves may be a title or a signature, like 7A or 24."""
    filled = without_closing(lines)
    if len(filled) < 2:
        return
    blanks = {line.number for line in lines if not line.text}
    for line, rest in ((filled[0], filled[1:]), (filled[-1], filled[:-1][::-1])):
        word, is_first = line.text.strip(), line is filled[0]
        if any(each.move.fullmatch(word) for each in readers(Notation)) and word[0].isdigit():
            has_long_lines = len(list(move_words(rest[0].text[:BOARD_WIDTH]))) > 1
            is_close = any(abs(one.number - other.number) == 1 for one, other in pairwise(rest[:9]))
            is_apart = line.number + (1 if is_first else -1) in blanks
            if (is_apart and (has_long_lines or is_close)) or (is_first and has_long_lines):
                raise unreadable("lone_word", line, text=quoted(word))


def entries_in(lines: Lines) -> list[tuple[TextLine, str]]:
    """Each word with its line. A move takes at most two."""
    found = ((line, word) for line in lines for word in move_words(line.text))
    entries = list(islice(found, 2 * MAX_MOVES + 2))
    check_length(len(entries) // 2)
    return entries
