"""The time that a game has taken."""

import time


class Clock:
    """Runs from the first move to the win, but not while the board is out of sight."""

    def __init__(self, seconds: float = 0.0) -> None:
        self._banked = seconds
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else time.monotonic() - self._since)

    def stop(self) -> None:
        self._banked, self._since = self.seconds, None

    def resume(self) -> None:
        """Go on from the last move or stop. A page that is closed can't say when it left."""
        self._since = time.monotonic()
