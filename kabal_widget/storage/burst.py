"""Tells when a script makes moves faster than a slow disk can keep them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

#: In seconds: the pause that ends a burst, the time that any write may take, and how much more a
#: burst may wait for the disk in all.
_PAUSE, _QUICK_WRITE, _MOST_WAITING = 0.1, 0.005, 0.5


class Burst:
    def __init__(self) -> None:
        self._waited = 0.0
        self._last_change = 0.0

    @contextmanager
    def change(self) -> Iterator[bool]:
        """Gives whether there is time to write this change at once."""
        start = time.monotonic()
        if start - self._last_change > _PAUSE:
            self._waited = 0.0
        has_time = self._waited < _MOST_WAITING
        yield has_time
        self._last_change = time.monotonic()
        if has_time:
            self._waited = max(0.0, self._waited + self._last_change - start - _QUICK_WRITE)
