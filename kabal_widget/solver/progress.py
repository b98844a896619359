"""A progress bar that appears only when there is something to wait for."""

import secrets
import time
from importlib import import_module
from typing import Any, Self

from kabal_widget.core.errors import WORDING
from kabal_widget.core.language import Phrase
from kabal_widget.runtime import WIDGET_VIEW, has_threads, notebook_shell, publish

_QUIET_SECONDS = 1.0


class Progress:
    """Shows `solver.progress.<task>` and a count, from a second after it is made."""

    def __init__(self, task: str, *, shown: bool, total: int | None = None) -> None:
        self._task = task
        self._shown = shown
        self._total = total
        self._due = time.monotonic() + _QUIET_SECONDS
        self._bar: Any = None
        #: Of the bar's output, in a notebook.
        self._display_id: str | None = None

    def show(self, count: int = 0) -> None:
        if self._bar is not None:
            self._bar.update(count - self._bar.n)
        elif self._shown and time.monotonic() >= self._due:
            self._bar = self._opened(count)

    def _opened(self, count: int) -> Any:
        layout = "{bar}{n_fmt}/{total_fmt} [{elapsed}<{remaining}]"
        if self._total is None:
            layout = "{n_fmt} [{elapsed}]" if count else "[{elapsed}]"
        options: dict[str, Any] = {
            "desc": Phrase(f"solver.progress.{self._task}").say(WORDING.get()),
            "total": self._total,
            "initial": count,
            "bar_format": "{desc} " + layout,
            "unit_scale": self._total is None,
            "miniters": 0,
            "mininterval": 0.1 if self._total else 1,
            "leave": False,
        }
        if not has_threads():  # or tqdm warns that it can't start one
            import_module("tqdm").tqdm.monitor_interval = 0
        if notebook_shell():
            return self._in_notebook(options)
        from tqdm.auto import tqdm

        return tqdm(**options)

    def _in_notebook(self, options: dict[str, Any]) -> Any:
        """In an output that can be emptied, since a closed widget would stay in the saved file."""
        from tqdm.notebook import tqdm

        bar: Any = tqdm(display=False, **options)
        self._display_id = secrets.token_hex(16)
        view = {"version_major": 2, "version_minor": 0, "model_id": bar.container.model_id}
        publish({WIDGET_VIEW: view, "text/plain": ""}, display_id=self._display_id)
        return bar

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()
        if self._display_id:
            publish({"text/html": "", "text/plain": ""}, display_id=self._display_id, update=True)
