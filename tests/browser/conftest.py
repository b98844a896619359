import contextlib
import re
import shutil

import pytest
from playwright.sync_api import Error, expect

from tests.browser.class_site import write_material
from tests.browser.lab import AXE, PATIENCE_MS, WIDE, open_browser, open_lab, open_page
from tests.browser.others import open_firefox, open_webkit
from tests.browser.site import PATH, PYODIDE, published_site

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


@pytest.fixture(scope="session")
def _site(tmp_path_factory, lacking):
    if not PYODIDE.exists():
        lacking("Pyodide is missing: run `npm ci` in js/")
    if not shutil.which("nginx"):
        lacking("nginx is missing: install it, and put it on the path")
    root = tmp_path_factory.mktemp("site")
    with published_site(root, "--language", "nb", *write_material(root)) as address:
        yield address, root / "clone" / PATH


@pytest.fixture
def address(_site):
    return _site[0]


@pytest.fixture
def site_folder(_site):
    return _site[1]


@pytest.fixture
def site_page(browser, address):
    """Any request that would leave the site is stopped, and fails the test."""
    outside = []
    with open_page(browser, is_far=True, reduced_motion="reduce") as page:
        elsewhere = re.compile(f"^(?!(blob:|data:|{re.escape(address)}))")
        page.context.route(
            elsewhere, lambda route: outside.append(route.request.url) or route.abort()
        )
        yield page
    assert outside == []


@pytest.fixture(params=["WebKitWebDriver", "firefox-esr"])
def other_browser(request, lacking, tmp_path):
    if not shutil.which(request.param):
        lacking(f"{request.param} is missing: install webkit2gtk-driver, xvfb and firefox-esr")
    with (open_firefox if request.param == "firefox-esr" else open_webkit)(tmp_path) as browser:
        yield browser
