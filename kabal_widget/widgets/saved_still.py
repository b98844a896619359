"""Keeps a widget's still up to date in the notebook, so that the saved file shows the last state.

A widget is displayed as two outputs: the live widget, and then its still. A script in the
still shows the one or the other. See js/src/still.ts for a page that is reloaded.
"""

import threading
import time
from collections.abc import Callable
from typing import Any

from kabal_widget.core.still import Still
from kabal_widget.runtime import later, log, publish

#: A still is drawn when its widget has not changed for so long, which keeps it out of a move's way.
_SETTLE_SECONDS = 0.3
# A style rule with :has() could do this too, but made each move in the notebook 10 ms slower.
_ONE_OR_THE_OTHER = """{
const still = document.currentScript.closest(".jp-OutputArea-child");
const live = still?.previousElementSibling;
const choose = () => {
  const isLive = live.querySelector(".kabal:not([data-dead])");
  (isLive ? still : live).style.display = "none";
  (isLive ? live : still).style.display = "";
};
if (live && still.kabalLive !== live) {
  new MutationObserver(choose).observe(still.kabalLive = live, {childList: true, subtree: true});
  choose();
}}"""

_OUT_OF_DATE: set["SavedStill"] = set()


class SavedStill:
    def __init__(self, id: str, draw: Callable[[], Still], lock: "threading.RLock") -> None:
        self._id, self._draw, self._lock = id, draw, lock
        self._sent: Still | None = None
        self._changed_at = 0.0
        self._is_waiting = False

    def display(self, shell: Any) -> None:
        """Add an output. Any earlier output of this still is updated too."""
        if update_stills not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", update_stills)
        self._send(self._draw(), update=False)

    def note_change(self) -> None:
        self._changed_at = time.monotonic()
        _OUT_OF_DATE.add(self)
        if not self._is_waiting:
            self._is_waiting = True
            later(_SETTLE_SECONDS, self._update_if_settled)

    def send_again(self) -> None:
        self._sent = None
        self.note_change()

    def update(self) -> None:
        with self._lock:
            if self not in _OUT_OF_DATE:
                return
            _OUT_OF_DATE.discard(self)
            try:
                still = self._draw()
            except Exception:  # which would otherwise show under whichever cell ran last
                log.exception("A still could not be drawn")
            else:
                if still != self._sent:
                    self._send(still, update=True)

    def _update_if_settled(self) -> None:
        with self._lock:
            left = self._changed_at + _SETTLE_SECONDS - time.monotonic()
            self._is_waiting = left > 0
            if self._is_waiting:
                later(left, self._update_if_settled)
            else:
                self.update()

    def _send(self, still: Still, *, update: bool) -> None:
        self._sent = still
        script = f"<script>{_ONE_OR_THE_OTHER}</script>"
        html = f'<div class="kabal-still tex2jax_ignore">{script}{still.html}</div>'
        metadata = {"kabal_still": self._id}
        publish(still._replace(html=html).bundle(), metadata, display_id=self._id, update=update)


def update_stills(_: object = None) -> None:
    """Called after each cell: a program that runs a notebook listens only while a cell runs."""
    for still in list(_OUT_OF_DATE):
        still.update()
