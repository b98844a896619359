"""Background work, on threads and on an event loop alone."""

import asyncio
import contextvars
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from kabal_widget import runtime
from kabal_widget.runtime import Jobs, later, pausing


@pytest.fixture(params=[True, False], ids=["threads", "event loop"], autouse=True)
def _any_host(request, monkeypatch):
    monkeypatch.setattr(runtime, "has_threads", lambda: request.param)


def run(coroutine):
    """On another thread, since Playwright may have left its event loop running on this one."""
    with ThreadPoolExecutor() as threads:
        return threads.submit(asyncio.run, coroutine).result()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.001)


def endless(log):
    try:
        for _ in count():
            log["steps"] = True
            yield None
    finally:
        log["closed"] = True


def test_endless_work_lets_other_work_in_and_ends_when_it_is_dropped():
    async def main():
        jobs, log, results = Jobs(threading.RLock()), {}, []
        jobs.start(endless(log), results.append)
        jobs.start(pausing(0.01), results.append)
        await until(lambda: results and log)
        jobs.drop()
        await until(lambda: "closed" in log)
        return results

    assert run(main()) == [None]


def test_a_failure_is_reported_and_the_job_can_be_started_again():
    def failing():
        yield None
        raise KeyError("lost")

    async def main():
        failures, results = [], []
        jobs = Jobs(threading.RLock(), failures.append)
        jobs.start(failing(), results.append, "hint")
        await until(lambda: failures)
        await until(lambda: jobs.start(pausing(0), results.append, "hint") or results)
        return failures

    assert [type(failure) for failure in run(main())] == [KeyError]


def test_a_timer_can_be_called_off():
    async def main():
        rung = []
        later(0.2, lambda: rung.append("first"))()
        later(0.3, lambda: rung.append("second"))
        await until(lambda: rung)
        return rung

    assert run(main()) == ["second"]


def test_jobs_on_the_event_loop_take_turns_by_one_callback(monkeypatch):
    callbacks, steps, stops = [], [], []

    def work(name):
        for _ in range(3):
            steps.append(name)
            stops.append(runtime.job_stop())
            yield None

    monkeypatch.setattr(runtime, "has_threads", lambda: False)
    monkeypatch.setattr(runtime, "_SLICE_SECONDS", -1)
    monkeypatch.setattr(
        runtime, "later", lambda _, action: callbacks.append((contextvars.copy_context(), action))
    )
    for name in "ab":
        Jobs(threading.RLock()).start(work(name), lambda _: None)
    while callbacks:
        context, action = callbacks.pop(0)
        context.run(action)
        assert len(callbacks) <= 1 or len(steps) < 2
    assert "".join(steps) == "ababab"
    assert stops == stops[:2] * 3
    assert stops[0] is not stops[1]
