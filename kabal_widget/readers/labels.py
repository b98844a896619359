"""What people write around a board or its moves, and that must not pass for a title."""

import re
from itertools import islice

from kabal_widget.core.errors import quoted
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES
from kabal_widget.readers.formats import Notation, readers
from kabal_widget.readers.lines import Lines, TextLine, has_prose, may_hold_move, unreadable
from kabal_widget.readers.notations import move_words
from kabal_widget.readers.titles import Rule, read_title

_MOVES_LABEL = re.compile(
    r"[^:\"']{0,40}?\b(?:moves?|solution|answer|løsning(?:en)?|trekk(?:ene)?|svar)\b[^:]{0,40}:",
    re.IGNORECASE,
)
#: One number after the label may be a count of the moves.
_ONE_NUMBER = re.compile(r"[^:]+:\s*([1-8]{2})")
_TWO_NUMBERS = re.compile(r"\s*[1-8]{2}[\s,]+[1-8]{2}\b")
_DATE = re.compile(
    r"\s*[0-9]{1,2}\.? (?:jan|feb|mar|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cs])"
    r"\w*\.?,? [0-9]{2,4}",
    re.IGNORECASE,
)
_DEAL_HEADING = re.compile(r"[\s\ufeff]*#([0-9]{1,10})(?!\S)")
_DRAWS = re.compile(r"\s*draw [0-9]", re.IGNORECASE)


def is_date(line: TextLine) -> bool:
    return _DATE.fullmatch(line.text) is not None


def deal_headings(text: str) -> list[TextLine]:
    """The digits of the first two comments like "#617", which head a catalogue's entries."""
    lines = (TextLine(*pair) for pair in enumerate(text.splitlines(), 1) if "#" in pair[1])
    headings = ((line, _DEAL_HEADING.match(line.text)) for line in lines)
    return list(islice((line._replace(text=found[1]) for line, found in headings if found), 2))


def numbered_deal(game: str, number: int, line: TextLine) -> Position:
    if not 1 <= number <= GAMES[game].last_deal:
        raise unreadable("deal", line, game=GAMES[game].sample.name, deal=number)
    return GAMES[game].deal(number)


def without_label(line: TextLine) -> tuple[TextLine, list[Rule]]:
    """Takes "Moves:" and its like from the front of some moves, with any rules that it names."""
    if found := _MOVES_LABEL.match(line.text):
        label, rules = read_title(line._replace(text=found[0]))
        rest = line._replace(text=line.text[found.end() :])
        if not may_hold_move(label) and (may_hold_move(rest) or _TWO_NUMBERS.match(rest.text)):
            return rest, rules
    return line, []


def is_count(line: TextLine, solution: Lines) -> bool:
    """Whether "Moves: 82" counts the moves below, and so isn't the first of them."""
    found = _ONE_NUMBER.fullmatch(line.text)
    if not (found and has_prose(line)):
        return False
    entries = list(islice((word for each in solution for word in move_words(each.text)), 100))
    moves = [found[1], *entries]
    may_be_move = any(all(map(each.move.fullmatch, moves)) for each in readers(Notation))
    return int(found[1]) == len(entries) or not may_be_move


def check_draws(rule: Rule, between: Lines) -> None:
    """Right above the moves, "draw 2" is as likely to be the first of them."""
    if _DRAWS.fullmatch(rule.line.text) and not any(line.text for line in between):
        raise unreadable("unclear_rule", rule.line, text=quoted(rule.line.text.strip()))
