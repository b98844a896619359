"""MinimalKlondike's output, and lonelybot's, which has its own moves and the same in letters."""

import re
from collections.abc import Callable
from functools import partial

from kabal_widget.core.cards import find_card
from kabal_widget.core.moves import COLUMNS, DRAW, FOUNDATION, WASTE, move_of
from kabal_widget.core.position import Position
from kabal_widget.readers.formats import (
    Dialect,
    Entry,
    Meanings,
    Moves,
    Report,
    Solution,
    named,
    not_a_move,
)
from kabal_widget.readers.limits import BOARD_WIDTH, check_length
from kabal_widget.readers.lines import Lines, TextLine, unreadable
from kabal_widget.readers.notations import entries_in, exactly
from kabal_widget.readers.pile_moves import PileMove, after_draws

MOVE = re.compile(r"@*([A-L])(?!\1)([B-L])|@+")
REPORTS = (
    Report(r"Impossible$", "lonelybot", "impossible"),
    Report(r"Terminated$", "lonelybot", "gave_up"),
)
_DECK = re.compile(r"\s*Deal:\s*(?=[0-9]{30})", re.IGNORECASE)
_DIAGRAM = re.compile(r"\s*(?:[+]?(?:[A-L]|\w[CDHS])(?:\s+|$))*", re.IGNORECASE)
_HEADING = re.compile(r"\s*A\s+B\s+C\s+D\s+E", re.IGNORECASE)
_LABEL = re.compile(r"\s*(?i:Moves):(?=\s*(?:@|[A-L]{2}\b|$))")
_RESULT = re.compile(r"\s*\(Deal\s+Result:", re.IGNORECASE)
_LONELY_OPENING = re.compile(r"\s*(?:Run in [0-9.]+ ms|=(?:  =)+$|.*▸)")
_LONELY_LINE = re.compile(r".*▸|[\s=]+$")
_LONELY_MOVE = re.compile(r"(\w+[♣♦♥♠]):[D1-7♣♦♥♠]▸([1-7♣♦♥♠])", re.IGNORECASE)


def respelled(lines: Lines) -> Lines:
    """MinimalKlondike's output without its labels, its result, and the diagram of its deck."""
    kept: list[TextLine] = []
    is_in_diagram = False
    has_deck = any(_DECK.match(line.text) for line in lines)
    for line in lines:
        is_in_diagram |= has_deck and bool(_HEADING.match(line.text))
        is_in_diagram &= bool(_DIAGRAM.fullmatch(line.text))
        if label := _DECK.match(line.text) or _LABEL.match(line.text):
            kept.append(line._replace(text=line.text[label.end() :].upper()))
        elif not (is_in_diagram or _RESULT.match(line.text)):
            kept.append(line)
    return kept


def read_moves(entries: list[tuple[TextLine, str]]) -> list[Dialect]:
    """The two differ in the order of the foundations, and in whether turning the waste counts."""
    for line, word in entries:
        if not MOVE.fullmatch(word):
            raise not_a_move(line, word, "minimal_klondike", "GC, @@@AD, LI")
    return [
        _dialect("minimal_klondike", entries, "@", partial(_lettered, "CDSH"), after_draws),
        _dialect("lonelybot_letters", entries, "@", partial(_lettered, "HDCS"), _after_presses),
    ]


def _lettered(suits: str, _: TextLine, word: str) -> Meanings:
    piles = (WASTE, *(FOUNDATION + suit for suit in suits), *COLUMNS)
    source, to = (piles[ord(letter) - ord("A")] for letter in word)
    return PileMove(source, to, None, run_to_gap=True)


def begins(line: TextLine) -> bool:
    return _LONELY_OPENING.match(line.text[:BOARD_WIDTH]) is not None


def read_solution(lines: Lines) -> Solution:
    """lonelybot's moves. Its statistics and its two other lines of moves are passed over."""
    if second := next((line for line in lines[1:] if line.text.startswith("Run in")), None):
        raise unreadable("several", second)
    places = [at for at, line in enumerate(lines) if _LONELY_LINE.match(line.text[:BOARD_WIDTH])]
    if not places:
        raise unreadable("cut_short", lines[0], solver="lonelybot")
    entries = entries_in(lines[places[0] : places[-1] + 1])
    return Solution([_dialect("lonelybot", entries, "=", _lonely, _after_presses)])


def _lonely(line: TextLine, word: str) -> Meanings:
    move = _LONELY_MOVE.fullmatch(word)
    if not (move and (card := find_card(move[1]))):
        raise not_a_move(line, word, "lonelybot", "Q♣:6▸5, A♠:D▸♠, =")
    return partial(exactly, [move_of(card, move[2] if move[2].isdigit() else FOUNDATION)])


def _dialect(
    name: str,
    entries: list[tuple[TextLine, str]],
    sign: str,
    read: Callable[[TextLine, str], Meanings],
    drawing: Callable[[int, Meanings, Position], list[Moves]],
) -> Dialect:
    """A step is a move together with the draws before it, each of which is a `sign`."""
    check_length(sum(word.count(sign) for _, word in entries))
    steps, presses = [], 0
    for number, (line, word) in enumerate(entries, 1):
        move = word.lstrip(sign)
        presses += len(word) - len(move)
        if move or number == len(entries):
            meanings = read(line, move) if move else partial(exactly, [])
            steps.append(Entry(word, line.number, partial(drawing, presses, meanings)))
            presses = 0
    return Dialect(named(name), "klondike", steps)


def _after_presses(presses: int, meanings: Meanings, position: Position) -> list[Moves]:
    """To turn the waste over takes a press of its own, which is no move here."""
    draws, drawn = 0, position
    while (presses := presses - 1 - (not drawn.stock)) >= 0:
        draws, drawn = draws + 1, drawn.after(DRAW)
    return after_draws(draws, meanings, position)
