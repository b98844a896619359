"""The House rules form, which is made from the keywords. See js/src/board/house-rules.ts."""

from collections.abc import Mapping
from typing import Any

from kabal_widget.core.language import Phrase, capitalised, texts
from kabal_widget.core.position import Position
from kabal_widget.core.registry import game_of
from kabal_widget.core.rules.wording import column_words, short_rule
from kabal_widget.widgets.intents import malformed


def form(position: Position, language: str) -> list[dict[str, Any]]:
    """A row for each rule: its label, its values in words, and the present and the usual one."""
    rules = position.rules
    game, now = game_of(position), position.terms
    usual = (rules.usual.deal(1) if rules else game.sample).terms
    if rules:  # an option is part of the game, so "Usual rules" leaves it as it is
        usual |= {name: now[name] for name in game.options}

    def label(name: str) -> str:
        is_worded = name in texts("rules", language)["label"]
        phrase = Phrase(f"rules.label.{name}", **column_words(rules))
        return phrase.say(language) if is_worded else name

    def choice(name: str, value: object) -> list[object]:
        return [value, capitalised(short_rule(name, value, rules).say(language))]

    return [
        {
            "name": name,
            "label": label(name),
            "choices": [choice(name, value) for value in values],
            "value": now[name],
            "usual": usual[name],
        }
        for name, values in position.choices().items()
    ]


def chosen(position: Position, values: Mapping[str, object]) -> Position:
    """Deal 1 under the rules that the form gives. Raises FormatError if they make no game."""
    if not values.keys() <= position.choices().keys():
        raise malformed(values)
    return position.dealt(1, **values)
