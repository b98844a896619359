"""Compiles or loads each game's kernels once, in the background.

A *part* is a module that is compiled by itself: a game's search, or its fair player, which a solve
should not have to wait for. Where a part is None or can't be had, plain Python does its work.
"""

import atexit
import math
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from kabal_widget.runtime import IS_BROWSER, Work, finish, later, log, on_the_loop
from kabal_widget.solver import fetching

POLL_SECONDS = 0.05
#: After a download has broken off.
_RETRY_SECONDS = 5


class _Loader:
    """Gets a part ready: on a thread or, in a browser, on the event loop."""

    def __init__(self, part: str) -> None:
        self.module: ModuleType | None = None
        # Not `join`: before Python 3.13, interrupting that marks a running thread as ended.
        self.done = threading.Event()
        self.started = time.monotonic()
        self._work = self._loading(part)
        if IS_BROWSER:
            on_the_loop(self._work)
        else:
            name = f"kabal-compile-{part}"
            threading.Thread(target=finish, args=[self._work], name=name, daemon=True).start()

    def wait(self, seconds: float) -> bool:
        """Whether it is done. In a browser nothing else runs meanwhile, so the caller does it."""
        if IS_BROWSER and not self.done.is_set():
            fetching.is_awaited.set()
            finish(self._work)
        return self.done.wait(seconds)

    def _loading(self, part: str) -> Work[None]:
        try:
            if (yield from _getting_tools()):
                with _importing:
                    module = import_module(part)
                if not IS_BROWSER:  # a browser's kernels come compiled
                    module.prepare()
                self.module = module
        except Exception as error:
            log.warning("%s can't be used, so the search is slower: %r", part, error)
        finally:
            self.done.set()


_loaders: dict[str, _Loader] = {}
_starting = threading.Lock()
#: One at a time: numba's modules import each other, which two threads can't do safely.
_importing = threading.Lock()
_tools_are_unfit = threading.Event()


def _getting_tools() -> Work[bool]:
    """numba or, in a browser, numpy and the kernels. False if they can't be had."""
    try:
        if IS_BROWSER:
            yield from fetching.installing()
            import_module(f"{__package__}.webassembly").load()
            yield None
        else:
            with _importing:
                import_module("numba")
    except Exception as error:
        if not _tools_are_unfit.is_set():
            log.warning("The compiled solver can't be used, so the search is slower: %r", error)
        if isinstance(error, ConnectionError):
            later(_RETRY_SECONDS, _allow_another_try)
        _tools_are_unfit.set()
    return not _tools_are_unfit.is_set()


def _allow_another_try() -> None:
    fetching.installing.cache_clear()
    fetching.is_awaited.clear()
    _loaders.clear()
    _tools_are_unfit.clear()


def is_available() -> bool:
    """Whether compiled code makes the solver fast here. Asking imports and fetches nothing."""
    try:
        has_tools = (fetching.ARCHIVES or find_spec("numpy")) if IS_BROWSER else find_spec("numba")
    except ImportError:
        return False
    return bool(has_tools) and not _tools_are_unfit.is_set()


def is_to_come(part: str | None) -> bool:
    if part in _loaders:
        return not _loaders[part].done.is_set()
    return part is not None and is_available()


def start(part: str | None) -> None:
    with _starting:
        if part and part not in _loaders and is_available():
            _loaders[part] = _Loader(part)


def is_compiling(part: str | None, for_at_most: float = math.inf) -> bool:
    """Asking sets it going. False once it has gone on `for_at_most` seconds."""
    start(part)
    if part not in _loaders or _loaders[part].done.is_set():
        return False
    return time.monotonic() < _loaders[part].started + for_at_most


def wait_for(part: str | None, keep_waiting: Callable[[], bool] = lambda: True) -> bool:
    """Wait until the compile ends, which gives True, or until `keep_waiting` says no."""
    start(part)
    while part in _loaders and not _loaders[part].wait(POLL_SECONDS):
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
