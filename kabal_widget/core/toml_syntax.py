"""Parses a TOML file, and turns the parser's complaints into advice for a teacher."""

import re
import tomllib
from collections.abc import Iterable, Mapping

from kabal_widget.core.errors import FormatError
from kabal_widget.core.language import Phrase

#: Spaces of any kind at either end of a line, or around an equals sign.
_SPACING = re.compile(r"^[^\S\n]+|(?<=\S)[^\S\n]++$|[^\S\n]=[^\S\n]", re.MULTILINE)
_CURLY_QUOTES = re.compile(r"[“”„«‘’]")
_SINGLE_BRACKETS = re.compile(r"^\[((?:steps\.)?(?:steps|mistakes|choices))\]", re.MULTILINE)
#: The advice for each of the parser's complaints, where the line itself tells no more.
_ADVICE = {
    r"character .\\n|Unterminated string|Expected \"'": "open_text",
    r"Cannot (overwrite|declare|mutate|redefine)|Duplicate": "doubled",
    r"Unescaped|hex value|Escaped": "backslash",
    r"Unclosed": "open_list",
    r"Invalid value": "no_quotes",
}


def parsed(text: str) -> Mapping[str, object]:
    # Text pasted from a web page or a word processor often has no-break spaces.
    text = _SPACING.sub(lambda match: re.sub(r"\s", " ", match[0]), text) + "\n"
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise FormatError(Phrase("lesson_file.too_deep")) from None
    except ValueError as error:
        raise _explained(text, str(error)) from None


def line_of(text: str, trail: Iterable[tuple[str, int]]) -> int:
    """The line, from 1, of the last key of a trail that can be found. TOML's parser keeps none."""
    lines = text.split("\n")
    start, end = 0, len(lines)
    for key, number in trail:
        name = rf"[\"']?{re.escape(key)}[\"']?"
        headings = _matching(rf"\s*\[+\s*(steps\.)?{name}\s*\]", lines, start, end)
        if len(headings) >= number:
            start, end = headings[number - 1], [*headings, end][number]
        elif keys := _matching(rf"\s*(\w+\.)?{name}\s*[.=]", lines, start, end):
            start = keys[0]
    return start + 1


def _matching(pattern: str, lines: list[str], start: int, end: int) -> list[int]:
    return [index for index in range(start, end) if re.match(pattern, lines[index])]


def _explained(text: str, complaint: str) -> FormatError:
    place = re.search(r"\(at line (\d+), column (\d+)\)", complaint)
    number, column = (int(place[1]), int(place[2]) - 1) if place else (None, 0)
    line = text.split("\n")[number - 1] if number else ""
    code = _slip(complaint, line[:column], line[column:])
    if code == "doubled" and (header := _SINGLE_BRACKETS.search(text)):
        number = text.count("\n", 0, header.start()) + 1
        return FormatError(Phrase("lesson_file.single_brackets", name=header[1]), number)
    return FormatError(Phrase(f"lesson_file.{code}"), number)


def _slip(complaint: str, before: str, after: str) -> str:
    """The author's likely slip, from the line before and after where the parser stopped."""
    if _CURLY_QUOTES.match(after):
        return "curly_quotes"
    if "Invalid value" in complaint and re.match(r"(?i)(true|false)\s*($|[,}#])", after):
        return "capital_flag"
    has_run_on = "Expected newline" in complaint
    is_quoted = before.rstrip().endswith(('"', "'")) and re.match(r"[^\"'=]+[\"']", after)
    if is_quoted and (has_run_on or "Unclosed" in complaint):
        return "nested_quotes"
    if has_run_on and "=" in before and not re.search(r"[\"']", before):
        return "no_quotes"
    known = (code for pattern, code in _ADVICE.items() if re.search(pattern, complaint))
    return next(known, "not_toml")
