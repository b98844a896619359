"""Reads a lesson from data, from a TOML file, or from the package."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from kabal_widget.coach.lessons.course import Course, Step
from kabal_widget.coach.lessons.entries import (
    Entries,
    fault,
    read_items,
    read_number,
    read_pair,
    read_table,
    trail,
    within,
)
from kabal_widget.coach.lessons.generated import generated_course
from kabal_widget.coach.lessons.prose import Prose
from kabal_widget.coach.lessons.puzzles import puzzle_sets, read_puzzles
from kabal_widget.coach.lessons.scenes import read_name, read_names, read_scene
from kabal_widget.coach.lessons.tasks import read_task, step_keys
from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.fields import read_choice
from kabal_widget.core.files import read_text_file
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES, game_of, read_mode, sample_of
from kabal_widget.core.rules import rules_file
from kabal_widget.core.rules.rules import Rules
from kabal_widget.core.toml_syntax import line_of, parsed

VERSION = 1
_MOST_BYTES, _MOST_STEPS = 2_000_000, 1000
_KEYS = ("version", "title", "game", "next", "steps")


def built_in_files() -> dict[str, Path]:
    """By name, in the order in which a class takes them."""
    return {
        name: game.folder / "lessons" / f"{name}.toml"
        for game in GAMES.values()
        for name in game.lessons
        if game.folder
    }


def built_in_names() -> list[str]:
    return [*built_in_files(), *puzzle_sets()]


def generated_names() -> list[str]:
    """The games whose lesson is made from their rules."""
    return [name for name, game in GAMES.items() if not game.lessons]


def course_for(sample: Position) -> Course:
    """The hand-written lesson for a position's rules, or else one that is made from them."""
    written = game_of(sample).lessons if sample.is_standard else ()
    return built_in(written[0]) if written else generated_course(sample.dealt(1))


def named_course(name: object) -> Course:
    """By a lesson's name, a game's name, or its `Rules`."""
    if isinstance(name, Rules):
        return generated_course(name.deal(1))
    if isinstance(name, str) and name.startswith("{"):  # as such a lesson is called
        return generated_course(read_mode(name).sample)
    name = read_choice("name", name, [*built_in_names(), *generated_names()])
    return built_in(name) if name in built_in_names() else generated_course(sample_of(name))


@cache
def built_in(name: str) -> Course:
    if name in puzzle_sets():
        return replace(read_puzzles(name), name=name)
    course = read_course(parsed(built_in_files()[name].read_text(encoding="utf-8")))
    return replace(course, name=name)


def read_file(path: str | os.PathLike[str]) -> Course:
    text = read_text_file(path, _MOST_BYTES)
    data = parsed(text)
    try:
        return replace(read_course(data), file=Path(path).name)
    except FormatError as error:
        raise FormatError(error.phrase, line_of(text, trail(error.phrase))) from None


def read_course(data: Mapping[str, object]) -> Course:
    """Raises FormatError, naming the step and the cause, unless every answer can be played."""
    # Before the keys are checked, since a later version will have others.
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise fault("newer", version=version, known=VERSION)
    for key in data:
        if key in ("mistakes", "choices"):
            raise fault("short_heading", key=key)
        if key in step_keys() and key not in _KEYS:
            raise fault("outside_step", key=key)
    entries = Entries(data, _KEYS)
    if "version" not in entries:
        raise fault("no_version", version=VERSION)
    entries.need("version", partial(read_number, least=1))
    title = entries.need("title", Prose.read)
    sample = entries.need("game", _read_game)
    tables = entries.listed("steps")
    if len(tables) > _MOST_STEPS:
        raise fault("too_many_steps", most=_MOST_STEPS)
    steps: list[Step] = []
    for number, table in enumerate(tables, 1):
        with within(_place(number, table)):
            steps.append(_read_step(table, sample, steps[-1].end if steps else None))
    if not steps:
        raise fault("no_steps")
    sequel = entries.choice("next", built_in_names()) if "next" in entries else None
    return Course(title, sample.game, tuple(steps), sequel)


def _read_game(value: object) -> Position:
    """A game's name, its `Rules`, or a table of their keywords."""
    if isinstance(value, Mapping):
        return Rules.from_dict(rules_file.tidied(value)).deal(1)
    return sample_of(value if isinstance(value, Rules) else str(value).strip().lower())


def _place(number: int, table: object) -> Phrase:
    title = table.get("title") if isinstance(table, Mapping) else None
    if isinstance(title, Mapping):
        title = next(iter(title.values()), None)
    key = "lesson_file.titled_step" if isinstance(title, str) else "lesson_file.step"
    return Phrase(key, number=number, title=quoted(title))


def _read_step(table: object, sample: Position, before: History | None) -> Step:
    entries = Entries(table, step_keys())
    start = read_scene(entries, sample, before)
    name = partial(read_name, start.position)

    def read_labels(value: object) -> tuple[tuple[str, Prose], ...]:
        return tuple((name(key), Prose.read(text)) for key, text in read_table(value).items())

    def read_arrows(value: object) -> tuple[tuple[str, str], ...]:
        return tuple((name(tail), name(head)) for tail, head in map(read_pair, read_items(value)))

    return Step(
        title=entries.prose("title"),
        text=entries.need("text", Prose.read),
        on_screen=entries.prose("on_screen"),
        start=start,
        highlights=entries.get("highlight", partial(read_names, start.position)) or (),
        labels=entries.get("labels", read_labels) or (),
        arrows=entries.get("arrows", read_arrows) or (),
        figures=entries.flag("figures"),
        task=read_task(entries, start),
        explore=entries.flag("explore"),
        hint=entries.prose("hint"),
        success=entries.prose("success"),
        wrong=entries.prose("wrong"),
    )
