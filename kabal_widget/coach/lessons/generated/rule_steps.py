"""A step for each rule: its sentences from the Rules page, and a task on an example."""

from collections.abc import Iterator

from kabal_widget.coach.lessons.course import Step
from kabal_widget.coach.lessons.generated.examples import EXAMPLES, NoRoom, Table
from kabal_widget.coach.lessons.generated.steps import asking, playing, say, telling
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.language import Phrase, joined
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.wording import rule_sentences

#: Each topic in its turn, with the sentences of the Rules page that belong to it.
_TOPICS = {
    "foundation": ("goal", "first_decides", "counts_round_up", "starts_empty", "aces_are_up"),
    "wrap": ("wrap", "no_wrap"),
    "build": ("build",),
    "counting_round": ("counts_round",),
    "move": ("move",),
    "empty": ("empty",),
    "turning": ("turned",),
    "cells": ("cells", "filled_cells"),
    "shortcut": ("shortcut",),
    "reserve": ("reserve", "open_reserve"),
    "stock": ("draw", "short_row", "only_row"),
    "passes": ("passes", "any_passes", "redeal"),
    "gaps_and_rows": ("on_gaps", "not_on_gaps"),
    "come_back": ("come_back", "stays_up"),
    "score": ("score",),
}


def rule_steps(sample: RulesPosition) -> Iterator[Step]:
    sentences, table = rule_sentences(sample), Table(sample)
    for topic, names in _TOPICS.items():
        if rule := [each for key, each in sentences.items() if key.partition(".")[0] in names]:
            yield _step(topic, joined("narration.space", rule), table)


def _step(topic: str, rule: Phrase, table: Table) -> Step:
    """On a table too small to show a rule, the step only tells it."""
    try:
        example = EXAMPLES[topic](table)
        task = say(f"{topic}.{example.task}", **example.cards, **table.sample.column_words)
        if example.is_question:
            return asking(topic, [rule, task], example.start, *example.moves)
        return playing(topic, [rule, task], example.start, example.moves)
    except (NoRoom, IllegalMove):
        return telling(topic, [rule], table.sample)
