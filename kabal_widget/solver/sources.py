"""The source files that go into a piece of compiled code, and a hash that tells if one changed."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path


def fingerprint(files: Iterable[Path]) -> str:
    """The same on Windows, where git changes the line endings."""
    contents = (file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


@cache
def sources_of(file: Path, module: str) -> tuple[Path, ...]:
    """A module's file, and all that it imports from its own package, however indirectly."""
    root = file.parents[module.count(".") + (file.name == "__init__.py")]
    found, waiting = {file}, [file]
    while waiting:
        new = set(_imported_files(waiting.pop(), root, module.partition(".")[0])) - found
        found |= new
        waiting += new
    return tuple(sorted(found))


def _imported_files(file: Path, root: Path, package: str) -> Iterator[Path]:
    for name in _imported_names(file):
        path = root.joinpath(*name.split("."))
        if name.partition(".")[0] == package:
            # The name is a module or a package, or else something inside one.
            places = [(at.with_suffix(".py"), at / "__init__.py") for at in (path, path.parent)]
            yield from [source for pair in places for source in pair if source.is_file()][:1]


@cache
def _imported_names(file: Path) -> tuple[str, ...]:
    """What a file imports outside its functions. Imports in this project are absolute."""
    names: list[str] = []
    statements = ast.parse(file.read_bytes()).body
    for statement in statements:
        if isinstance(statement, ast.If):
            statements += statement.body + statement.orelse
        elif isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            names += [f"{statement.module}.{alias.name}" for alias in statement.names]
    return tuple(names)
