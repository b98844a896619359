import contextlib
import shutil

import pytest
from playwright.sync_api import Error, expect

from tests.browser.lab import AXE, PATIENCE_MS, WIDE, open_browser, open_lab

expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="session")
def browser(lacking):
    with contextlib.ExitStack() as stack:
        try:
            # The same engine without the browser's own windows, which cost a quarter of the time.
            browser = stack.enter_context(open_browser(shutil.which("chromium-headless-shell")))
        except Error:
            lacking("no browser: install Chromium, or run `playwright install chromium`")
        yield browser


@pytest.fixture(scope="session")
def _session_lab(browser):
    with open_lab(browser, has_touch=True, locale="en-GB") as lab:
        yield lab


@pytest.fixture
def lab(_session_lab, tmp_path):
    """One JupyterLab and one kernel serve all the tests, so that they are quick."""
    lab = _session_lab
    lab.errors.clear()
    lab.page.emulate_media(reduced_motion="reduce")
    lab.execute(f"import os; os.environ['KABAL_WIDGET_HOME'] = {str(tmp_path / 'home')!r}")
    yield lab
    lab.page.mouse.up()
    lab.page.evaluate("document.querySelectorAll('.kabal dialog').forEach(each => each.close())")
    lab.execute(
        "import ipywidgets; ipywidgets.Widget.close_all()\n"
        "from kabal_widget.classroom.memory import MEMORY; MEMORY.__init__()"
    )
    lab.set_width(None)
    lab.page.set_viewport_size(WIDE)
    lab.set_dark(False)
    assert [error for error in lab.errors if "blob:" in (error.stack or "")] == []


@pytest.fixture(params=[150], ids=["far"])
def slow_connection(lab, request):
    """Adds 150 ms to every message, each way. The other tests have a quick connection."""
    with lab.slow_connection(request.param) if request.param else contextlib.nullcontext():
        yield


@pytest.fixture
def accessible(lab, lacking):
    """Call to check what is on the screen with axe-core, in the theme that is on."""
    if not AXE.exists():
        lacking("axe-core is missing: run `npm ci` in js/")

    def check():
        assert lab.violations() == []

    return check
