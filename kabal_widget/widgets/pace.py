"""Thins out bursts of updates, which Jupyter's rate limit would otherwise drop."""

import threading
import time
from collections.abc import Callable

from kabal_widget.runtime import later

_BURST = 12
_A_SECOND = 30


class Pace:
    """Calls `send` at once while calls are few. In a burst it skips some, but never the last."""

    def __init__(self, send: Callable[[], None], lock: "threading.RLock") -> None:
        self._send = send
        self._lock = lock
        self._allowance = float(_BURST)
        self._counted_at = time.monotonic()
        self._is_due = False

    @property
    def is_spent(self) -> bool:
        """Whether the next call may be sent late."""
        return self._allowance < 1

    def request(self) -> None:
        with self._lock:
            if self._is_due:
                return
            now = time.monotonic()
            earned = (now - self._counted_at) * _A_SECOND
            self._allowance, self._counted_at = min(_BURST, self._allowance + earned) - 1, now
            if self._allowance >= 0:
                self._send()
            else:
                self._is_due = True
                later(1 / _A_SECOND, self._send_late)

    def _send_late(self) -> None:
        with self._lock:
            self._is_due = False
            self._send()
