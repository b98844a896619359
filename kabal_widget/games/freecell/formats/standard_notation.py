"""FreeCell's standard notation: two signs a move, in three dialects that look alike."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from kabal_widget.core.errors import FormatError, IllegalMove, quoted
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import CELLS, COLUMNS, FOUNDATION, MoveLike
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import automatic_moves, finishing_moves
from kabal_widget.readers import writing
from kabal_widget.readers.formats import Dialect, Entry, Meanings, Moves, Solution, named
from kabal_widget.readers.labels import numbered_deal
from kabal_widget.readers.lines import Lines, TextLine, unreadable
from kabal_widget.readers.notations import entries_in
from kabal_widget.readers.pile_moves import PileMove

MOVE = re.compile(r"([1-8a-d])([1-8a-dhf])(?:v([1-9a-d]))?", re.IGNORECASE | re.ASCII)
_PLACES = dict(zip("12345678abcdh", (*COLUMNS[:8], *CELLS[:4], FOUNDATION), strict=True))
_SIGNS = {place: sign for sign, place in _PLACES.items()}
_PLACES["f"] = FOUNDATION
_MOVES_ON_A_LINE = 10
# A catalogue's line: the deal's number, a tab, and the moves.
_CATALOGUE_LINE = re.compile(r"\s*([1-9][0-9]{0,9})\t(\w\w \w\w[^\t]*)")


def pile_move(word: str, line: TextLine) -> PileMove:
    move = MOVE.fullmatch(word.lower())
    if move is None:
        raise unreadable("standard_move", line, text=quoted(word))
    count = int(move[3], 16) if move[3] else None
    return PileMove(_PLACES[move[1]], _PLACES[move[2]], count, run_to_gap=True)


def read_moves(entries: list[tuple[TextLine, str]], *, catalogue: bool = True) -> list[Dialect]:
    """Each dialect that the moves may be in. Only playing them tells which it is."""
    moves = [pile_move(word, line) for line, word in entries]

    def dialect(name: str, meanings: list[Meanings]) -> Dialect:
        paired = zip(entries, meanings, strict=True)
        steps = [Entry(word, line.number, meaning) for (line, word), meaning in paired]
        return Dialect(named(name), "freecell", steps)

    dialects = [dialect("counted", [replace(move, run_to_gap=False) for move in moves])]
    if not any(move.count for move in moves):
        dialects.append(dialect("uncounted", list(moves)))
        if catalogue:
            followed = [
                partial(_with_automatic, move, number == len(moves))
                for number, move in enumerate(moves, 1)
            ]
            dialects.append(dialect("catalogue", list(followed)))
    return dialects


def _with_automatic(move: PileMove, is_last: bool, position: Position) -> list[Moves]:
    if is_last and position.is_won:  # some players write a move that the program has made for them
        return [[]]
    meanings: list[Moves] = []
    for (first,) in move(position):
        after = position.after(first)
        followers = (is_last and finishing_moves(after)) or automatic_moves(after, "safe")
        meanings.append([first, *followers])
    return meanings


def read_catalogue_entry(lines: Lines) -> Solution | None:
    entry = _CATALOGUE_LINE.fullmatch(lines[0].text) if lines else None
    if entry is None:
        return None
    for line in lines[1:]:
        if _CATALOGUE_LINE.fullmatch(line.text):
            raise unreadable("several", line)
    start = numbered_deal("freecell", deal := int(entry[1]), lines[0])
    entries = entries_in([lines[0]._replace(text=entry[2]), *lines[1:]])
    return Solution(read_moves(entries), start, deal)


def to_standard_notation(start: Position, moves: Iterable[MoveLike]) -> str:
    """FreeCell moves from a position, as `fc-solve -snx` writes them.

    Every move is written, and a run that goes to an empty column has its count: `26v4`.
    """
    writing.check_game(start, "freecell", "to_standard_notation", None)
    position, written = start, []
    for number, wanted in enumerate(moves, 1):
        try:
            move = position.resolve(wanted)
        except IllegalMove as error:
            raise IllegalMove(error.phrase, number) from None
        assert move.card is not None  # FreeCell has no draw
        assert move.to is not None
        source, cards = position.lift(move.card)
        for place in {source, move.to} - _SIGNS.keys():
            raise FormatError(Phrase("formats.write.no_sign", step=number, place=place))
        is_counted = len(cards) > 1 and not position.columns[COLUMNS.index(move.to)]
        written.append(_SIGNS[source] + _SIGNS[move.to] + f"v{len(cards):x}" * is_counted)
        position = position.after(move)
    starts = range(0, len(written), _MOVES_ON_A_LINE)
    return writing.text_of(" ".join(written[at : at + _MOVES_ON_A_LINE]) for at in starts)
