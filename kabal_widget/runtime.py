"""What differs from host to host: slow work, timers and a notebook's outputs.

Work runs on threads, on marimo's threads, or on the event loop if there are no threads.
"""

import contextvars
import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias, TypeVar

_Result = TypeVar("_Result")
#: Work that stops every few milliseconds to let others in. It may yield seconds to pause for.
Work: TypeAlias = Generator[float | None, None, _Result]

#: How long work may keep the event loop to itself.
_SLICE_SECONDS = 0.02
#: The slices that wait for the event loop, from the one that is under way or next.
_TURNS: deque[Callable[[], None]] = deque()
_STOP: contextvars.ContextVar[threading.Event | None] = contextvars.ContextVar("stop", default=None)
_THREAD_NAME = "kabal_widget"
#: On Colab, where no widget can be made on a thread: the results that wait for the page to ask.
_RESULTS: deque[Callable[[], None]] = deque()
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
IS_BROWSER = sys.platform == "emscripten"
log = logging.getLogger("kabal_widget")


def has_threads() -> bool:
    return not IS_BROWSER


def is_colab() -> bool:
    """Colab drops whatever a thread sends to the page."""
    return "google.colab" in sys.modules


def notebook_shell() -> Any:
    """IPython's shell if this is a notebook's kernel, and else None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def is_unattended() -> bool:
    """Whether a program such as nbconvert runs the notebook. Such a program takes no input."""
    request = getattr(notebook_shell(), "parent_header", None) or {}
    return request.get("content", {}).get("allow_stdin") is False


def publish(
    bundle: Mapping[str, Any],
    metadata: Mapping[str, Any] | None = None,
    *,
    display_id: str | None = None,
    update: bool = False,
) -> None:
    """Add an output to the running cell, or `update` the outputs that have this `display_id`."""
    transient = {"display_id": display_id} if display_id else {}
    notebook_shell().display_pub.publish(bundle, metadata or {}, transient=transient, update=update)


def cpu_time() -> float:
    """Of this thread. A browser has only the clock."""
    return time.thread_time() if has_threads() else time.monotonic()


def finish(work: Work[_Result]) -> _Result:
    """Do the work here and now."""
    try:
        while True:
            if pause := next(work):
                time.sleep(pause)
    except StopIteration as end:
        result: _Result = end.value
        return result


def pausing(seconds: float) -> Work[None]:
    yield seconds


def later(seconds: float, action: Callable[[], object]) -> Callable[[], None]:
    """Gives a function that calls the action off."""
    if not has_threads():
        import asyncio  # which brings ssl with it, and slows every other host's import

        return asyncio.get_event_loop().call_later(seconds, action).cancel
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer.cancel


def on_the_loop(work: Work[None]) -> None:
    """Do the work a slice at a time, in a host that has no threads."""
    later(0, partial(_on_loop, work, threading.Event()))


def job_stop() -> threading.Event | None:
    """Within a job, the event that is set when it is dropped. None in a user's own call."""
    return _STOP.get()


def has_jobs() -> bool:
    """Whether a thread is at work, or has left a result to hand over."""
    return any(each.name == _THREAD_NAME for each in threading.enumerate()) or bool(_RESULTS)


def hand_over_results() -> None:
    while _RESULTS:
        _RESULTS.popleft()()


class Jobs:
    """Work in the background, whose results are taken up under a lock."""

    def __init__(
        self, lock: "threading.RLock", on_failure: Callable[[Exception], None] = log.exception
    ) -> None:
        self._lock, self._on_failure = lock, on_failure
        # marimo lets only a cell make widgets, and knows the cell by its context.
        self._context = contextvars.copy_context()
        self._stop, self._names = threading.Event(), set[str | None]()

    def start(
        self, work: Work[_Result], then: Callable[[_Result], None], name: str | None = None
    ) -> None:
        """While a job with this `name` is under way, asking for it again does nothing."""
        if name is not None and name in self._names:
            return
        self._names.add(name)
        job = self._job(work, then, self._stop, partial(self._names.discard, name))
        context = self._context.copy()
        context.run(_STOP.set, self._stop)
        if has_threads():
            # Of other threads, marimo hears only its own kind.
            kind = getattr(sys.modules.get("marimo"), "Thread", threading.Thread)
            run = partial(context.run, _on_thread, job, self._stop)
            self._context.copy().run(kind, target=run, name=_THREAD_NAME, daemon=True).start()
        else:
            context.run(later, 0, partial(_on_loop, job, self._stop))

    def drop(self) -> None:
        """Stop all that is under way, and forget what comes of it."""
        self._stop.set()
        self._stop, self._names = threading.Event(), set()

    def _job(
        self,
        work: Work[_Result],
        then: Callable[[_Result], None],
        stop: threading.Event,
        on_end: Callable[[], None],
    ) -> Work[None]:
        def take_up(result: _Result) -> None:
            with self._reporting_failure(stop), self._lock:
                if not stop.is_set():
                    then(result)

        try:
            with self._reporting_failure(stop):
                result = yield from work
                _STOP.set(None)  # what follows may make widgets, which keep the context
                if is_colab():
                    _RESULTS.append(partial(take_up, result))
                else:
                    take_up(result)
        finally:
            on_end()

    @contextmanager
    def _reporting_failure(self, stop: threading.Event) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not stop.is_set():
                self._on_failure(error)


def _on_thread(job: Work[None], stop: threading.Event) -> None:
    for pause in job:
        if stop.wait(pause or 0):
            job.close()


def _on_loop(job: Work[None], stop: threading.Event) -> None:
    end = time.monotonic() + _SLICE_SECONDS
    if stop.is_set():
        job.close()
    for pause in job:
        if pause or time.monotonic() > end:
            rest = partial(_on_loop, job, stop)
            if pause:
                later(pause, rest)
            else:
                _in_turn(rest)
            return


def _in_turn(action: Callable[[], None]) -> None:
    """All jobs share one callback. With one each, Pyodide queues ever more messages to itself,
    and a click waits for seconds behind those."""
    _TURNS.append(partial(contextvars.copy_context().run, action))
    if len(_TURNS) == 1:
        later(0, _take_turn)


def _take_turn() -> None:
    try:
        _TURNS[0]()
    finally:
        _TURNS.popleft()
        if _TURNS:
            later(0, _take_turn)
