"""The arguments of `kabal site`, and its errors."""

import argparse
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from kabal_widget.core.errors import WordedError
from kabal_widget.core.language import LANGUAGES, Phrase, default_language


def main(arguments: Sequence[str], examples: Sequence[Path]) -> None:
    parser = argparse.ArgumentParser(
        prog="kabal site",
        description="Builds a static site with the games, the lessons and the notebooks.",
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier site")
    parser.add_argument(
        "files", nargs="*", type=Path, help="your own lessons and games (.toml), and notebooks"
    )
    parser.add_argument(
        "--pyodide",
        metavar="DIR",
        type=Path,
        help="a copy of Pyodide to include, so that no request leaves the site",
    )
    parser.add_argument("--language", choices=LANGUAGES, default=default_language())
    options = parser.parse_intermixed_args(arguments)
    if not all(map(find_spec, ("jupyterlite_pyodide_kernel", "packaging", "pip"))):
        sys.exit(Phrase("site.errors.no_extra").say(options.language))
    from kabal_widget.site.building import build  # which needs that extra

    try:
        build(options.folder, options.files, examples, options.pyodide, options.language)
    except WordedError as error:
        sys.exit(f"kabal site: {error.in_language(options.language)}")
    except OSError as error:
        sys.exit(f"kabal site: {error}")
    python = "py" if sys.platform == "win32" else "python3"
    print(Phrase("site.built", folder=options.folder, python=python).say(options.language))
