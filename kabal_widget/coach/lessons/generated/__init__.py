"""Makes a lesson for any game: its table, a task for each rule, and a short win.

Nothing here depends on chance or on the compiled search, so every pupil gets the same lesson.
"""

import re
from collections.abc import Iterator

from kabal_widget.coach.lessons.course import Course, Step
from kabal_widget.coach.lessons.generated.endings import short_win
from kabal_widget.coach.lessons.generated.rule_steps import rule_steps
from kabal_widget.coach.lessons.generated.steps import playing, prose, say
from kabal_widget.coach.lessons.prose import Prose
from kabal_widget.coach.narration import move_words
from kabal_widget.core.history import History
from kabal_widget.core.language import LANGUAGES, capitalised
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import game_of, json_name
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.wording import column_words

_MARKDOWN_SIGNS = re.compile(r"[\\*_]")


def generated_course(sample: Position) -> Course:
    """`sample` is deal 1 of the game."""
    steps = [_table(sample)]
    steps += rule_steps(sample) if isinstance(sample, RulesPosition) else _first_move(sample)
    if ending := short_win(sample):
        steps.append(_guided_win(*ending))
    titles = {language: say("title", game=sample.title).say(language) for language in LANGUAGES}
    title = Prose({at: _MARKDOWN_SIGNS.sub(r"\\\g<0>", text) for at, text in titles.items()})
    game = game_of(sample)
    has_name = sample == game.sample and game.name == sample.game and not game.lessons
    name = sample.game if has_name and sample.is_standard else json_name(sample)
    return Course(title, sample.game, tuple(steps), sequel=None, name=name)


def _table(sample: Position) -> Step:
    piles, labels = [pile for pile in sample.piles() if sample.rules or not pile.has_own_name], []
    for kind in dict.fromkeys(pile.kind for pile in piles if pile.kind != "slot"):
        first, *others = (pile for pile in piles if pile.kind == kind)
        words = say(f"label.{kind}", count=1 + len(others), **column_words(sample.rules))
        labels.append((first.id, Prose({at: capitalised(words.say(at)) for at in LANGUAGES})))
    text = prose(sample.overview()[0], say("table.text"))
    return Step(prose(say("table.title")), text, History.new(sample, 1), None, labels=tuple(labels))


def _first_move(sample: Position) -> Iterator[Step]:
    """A game in code has no keywords to show one by one."""
    for move in sample.legal_moves()[:1]:
        task = say("first_move.task", move=move_words(sample, move))
        yield playing("first_move", [*sample.overview()[1:], task], sample, [move])


def _guided_win(start: Position, moves: tuple[Move, ...]) -> Step:
    first = move_words(start, moves[0])
    return playing("win", [say("win.task", move=first)], start, moves, is_to_win=True)
