"""`kernel` and `inner` in a browser, where the code comes from `python -m tools.webassembly`.

That tool writes a module and a table of signatures. A kernel's entry takes one array of 64-bit
words: first the room for its result, and then its arguments, flattened as numba flattens them.
"""

import ctypes
import json
import struct
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numpy as np

from kabal_widget.solver.sources import fingerprint

PACKAGE = Path(__file__).parents[1]
MODULE = PACKAGE / "assets/bundles/kernels.wasm"
SIGNATURES = MODULE.with_suffix(".json")
RESULT_WORDS = 4

_Function = TypeVar("_Function", bound=Callable[..., Any])


def entry_name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


def read_signatures() -> dict[str, Any]:
    """By each kernel's entry. Raises ImportError if the module is missing or stale."""
    try:
        table = json.loads(SIGNATURES.read_bytes())
        files = [MODULE, *(PACKAGE / name for name in table["sources"])]
        if fingerprint(files) != table["fingerprint"]:
            raise ValueError("it was compiled from other sources")
    except (OSError, ValueError) as error:
        advice = "`python -m tools.webassembly` compiles it anew"
        raise ImportError(f"{MODULE.name} can't be used: {error}. {advice}") from error
    return dict(table["kernels"])


@cache
def load() -> tuple[ctypes.CDLL, dict[str, Any]]:
    """The module and its signatures. Call it before any compiled code is imported."""
    signatures = read_signatures()
    for name in ("bits", "vectors"):
        sys.modules[f"{__package__}.{name}"] = _Instructions(name)
    return ctypes.CDLL(str(MODULE)), signatures


class _Instructions(ModuleType):
    """Stands in for a module that needs numba, and whose functions only compiled code calls."""

    def __getattr__(self, name: str) -> None:
        if name.startswith("_"):
            raise AttributeError(name)


def kernel(function: _Function) -> _Function:
    library, signatures = load()
    entry, signature = library[entry_name(function)], signatures[entry_name(function)]
    kinds, result = signature["arguments"], struct.Struct(signature["result"])

    def call(*arguments: Any) -> Any:
        words = _flattened(arguments, kinds, [0] * RESULT_WORDS)
        memory = ctypes.create_string_buffer(struct.pack(f"{len(words)}q", *words))
        if entry(memory):
            raise RuntimeError(f"{function.__name__} failed")
        values = result.unpack_from(memory)
        return values if len(values) > 1 else next(iter(values), None)

    return cast(_Function, call)


def inner(function: _Function) -> _Function:
    return function


def _flattened(values: Iterable[Any], kinds: list[Any], words: list[int]) -> list[int]:
    """A kind is "integer", a list of kinds for a tuple, or a table for an array or a record."""
    for value, kind in zip(values, kinds, strict=True):
        if kind == "integer":
            words.append(value)
        elif isinstance(kind, list):
            _flattened(value, kind, words)
        else:
            array = _checked(np.asarray(value), kind)  # of a record, a view with no dimensions
            data = _address_of(array)
            head = (0, 0, array.size, array.itemsize, data) if array.ndim else (data,)
            words += (*head, *array.shape, *array.strides)
    return words


def _checked(array: Any, kind: dict[str, Any]) -> Any:
    """numba would compile again for another type, where this code would misread the memory."""
    is_laid_out = array.flags.c_contiguous or not kind["is_contiguous"]
    if (array.dtype.str, array.ndim) != (kind["items"], kind["dimensions"]) or not is_laid_out:
        raise TypeError(f"a kernel takes {kind}, not {array.dtype.str} in {array.ndim} dimensions")
    return array


def _address_of(array: Any) -> int:
    """The first field of an array in numpy's C interface. `array.ctypes` is far slower."""
    return ctypes.c_size_t.from_address(id(array) + object.__basicsize__).value
