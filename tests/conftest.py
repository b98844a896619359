import os
import random
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from kabal_widget import set_language
from kabal_widget.classroom.memory import MEMORY

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("quick")

# A shell starts its background jobs with Interrupt ignored, and some tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)

pytest.register_assert_rewrite("tests.browser.lab", "tests.browser.table", "tests.conformance")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def _private_surroundings(monkeypatch, tmp_path):
    monkeypatch.delenv("KABAL_WIDGET_LANGUAGE", raising=False)
    monkeypatch.setenv("KABAL_WIDGET_HOME", str(tmp_path / "kabal-home"))
    yield
    set_language(None)
    MEMORY.__init__()


@pytest.fixture(autouse=True)
def _repeatable_deals(monkeypatch):
    generator = random.Random(1)
    monkeypatch.setattr(random, "SystemRandom", lambda: generator)


@pytest.fixture
def shared(lacking):
    """The folder of outside reference data, which a checkout may lack."""
    if not SHARED.is_dir():
        lacking("there is no folder of reference data (../shared) beside the checkout")
    return SHARED


@pytest.fixture(scope="session")
def lacking():
    """Call with what to install: skips the test, or fails it in CI, which must have everything."""

    def stop(advice):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)

    return stop


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all the tests that share a JupyterLab."""
    for item in items:
        if "_session_lab" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("browser"))
