"""`kernel` and `inner` where there is numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

_Function = TypeVar("_Function", bound=Callable[..., Any])

# With numpy's error model a division is not checked for zero.
OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile at the first call, run without the GIL, and keep the code on disk.

    The code goes beside the source or, if that is read-only, in the user's cache folder.
    """
    compiled = numba.njit(**OPTIONS)(function)
    # If no folder can be written, or numba's private classes have changed, each process compiles.
    with suppress(Exception):
        from kabal_widget.solver.caching import Cache

        compiled._cache = Cache(function)
    return cast(_Function, compiled)


def inner(function: _Function) -> _Function:
    """For a function that only compiled code calls, and that makes no array.

    It is inlined and counts no references, so it compiles and runs faster than a `kernel`.
    Called from Python, it runs as plain Python.
    """
    return cast(_Function, register_jitable(**OPTIONS, forceinline=True, _nrt=False)(function))
