"""What people write around a board or its moves, and that must not pass for a title."""

import re
from collections.abc import Container, Iterable

from kabal_widget.engine.errors import quoted
from kabal_widget.engine.position import Position
from kabal_widget.formats import layout
from kabal_widget.formats.limits import BOARD_WIDTH
from kabal_widget.formats.lines import TextLine, may_hold_move, unreadable
from kabal_widget.formats.parts import Rule

_COUNT = r"([0-9]|one|two|three|én|ett|tre)\b(?![.,][0-9])"
_RULES = [
    (name, re.compile(pattern, re.IGNORECASE))
    for name, pattern in (
        ("turn", r"^\s*turn\s*:\s*(\S+)\s*$"),
        ("turn", rf"(?:\b(?:turn|draw|flip|trekk|vend|snu)(?:[ _]?count)?|[/-]dc)[\s:=-]*{_COUNT}"),
        ("turn", rf"\b{_COUNT}[ -](?:cards?|kort) (?:draw|turn|at a time|om gangen)"),
        ("redeal", r"^\s*redeal\s*:\s*(\S+)\s*$"),
        ("redeal", r"\bredeal[\s:=-]*(same|reversed?)\b"),
        ("redeal", r"\b(same|reversed?|samme|omvendt) (?:redeal|rekkefølge)"),
    )
]
_VALUES: dict[str, object] = {
    **{str(digit): digit for digit in range(10)},
    **{"one": 1, "én": 1, "ett": 1, "two": 2, "three": 3, "tre": 3},
    **{"reverse": "reversed", "omvendt": "reversed", "samme": "same"},
}
_MOVES_LABEL = re.compile(
    r"[^:\"']{0,40}?\b(?:moves?|solution|answer|løsning(?:en)?|trekk(?:ene)?|svar)\b[^:]{0,40}:",
    re.IGNORECASE,
)
#: One number after the label may be a count of the moves.
_TWO_NUMBERS = re.compile(r"\s*[1-8]{2}[\s,]+[1-8]{2}\b")


def without_rules(line: TextLine) -> tuple[TextLine, list[Rule]]:
    """Takes out "Turn 3", "Draw: 3", "/DC 3", "reversed redeal" and their like."""
    text, rules = line.text, []
    for name, pattern in _RULES if len(text) <= BOARD_WIDTH else ():
        words = (word.lower() for word in pattern.findall(text))
        rules += [Rule(name, _VALUES.get(word, word), line) for word in words]
        text = pattern.sub("", text)
    return line._replace(text=text), rules


def without_label(line: TextLine) -> TextLine:
    """Takes "Moves:" and its like from the front of some moves."""
    if label := _MOVES_LABEL.match(line.text):
        rest = line._replace(text=line.text[label.end() :])
        if may_hold_move(rest) or _TWO_NUMBERS.match(rest.text):
            return rest
    return line


def under_rules(position: Position, stated: Container[str], rules: Iterable[Rule]) -> Position:
    """The position under those of the rules that its game has. Its `stated` ones may not change."""
    named = set()
    for name, value, line in rules:
        with layout.blaming(line):
            ruled = layout.with_options(position, {name: value})
        if ruled != position and (name in stated or name in named):
            raise unreadable(
                "other_rule", line, text=quoted(line.text.strip()), title=position.title
            )
        position = ruled
        named.add(name)
    return position
