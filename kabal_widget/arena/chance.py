"""The chance in an agent's game, which a seed makes the same every time."""

import random
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

_OF_THE_GAME = ContextVar[random.Random]("generator")
#: The process has one `random`, so games on its threads take turns.
_SHARED = threading.RLock()


def generator() -> random.Random:
    """The generator of the game that `evaluate` is playing; at other times, a new one."""
    return _OF_THE_GAME.get(None) or random.Random()


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Also Python's and numpy's shared generators, which are left as they were found."""
    import numpy as np  # only now, since a page of the site starts without it

    own = random.Random(seed)
    python_seed, numpy_seed = own.getrandbits(64), own.getrandbits(32)
    with _SHARED, ExitStack() as afterwards:
        afterwards.callback(_OF_THE_GAME.reset, _OF_THE_GAME.set(own))
        afterwards.callback(random.setstate, random.getstate())
        random.seed(python_seed)
        afterwards.callback(np.random.set_state, np.random.get_state())
        np.random.seed(numpy_seed)
        yield
