"""Compiles or loads each game's kernels once, in the background.

A *part* is a module under `solver` that is compiled by itself: `<game>` is the search, and
`<game>.fair` the fair player, which a solve should not have to wait for.
"""

import atexit
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from kabal_widget.engine.catalogue import GAMES
from kabal_widget.engine.fields import read_choice
from kabal_widget.language import Phrase

_POLL_SECONDS = 0.05


class _Loader(threading.Thread):
    """Imports a part and calls its `prepare`."""

    def __init__(self, part: str) -> None:
        super().__init__(name=f"kabal-compile-{part}", daemon=True)
        self._part = part
        self.module: ModuleType | None = None
        self.error: Exception | None = None
        # Not `join`: before Python 3.13, interrupting that marks a running thread as ended.
        self.done = threading.Event()

    def run(self) -> None:
        try:
            # One at a time: numba's modules import each other, which two threads can't do safely.
            with _importing:
                module = import_module(f"kabal_widget.solver.{self._part}")
            module.prepare()
            self.module = module
        except Exception as error:  # raised in whoever waits
            self.error = error
        finally:
            self.done.set()


_loaders: dict[str, _Loader] = {}
_starting = threading.Lock()
_importing = threading.Lock()


def is_available() -> bool:
    """Whether there is a solver, which needs numba. Asking does not import it."""
    if any(isinstance(loader.error, ImportError) for loader in list(_loaders.values())):
        return "numba" in sys.modules  # installed, but perhaps not fit to be imported
    try:
        return find_spec("numba") is not None
    except ImportError:
        return False


def prepare(game: str) -> None:
    """Start compiling or loading a game's solver, if it hasn't been done, and return at once."""
    for part in _parts(game):
        _start(part)


def is_ready(game: str) -> bool:
    """Whether a search or a hint in this game would start without waiting."""
    return all(map(_is_loaded, _parts(game)))


def wait_until_ready(game: str) -> None:
    """Compile or load a game's solver. Raises ImportError where there is no numba."""
    for part in _parts(game):
        loaded(part)


def fair_part(game: str) -> str | None:
    """None for a game that hides no cards."""
    return f"{game}.fair" if (Path(__file__).parent / game / "fair").is_dir() else None


def _parts(game: str) -> list[str]:
    fair = fair_part(read_choice("game", game, tuple(GAMES)))
    return [game, fair] if fair else [game]


def _start(part: str) -> None:
    with _starting:
        if part not in _loaders and is_available():
            loader = _Loader(part)
            loader.start()
            _loaders[part] = loader


def _is_loaded(part: str) -> bool:
    return part in _loaders and _loaders[part].module is not None


def wait_for(part: str, keep_waiting: Callable[[], bool]) -> bool:
    """Wait until the compile ends, which gives True, or until `keep_waiting` says no."""
    _start(part)
    if part not in _loaders:
        raise _no_numba()
    while not _loaders[part].done.wait(_POLL_SECONDS):
        if not keep_waiting():
            return False
    return True


def _wait_for_all() -> None:
    """Wait for the compiles under way. A process forked during one inherits its held locks."""
    for part in list(_loaders):
        wait_for(part, lambda: True)


if hasattr(os, "register_at_fork"):
    import_module("logging")  # whose own hook takes a lock that numba needs; the later runs first
    os.register_at_fork(before=_wait_for_all)


def loaded(part: str) -> ModuleType:
    """A part's module, ready to use."""
    if not _is_loaded(part):
        wait_for(part, lambda: True)
    loader = _loaders[part]
    if loader.module is None:
        assert loader.error is not None
        if not is_available():
            raise _no_numba() from loader.error
        raise loader.error
    return loader.module


def _no_numba() -> ImportError:
    return ImportError(Phrase("solver.errors.no_numba").say(), name="numba")


@atexit.register
def _hold_the_compiler() -> None:
    """Keep an unfinished compile out of LLVM, which crashes if the process ends under it."""
    if not all(loader.done.is_set() for loader in _loaders.values()):
        with suppress(KeyError, AttributeError):  # not yet imported, or a private name has changed
            sys.modules["llvmlite.binding.ffi"].lib._lock.__enter__()
