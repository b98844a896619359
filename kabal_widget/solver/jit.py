"""What compiled code is written with: `kernel` where Python calls in, and `inner` for the rest.

numba compiles the code where it runs. For a browser, it has been compiled beforehand.
"""

import sys
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np

if sys.platform == "emscripten":
    from kabal_widget.solver.webassembly import inner, kernel
else:
    from kabal_widget.solver.native import inner, kernel

__all__ = ["LANES", "Array", "Vector", "inner", "kernel", "wide"]

#: A numpy array, as compiled code sees it.
Array: TypeAlias = Any
#: A row of `LANES` figures, for the functions of vectors.py.
Vector: TypeAlias = Any
LANES = 32
#: Makes a byte or a constant a plain 64-bit integer. Otherwise numba compiles a function again for
#: each, and does arithmetic on bytes without a sign.
wide = cast(Callable[[int], int], np.int64)
