"""Keeps compiled code on disk. It builds on numba's private classes, so importing it may fail.

numba judges a cached function by its own file alone, though callees and constants from other
files are compiled into it. Here the cache is named after every source that the file imports.
"""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile

from kabal_widget.solver.sources import fingerprint, sources_of


class Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = fingerprint(sources_of(Path(inspect.getfile(function)), function.__module__))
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
