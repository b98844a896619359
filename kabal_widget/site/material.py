"""The teacher's own lessons and notebooks, each checked before a site is built."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kabal_widget.coach.lessons.course import Course
from kabal_widget.coach.lessons.reading import read_file
from kabal_widget.core.errors import FormatError, WordedError
from kabal_widget.core.language import Phrase
from kabal_widget.readers.files import read_text_file

_MOST_NOTEBOOK_BYTES = 50_000_000


class Material(NamedTuple):
    lessons: dict[Path, Course]
    #: With the title of each.
    notebooks: dict[Path, str]


def read_material(files: Sequence[Path]) -> Material:
    material, names = Material({}, {}), set()
    for file in dict.fromkeys(files):
        try:
            if file.name.casefold() in names:
                raise _fault("same_name")
            names.add(file.name.casefold())
            match file.suffix.lower():
                case ".toml":
                    material.lessons[file] = read_file(file)
                case ".ipynb":
                    material.notebooks[file] = notebook_title(file)
                case _:
                    raise _fault("kind")
        except FormatError as error:
            key = "site.errors.in_file" if error.line is None else "site.errors.at_line"
            raise WordedError(Phrase(key, file=file, line=error.line, cause=error.phrase)) from None
    return material


def notebook_title(file: Path) -> str:
    """Its first heading, or else its name."""
    text = read_text_file(file, _MOST_NOTEBOOK_BYTES)
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        lines = [line for cell in cells for line in "".join(cell["source"]).splitlines()]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _fault("not_notebook") from None
    return next((line.strip("# ") for line in lines if line.startswith("# ")), file.stem)


def _fault(code: str) -> FormatError:
    return FormatError(Phrase(f"site.errors.{code}"))
