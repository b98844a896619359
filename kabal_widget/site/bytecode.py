"""Keeps what a page's Python has compiled, so that the next visit starts sooner.

Python itself keeps the bytecode of packages. Pyodide's standard library is a zip file of sources,
though, and compiling those is half of a start. js/src/worker/ stores the folders, and puts the
compiled library first on the path.
"""

import marshal
import sys
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

from kabal_widget.runtime import Work, on_the_loop

_PAUSE_SECONDS = 3
#: A file with no source beside it is checked by its magic number alone.
_HEADER = MAGIC_NUMBER.ljust(16, b"\0")


def keep(library: str, save: Callable[[], object]) -> None:
    """From now on, compile into the folder `library`, and `save` after any new import."""
    on_the_loop(_keeping(Path(library), save))


def _keeping(library: Path, save: Callable[[], object]) -> Work[None]:
    [sources] = (place for place in sys.path if place.endswith(".zip"))
    count = 0
    while True:
        if count != (count := len(sys.modules)):
            save()
            yield _PAUSE_SECONDS  # the solver, which a player may be waiting for, goes first
            yield from _compiling_imported(sources, library)
            save()
        yield _PAUSE_SECONDS


def _compiling_imported(sources: str, library: Path) -> Work[None]:
    """A package is found in one place only, so its other modules go along, as sources."""
    files = (getattr(module, "__file__", None) or "" for module in [*sys.modules.values()])
    imported = {file.removeprefix(f"{sources}/") for file in files if file.startswith(sources)}
    tops = {name.partition("/")[0] for name in imported}
    contents = {}
    with ZipFile(sources) as archive:
        for name in archive.namelist():
            if name.partition("/")[0] in tops and not name.endswith("/"):
                if name not in imported:
                    contents[library / name] = archive.read(name)
                elif not (library / f"{name}c").exists():
                    yield None
                    code = compile(
                        archive.read(name), f"{sources}/{name}", "exec", dont_inherit=True
                    )
                    contents[library / f"{name}c"] = _HEADER + marshal.dumps(code)
    # Another tab takes the files in one by one, and must not find half of a package.
    for file in sorted(contents, key=lambda file: (file.stem == "__init__", -len(file.parts))):
        if not file.exists() and not file.with_suffix(".pyc").exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(contents[file])
