"""A text as numbered lines, without what editors, shells and notebooks add to it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.files import check_size
from kabal_widget.core.language import Phrase
from kabal_widget.core.piles import find_card_name
from kabal_widget.readers.limits import BOARD_WIDTH, check_lines


class TextLine(NamedTuple):
    number: int
    #: With its indent, which places the cards of a picture.
    text: str


Lines: TypeAlias = Sequence[TextLine]

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\x1a]")
_WIDE_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_DASH = re.compile("[\u2010-\u2014\u2212]")
_WRAPPING = re.compile(r"\"\"\"\\?|'''\\?|```\w*")
# Two signs together are a face-down card, and the sign in "Deal #1: …" is part of a label.
_COMMENT = re.compile(r"(?<!\S)(?:#(?!#|(?<=\S #)[0-9][^:]{0,40}:)|//)")
#: A prime belongs to the card only in a move like `t5:7S' t3`.
WORD = re.compile(r"t[0-9]+:\w\w'+(?= t)|[^\s,;|'\"‘’“”()\[\]]+")
_PROSE = re.compile(r"\b(?:(?!dra|cell\b|foundation\b)[^\W\d]{4}|(?:the|end)\b)", re.IGNORECASE)
#: A card or a move in any notation. Words that prose has too, such as "as" and "12", are left out.
_MOVE_LIKE = re.compile(
    r"""(?<![\w./\\#-])(?:
        [AKQJTW][CDHS] | (?i: (?:10|[1-9])[a-dhs♣♦♥♠](?:v\w)? | [a-dw][1-8] | [a-d]h | [akqjt][♣♦♥♠]
        | [akqjt][cdhs]\ (?:[tc][1-9]0?|f|cell) | dr[0-9]+ | draw | from\ (?:stack|\w*cell)
        | of\ (?:club|diamond|heart|spade)s\ (?:to|on)
        | (?:kløver|ruter|hjerter|spar)\ \w+\ (?:til|på) )
    )(?![\w/\\]|\.\w)""",
    re.VERBOSE,
)
#: "12" is a move in standard notation, unless its label says that it is a number.
_LABELLED_DIGITS = re.compile(
    r"(?!.*(?:deal|game|seed|cell|\bn[or]\b|num[bm]er|needed|length|score|fordeling|spill|poeng))"
    r".*:(?:[\s,]*[1-8]{2}\b)+",
    re.IGNORECASE,
)


def split_lines(text: str) -> list[TextLine]:
    """The lines without comments. Blank lines stay: one may be an empty column."""
    check_size(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_lines(text.count("\n"))
    if not text.isascii() or "\x1a" in text:
        text = _DASH.sub("-", _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    if any(sign in text for sign in ('"""', "'''", "```")):
        text = _WRAPPING.sub("", text)
    lines = []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        comment = _COMMENT.search(line) if "#" in line or "//" in line else None
        if comment and '":' in line and line[: comment.start()].replace('\\"', "").count('"') % 2:
            comment = None  # the sign is inside a text in JSON
        kept = line[: comment.start() if comment else None].rstrip()
        if kept or not comment:
            lines.append(TextLine(number, kept))
    return lines


def words(text: str) -> Iterator[str]:
    """Commas, quotes and brackets part words just as spaces do."""
    return (word[0] for word in WORD.finditer(text))


def is_remark(line: TextLine) -> bool:
    """Whether a line is blank, a ruler or a title: it has no move, and is no mistyped one."""
    text = line.text[:BOARD_WIDTH]
    first = next(words(text), "")
    if not any(map(str.isalnum, text)):
        return True
    starts_like_a_move = find_card_name(first) is not None or first.lower().startswith("dra")
    return has_prose(line) and not starts_like_a_move and not may_hold_move(line)


def has_prose(line: TextLine) -> bool:
    return _PROSE.search(line.text[:BOARD_WIDTH]) is not None


def may_hold_move(line: TextLine) -> bool:
    text = line.text[:BOARD_WIDTH]
    return bool(_MOVE_LIKE.search(text) or _LABELLED_DIGITS.fullmatch(text))


def check_titles(lines: Lines) -> None:
    """Refuse lines that are about to be skipped, if that might lose a move."""
    for line in lines:
        if may_hold_move(line):
            raise unreadable("move_in_title", line, text=quoted(line.text.strip()))


def unreadable(code: str, line: TextLine | None = None, /, **arguments: object) -> FormatError:
    return FormatError(Phrase(f"formats.error.{code}", **arguments), line.number if line else None)
