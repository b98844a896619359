"""Checks the limits, switches and counts that callers give the solver."""

import math
from numbers import Integral, Real

from kabal_widget.core.errors import quoted
from kabal_widget.core.language import Phrase
from kabal_widget.runtime import IS_BROWSER

_MEGABYTE = 2**20
#: A browser has addresses of 32 bits, and numpy makes no array of half their range.
_MOST_MEGABYTES = 1024 if IS_BROWSER else math.inf


def wrong_type(code: str, value: object, **arguments: object) -> TypeError:
    return TypeError(_complaint(code, value, **arguments))


def _complaint(code: str, value: object, **arguments: object) -> str:
    return Phrase(f"solver.errors.{code}", text=quoted(value), **arguments).say()


def read_limit(name: str, value: object) -> float:
    """A number above zero; None is no limit."""
    if value is None:
        return math.inf
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong_type("limit", value, name=name)
    if not float(value) > 0:
        raise ValueError(_complaint("limit", value, name=name))
    return float(value)


def read_memory_limit(megabytes: object) -> int:
    """The limit in bytes. There has to be one, since searches set their tables aside by it."""
    if isinstance(megabytes, bool) or not isinstance(megabytes, Real):
        raise wrong_type("memory", megabytes)
    if not 1 <= float(megabytes) < math.inf:
        raise ValueError(_complaint("memory", megabytes))
    return int(min(float(megabytes), _MOST_MEGABYTES) * _MEGABYTE)


def read_workers(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise wrong_type("workers", value)
    if int(value) < 1:
        raise ValueError(_complaint("workers", value))
    return int(value)


def check_switches(**switches: object) -> None:
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise wrong_type("switch", value, name=name)
