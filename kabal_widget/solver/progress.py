"""A progress bar that appears only when there is something to wait for."""

import time
from typing import Any, Self

from kabal_widget.core.errors import WORDING
from kabal_widget.core.language import Phrase

_QUIET_SECONDS = 1.0


class Progress:
    """Shows `solver.progress.<task>` and a count, from a second after it is made."""

    def __init__(self, task: str, *, shown: bool, total: int | None = None) -> None:
        self._task = task
        self._shown = shown
        self._total = total
        self._due = time.monotonic() + _QUIET_SECONDS
        self._bar: Any = None

    def show(self, count: int = 0) -> None:
        if self._bar is not None:
            self._bar.update(count - self._bar.n)
        elif self._shown and time.monotonic() >= self._due:
            self._bar = self._opened(count)

    def _opened(self, count: int) -> Any:
        from tqdm.auto import tqdm

        text = Phrase(f"solver.progress.{self._task}").say(WORDING.get())
        layout = "{bar}{n_fmt}/{total_fmt} [{elapsed}<{remaining}]"
        if self._total is None:
            layout = "{n_fmt} [{elapsed}]" if count else "[{elapsed}]"
        return tqdm(
            desc=text,
            total=self._total,
            initial=count,
            bar_format="{desc} " + layout,
            unit_scale=self._total is None,
            miniters=0,
            mininterval=0.1 if self._total else 1,
            leave=False,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
