"""Compiles or loads each game's kernels once, in the background.

A *part* is a module that is compiled by itself: a game's search, or its fair player, which a solve
should not have to wait for. Where a part is None or can't be had, plain Python does its work.
"""

import atexit
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from kabal_widget.runtime import log

_POLL_SECONDS = 0.05


class _Loader(threading.Thread):
    """Imports a part and calls its `prepare`."""

    def __init__(self, part: str) -> None:
        super().__init__(name=f"kabal-compile-{part}", daemon=True)
        self._part = part
        self.module: ModuleType | None = None
        # Not `join`: before Python 3.13, interrupting that marks a running thread as ended.
        self.done = threading.Event()

    def run(self) -> None:
        try:
            # One at a time: numba's modules import each other, which two threads can't do safely.
            with _importing:
                _import_numba()
                module = import_module(self._part)
            module.prepare()
            self.module = module
        except Exception as error:
            log.warning("%s can't be used, so the search is slower: %r", self._part, error)
        finally:
            self.done.set()


_loaders: dict[str, _Loader] = {}
_starting = threading.Lock()
_importing = threading.Lock()
_numba_is_unfit = threading.Event()


def _import_numba() -> None:
    try:
        import_module("numba")
    except ImportError:
        _numba_is_unfit.set()
        raise


def is_available() -> bool:
    """Whether numba is there to make the solver fast. Asking does not import it."""
    try:
        return not _numba_is_unfit.is_set() and find_spec("numba") is not None
    except ImportError:
        return False


def is_to_come(part: str | None) -> bool:
    if part in _loaders:
        return not _loaders[part].done.is_set()
    return part is not None and is_available()


def start(part: str | None) -> None:
    with _starting:
        if part and part not in _loaders and is_available():
            loader = _Loader(part)
            loader.start()
            _loaders[part] = loader


def is_compiling(part: str | None) -> bool:
    """Asking sets it going."""
    start(part)
    return is_to_come(part)


def wait_for(part: str | None, keep_waiting: Callable[[], bool] = lambda: True) -> bool:
    """Wait until the compile ends, which gives True, or until `keep_waiting` says no."""
    start(part)
    while part in _loaders and not _loaders[part].done.wait(_POLL_SECONDS):
        if not keep_waiting():
            return False
    return True


def _wait_for_all() -> None:
    """Wait for the compiles under way. A process forked during one inherits its held locks."""
    for part in list(_loaders):
        wait_for(part)


if hasattr(os, "register_at_fork"):
    import_module("logging")  # whose own hook takes a lock that numba needs; the later runs first
    os.register_at_fork(before=_wait_for_all)


def loaded(part: str | None) -> ModuleType | None:
    """A part's module, once it is ready to use."""
    wait_for(part)
    return _loaders[part].module if part in _loaders else None


@atexit.register
def _hold_the_compiler() -> None:
    """Keep an unfinished compile out of LLVM, which crashes if the process ends under it."""
    if not all(loader.done.is_set() for loader in _loaders.values()):
        with suppress(KeyError, AttributeError):  # not yet imported, or a private name has changed
            sys.modules["llvmlite.binding.ffi"].lib._lock.__enter__()
