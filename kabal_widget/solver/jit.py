"""The decorators of compiled code: `kernel` where Python calls in, `inner` for the rest."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

#: A numpy array, as compiled code sees it.
Array: TypeAlias = Any
#: Makes a byte or a constant a plain 64-bit integer. Otherwise numba compiles a function again for
#: each, and does arithmetic on bytes without a sign.
wide = cast(Callable[[int], int], np.int64)
_Function = TypeVar("_Function", bound=Callable[..., Any])

# With numpy's error model a division is not checked for zero.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile at the first call, run without the GIL, and keep the code on disk.

    The code goes beside the source or, if that is read-only, in the user's cache folder.
    """
    compiled = numba.njit(**_OPTIONS)(function)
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
    return cast(_Function, register_jitable(**_OPTIONS, forceinline=True, _nrt=False)(function))
