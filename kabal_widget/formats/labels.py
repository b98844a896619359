"""What people write around a board or its moves, and that must not pass for a title."""

import re
from collections.abc import Container, Iterable
from itertools import islice

from kabal_widget.engine.errors import quoted
from kabal_widget.engine.position import Position
from kabal_widget.formats import layout, standard_notation
from kabal_widget.formats.limits import BOARD_WIDTH
from kabal_widget.formats.lines import Lines, TextLine, has_prose, may_hold_move, unreadable
from kabal_widget.formats.notations import move_words
from kabal_widget.formats.parts import Rule

#: Norwegian "to" follows trekk, vend or snu, and no word but "kort" follows it.
_COUNT = r"([0-9]|one|two|three|én|ett|tre|(?<=[kdu] )to(?! [^k]))\b(?![.,][0-9]| times| ganger)"
_TURN = r"(?:\b(?:turn|draw|flip|trekk|vend|snu)(?:[ _-]?(?:count|mode))?|[/-]dc)[\s:=*(-]*"
#: "After draw 3" tells how far a game has come. "At turn 3" may do so too, or name its rule.
_NOT_AFTER = r"(?<!after )(?<!etter )(?<!before )(?<!før )"
_NOT_AT = r"(?<!\bat )(?<!\bon )(?<!\bnot )(?<!\bpå )(?<!\bved )"
#: A pattern with no group may name the rule, but doesn't say how for sure.
_RULES = [
    (name, re.compile(pattern, re.IGNORECASE))
    for name, pattern in (
        ("turn", r"^\s*turn\s*:\s*(\S+)\s*$"),
        ("turn", rf"{_NOT_AFTER}{_NOT_AT}{_TURN}{_COUNT}(?:[ -](?:cards?|kort)\b)?"),
        ("turn", rf"\b{_COUNT}[ -](?:cards?|kort) (?:draw|turn|klondike|at a time|\w\w gangen)"),
        ("turn", rf"{_NOT_AFTER}{_TURN}[1-3]\b|\b(?:[23]|two|three|tre)[ -](?:cards?|kort)\b"),
        ("redeal", r"^\s*redeal\s*:\s*(\S+)\s*$"),
        ("redeal", r"\bredeal[\s:=*-]*['\"]?(same|reversed?)\b"),
        ("redeal", r"\b(same|reversed?|samme|omvendt) (?:redeal|rekkefølge)"),
        ("redeal", r"\b(?:reversed|omvendt)\b"),
    )
]
_VALUES: dict[str, object] = {
    **{str(digit): digit for digit in range(10)},
    **{"one": 1, "én": 1, "ett": 1, "two": 2, "to": 2, "three": 3, "tre": 3},
    **{"reverse": "reversed", "omvendt": "reversed", "samme": "same"},
}
_MOVES_LABEL = re.compile(
    r"[^:\"']{0,40}?\b(?:moves?|solution|answer|løsning(?:en)?|trekk(?:ene)?|svar)\b[^:]{0,40}:",
    re.IGNORECASE,
)
#: One number after the label may be a count of the moves.
_ONE_NUMBER = re.compile(r"[^:]+:\s*([1-8]{2})")
_TWO_NUMBERS = re.compile(r"\s*[1-8]{2}[\s,]+[1-8]{2}\b")
_DRAWS = re.compile(r"\s*draw [0-9]", re.IGNORECASE)


def without_rules(line: TextLine) -> tuple[TextLine, list[Rule]]:
    """Takes out "Turn 3", "Draw: 3", "/DC 3", "reversed redeal" and their like."""
    text, rules = line.text, []
    for name, pattern in _RULES if len(text) <= BOARD_WIDTH else ():
        if pattern.groups:
            found = (word.lower() for word in pattern.findall(text))
            rules += [Rule(name, _VALUES.get(word, word), line) for word in found]
            text = pattern.sub("", text)
        elif pattern.search(text):
            rules.append(Rule(name, None, line))
    return line._replace(text=text), rules


def without_label(line: TextLine) -> tuple[TextLine, list[Rule]]:
    """Takes "Moves:" and its like from the front of some moves, with any rules that it names."""
    if found := _MOVES_LABEL.match(line.text):
        label, rules = without_rules(line._replace(text=found[0]))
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
    return int(found[1]) == len(entries) or not all(map(standard_notation.MOVE.fullmatch, entries))


def check_draws(rule: Rule, between: Lines) -> None:
    """Right above the moves, "draw 2" is as likely to be the first of them."""
    if _DRAWS.fullmatch(rule.line.text) and not any(line.text for line in between):
        raise unreadable("unclear_rule", rule.line, text=quoted(rule.line.text.strip()))


def under_rules(position: Position, stated: Container[str], rules: Iterable[Rule]) -> Position:
    """The position under those of the rules that its game has. Its `stated` ones may not change."""
    named = set()
    for name, value, line in sorted(rules, key=lambda rule: rule.value is None):
        is_settled, text = name in stated or name in named, quoted(line.text.strip())
        if value is None:
            if name in position.options and not is_settled:
                raise unreadable("unclear_rule", line, text=text)
            continue
        with layout.blaming(line):
            ruled = layout.with_options(position, {name: value})
        if ruled != position and is_settled:
            raise unreadable("other_rule", line, text=text, title=position.title)
        position = ruled
        named.add(name)
    return position
