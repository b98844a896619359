"""The teacher's files and the examples, each checked before a site is built."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kabal_widget.coach.lessons.course import Course
from kabal_widget.coach.lessons.reading import read_file
from kabal_widget.core.errors import FormatError, WordedError
from kabal_widget.core.files import read_text_file
from kabal_widget.core.language import Phrase
from kabal_widget.core.rules.rules import KEYWORDS, Rules

_MOST_NOTEBOOK_BYTES = 50_000_000
#: With any other, JupyterLite would first ask the pupil to choose one.
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
#: A key or a heading. The file may be faulty, so it is not parsed yet.
_KEY = re.compile(r"^[ \t\[]*(\w+)[ \t\]]*(?:=|$)", re.MULTILINE)


class Notebook(NamedTuple):
    title: str
    text: str


class Material(NamedTuple):
    lessons: dict[Path, Course]
    games: dict[Path, Rules]
    #: By the name of the file.
    notebooks: dict[str, Notebook]
    examples: dict[str, Notebook]


def read_material(files: Sequence[Path], examples: Sequence[Path]) -> Material:
    """A notebook with an example's name takes its place."""
    material = Material({}, {}, {}, {file.name: _read_notebook(file) for file in examples})
    names = set()
    for file in dict.fromkeys(files):
        try:
            if file.name.casefold() in names:
                raise _fault("same_name")
            names.add(file.name.casefold())
            match file.suffix.lower():
                case ".toml" if _holds_rules(file):
                    material.games[file] = Rules.from_file(file)
                case ".toml":
                    course = read_file(file)
                    if course.title in (each.title for each in material.lessons.values()):
                        raise _fault("same_title")
                    material.lessons[file] = course
                case ".ipynb":
                    material.notebooks[file.name] = _read_notebook(file)
                    material.examples.pop(file.name, None)
                case _:
                    raise _fault("kind")
        except FormatError as error:
            key = "site.errors.in_file" if error.line is None else "site.errors.at_line"
            raise WordedError(Phrase(key, file=file, line=error.line, cause=error.phrase)) from None
    return material


def _holds_rules(file: Path) -> bool:
    """A lesson has steps, and rules have keywords."""
    keys = set(_KEY.findall(read_text_file(file).lower()))
    return "steps" not in keys and not keys.isdisjoint(KEYWORDS)


def _read_notebook(file: Path) -> Notebook:
    text = read_text_file(file, _MOST_NOTEBOOK_BYTES)
    try:
        data = json.loads(text)
        cells = [cell for cell in data["cells"] if cell["cell_type"] == "markdown"]
        lines = [line for cell in cells for line in "".join(cell["source"]).splitlines()]
        data.setdefault("metadata", {})["kernelspec"] = _KERNEL
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _fault("not_notebook") from None
    title = next((line.strip("# ") for line in lines if line.startswith("# ")), file.stem)
    return Notebook(title, json.dumps(data))


def _fault(code: str) -> FormatError:
    return FormatError(Phrase(f"site.errors.{code}"))
