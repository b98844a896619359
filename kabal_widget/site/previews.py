"""What a link shows while Python starts: a game's table, or a lesson's first step."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from kabal_widget.coach.lessons.course import Course
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.coach.lessons.reading import built_in_names, generated_names, named_course
from kabal_widget.core.language import Phrase
from kabal_widget.core.marks import Marks
from kabal_widget.core.picture import Drawable, image_tag, picture
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES, MODES
from kabal_widget.site.material import Material
from kabal_widget.widgets.lesson.handout import as_html
from kabal_widget.widgets.lesson.stage import step_marks


class _FaceDown(NamedTuple):
    """A table with no card showing, since only Python knows the pupil's deal."""

    sample: Position

    @property
    def title(self) -> Phrase:
        return self.sample.name

    def piles(self) -> tuple[Pile, ...]:
        return tuple(pile._replace(face_down=len(pile.cards)) for pile in self.sample.piles())


def add_previews(own: Path, material: Material, language: str) -> dict[str, str]:
    """Gives each preview's address by a link's query in lower case: `game=…` or `lesson=…`."""
    (own / "previews").mkdir()
    addresses, numbers = {}, dict[str, int]()
    for query, html in _previews(material, language):
        name = f"previews/{numbers.setdefault(html, len(numbers))}.html"
        (own / name).write_text(html, encoding="utf-8")
        addresses[query.lower()] = name
    return addresses


def _previews(material: Material, language: str) -> Iterator[tuple[str, str]]:
    """Of two with one name, the later holds, as in serving.py."""
    own = {name: rules for file, rules in material.games.items() for name in _names(file)}
    samples: dict[str, Position] = {name: rules.deal(1) for name, rules in own.items()}
    samples |= {name: each.sample for name, each in (GAMES | MODES).items()}
    samples[""] = next(iter(MODES.values())).sample
    for name, sample in samples.items():
        yield f"game={name}", _table(_FaceDown(sample), sample.name.say(language))
    courses = {name: named_course(rules) for name, rules in own.items()}
    courses |= {name: named_course(name) for name in generated_names()}
    courses |= {name: course for file, course in material.lessons.items() for name in _names(file)}
    courses |= {name: named_course(name) for name in built_in_names()}
    for name, course in courses.items():
        yield f"lesson={name}", _first_step(course, language)


def _names(file: Path) -> tuple[str, str]:
    return file.name, file.stem


def _first_step(course: Course, language: str) -> str:
    step, title = course.steps[0], plain(course.title, language)
    heading = f"<h2>{escape(plain(step.title, language))}</h2>" if step.title else ""
    return (
        f"<h1>{escape(title)}</h1><article>{heading}{as_html(step.text, language)}</article>"
        + _table(step.start.position, title, step_marks(step, language))
    )


def _table(position: Drawable, description: str, marks: Marks | None = None) -> str:
    """By the number of cards across, the page gives the cards about the live table's size."""
    across = 1 + max(pile.x for pile in position.piles())
    image = image_tag(picture(position, marks=marks), description)
    return f'<figure style="--across:{across:g}">{image}</figure>'
