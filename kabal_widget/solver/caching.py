"""Keeps compiled code on disk. It builds on numba's private classes, so importing it may fail.

numba judges a cached function by its own file alone, though callees and constants from other
files are compiled into it. Here the cache is named after every source that the file imports.
"""

import ast
import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile


class Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        file = Path(inspect.getfile(function))
        stamp = _fingerprint(file, root=file.parents[function.__module__.count(".")])
        name = f"{self._impl.filename_base}-{stamp}"
        self._cache_file = IndexDataCacheFile(self.cache_path, name, stamp)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a file that was cut short: compile again, and replace it
            with suppress(Exception):
                self.flush()
            return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(Exception):  # a full disk costs the next process a compile, no more
            super().save_overload(signature, code)


@cache
def _fingerprint(file: Path, root: Path) -> str:
    """A hash of a file and of all that it imports from its own package, however indirectly."""
    if file.name == "__init__.py":
        root = root.parent
    found, waiting = {file}, [file]
    while waiting:
        new = set(_imported_files(waiting.pop(), root, file.relative_to(root).parts[0])) - found
        found |= new
        waiting += new
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(found))).hexdigest()[:16]


def _imported_files(file: Path, root: Path, package: str) -> Iterator[Path]:
    for name in _imported_names(file):
        path = root.joinpath(*name.split("."))
        if name.partition(".")[0] == package:
            # The name is a module or a package, or else something inside one.
            places = [(at.with_suffix(".py"), at / "__init__.py") for at in (path, path.parent)]
            yield from [source for pair in places for source in pair if source.is_file()][:1]


@cache
def _imported_names(file: Path) -> tuple[str, ...]:
    """What a file imports at its top level. Imports in this project are absolute."""
    names: list[str] = []
    for statement in ast.parse(file.read_bytes()).body:
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            names += [f"{statement.module}.{alias.name}" for alias in statement.names]
    return tuple(names)
