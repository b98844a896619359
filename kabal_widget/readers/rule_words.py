"""How a title names a rule: "Turn 3", "/DC 3", "1 pass", "2 cells", "Vegas"."""

import re

#: The value of a rule that a title may name, but doesn't say how.
UNCLEAR = object()

#: Norwegian "to" follows trekk, vend or snu, and no word but "kort" follows it.
_COUNT = (
    r"([0-9]|one|two|three|én|ett|tre|(?<=[kdu] )to(?! [^k]))"
    r"\b(?![.,][0-9]| times| ganger| was| var)"
)
_TURN = r"(?:\b(?:turn|draw|flip|trekk|vend|snu)(?:[ _-]?(?:count|mode))?|[/-]dc)[\s:=*(-]*"
#: "After draw 3" tells how far a game has come. "At turn 3" may do so too, or name its rule.
_NOT_AFTER = r"(?<!after )(?<!etter )(?<!before )(?<!før )"
_NOT_AT = r"(?<!\bat )(?<!\bon )(?<!\bnot )(?<!\bpå )(?<!\bved )"
_NUMBERS = (
    "[0-9]{1,3}|no|none|one|single|two|three|four|five|six|unlimited"
    r"|ingen|[eé]n|to(?= (?:ledige )?\w+er\b)|tre|fire|ubegrenset"  # not the English "to cell"
)
_NUMBER = f"({_NUMBERS})"
#: "2 passes left" is a rule too, but not that one.
_NOT_LEFT = r"\b(?! (?:left|used|free|empty|full|played|spilt|igjen|brukt|ledige?))"
_COUNTED = {
    "passes": r"pass(?:es)?|gjennomgang(?:er)?|runder?|rounds?|(?:times?|trips?) through",
    "redeals": r"re-?deals?|recycles?",
    "suits": r"suits?|sort(?:er)?|farger?",
    "decks": r"decks?|packs?|kortstokk(?:er)?",
}
_SIZES = {
    "cells": (r"(?:free ?)?cells?|(?:fri)?celler?", "--freecells-num"),
    "columns": (r"columns|byggestabler|kolonner", "--stacks-num"),
    "ranks": (r"ranks|kort i hver sort", "--ranks"),
}
#: Rules that no game here has a choice of.
_OTHER = (
    r"\b(?:vegas|relaxed|thoughtful|jokers?|jokere|wrap(?:ping|around)?|house rules?|husregler"
    r"|kings? only|only kings|bare konger"
    r"|(?:by|in|same|any|regardless of) (?:suit|colou?r)|samme (?:sort|farge)"
    r"|any card (?:in|on|to|may|can|fills)|fill\w* (?:\w+ ){0,3}any card)\b"
    r"|--(?:sequences-are-built-by(?!.alternate)|sequence-move.unlimited"
    r"|empty-stacks-filled-by(?!.all))"
)

#: In order, since each takes its words out of the line. One with no group gives UNCLEAR.
_PATTERNS = [
    (name, re.compile(pattern, re.IGNORECASE))
    for name, pattern in (
        ("turn", r"^\s*turn\s*:\s*(\S+)\s*$"),
        ("turn", rf"{_NOT_AFTER}{_NOT_AT}{_TURN}{_COUNT}(?:[ -](?:cards?|kort)\b)?"),
        ("turn", rf"\b{_COUNT}[ -](?:cards?|kort) (?:draw|turn|at a time|\w\w gangen)"),
        ("turn", rf"^\W*{_COUNT}[ -]card (?=[^\W\d]+\W*$)"),
        ("turn", rf"{_NOT_AFTER}{_TURN}[1-3]\b|\b(?:[23]|two|three|tre)[ -](?:cards?|korts?)\b"),
        ("turn", r"\bby (two|three)s\b"),
        ("turn", r"\bdeal (?:two|three)\b"),
        ("turn", r"\b(two|three|triple|tre) (?:at a time|draw|og tre)\b"),
        ("redeal", r"^\s*redeal\s*:\s*(\S+)\s*$"),
        ("redeal", r"\bredeal[\s:=*-]*['\"]?(same|reversed?)\b"),
        ("redeal", r"\b(same|reversed?|samme|omvendt) (?:redeal|rekkefølge)"),
        ("redeal", r"\b(?:reversed|omvendt)\b"),
        *(
            (name, pattern)
            for name, word in _COUNTED.items()
            for pattern in (
                rf"\b{name}(?:-num | ?=|:(?=\s*\w+\s*(?:,|$)))\s*{_NUMBER}\b",
                rf"{_NOT_AFTER}(?<![#\w]){_NUMBER}[ -](?:antall )?(?:{word}){_NOT_LEFT}",
            )
        ),
        ("passes", r"\b(?:passes|re-?deals|gjennomganger|pass limit|(?:once|twice) through)\b"),
        # "Cells: 2", "cells=2", a title's "2 cells", and fc-solve's options.
        *(
            (name, pattern)
            for name, (word, flag) in _SIZES.items()
            for pattern in (
                rf"(?:^\s*(?:{word}):|\b{name} ?=|{flag})\s*([0-9]+)\b(?! ?\w)",
                rf"(?<![#\w]){_NUMBER}[ -](?!free )(?:{word}){_NOT_LEFT}",
            )
        ),
        # "2 free cells" may be the size of the table, or how many of the cells are empty.
        ("cells", rf"\b(?:{_NUMBERS})[ -](?:free cells|ledige (?:fri)?celler){_NOT_LEFT}"),
        ("other", _OTHER),
    )
]
_WORDS: dict[str, object] = {
    **{"one": 1, "single": 1, "én": 1, "ett": 1, "two": 2, "to": 2, "three": 3, "tre": 3},
    **{"triple": 3, "four": 4, "fire": 4, "five": 5, "six": 6, "en": 1, "no": 0, "ingen": 0},
    **{"unlimited": None, "ubegrenset": None, "none": None},
    **{"reverse": "reversed", "omvendt": "reversed", "samme": "same"},
}


def rules_in(text: str) -> tuple[str, list[tuple[str, object]]]:
    """The text without the words that name a rule, and each rule's name and value."""
    rules: list[tuple[str, object]] = []
    for name, pattern in _PATTERNS:
        if pattern.groups:
            rules += [_rule(name, word.lower()) for word in pattern.findall(text)]
            text = pattern.sub("", text)
        elif pattern.search(text):
            rules.append((name, UNCLEAR))
    return text, rules


def _rule(name: str, word: str) -> tuple[str, object]:
    value = int(word) if word.isdecimal() else _WORDS.get(word, word)
    if name == "redeals":  # the first pass is no redeal
        return "passes", 1 if word == "none" else value + 1 if isinstance(value, int) else value
    return name, value
