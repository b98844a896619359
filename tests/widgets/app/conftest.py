from types import SimpleNamespace

import ipywidgets
import pytest

from kabal_widget.widgets.live import clock


@pytest.fixture(autouse=True)
def _close_widgets():
    yield
    ipywidgets.Widget.close_all()


@pytest.fixture
def wait(monkeypatch):
    """Call to let so many seconds pass for the boards' clocks, which otherwise stand still."""
    passed = []
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: sum(passed)))
    return passed.append
