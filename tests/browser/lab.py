"""A notebook open in real JupyterLab and real Chromium. Scripts use it too:

with open_lab() as lab:
    lab.run("game = FreeCell(1); game")
    lab.table.drag("6S", "c1")
    assert lab.value("len(game.moves)") == 1
"""

import ast
import contextlib
import secrets
import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.servers import free_port, jupyter_arguments, serving, write_notebook
from tests.browser.table import Table

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
PATIENCE_MS = 60_000
WIDE = {"width": 1280, "height": 1000}
_PANEL = "window.jupyterapp.shell.currentWidget"
_KERNEL = f"{_PANEL}.sessionContext.session.kernel"
_WAIT = """
def wait():
    import pathlib, time
    flag = pathlib.Path("busy")
    flag.touch()
    while flag.exists(): time.sleep(0.02)"""
_FAR = """{
  const late = act => new Promise(resolve => setTimeout(() => resolve(act()), 150));
  const far = Kind => class extends Kind {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", event => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        late(() => this.dispatchEvent(new MessageEvent("message", {data: event.data})));
      });
    }
    send(data) { late(() => super.send(data)) }
    postMessage(...given) { late(() => super.postMessage(...given)) }
  };
  window.WebSocket = far(WebSocket);
  if (location.pathname.endsWith("/play.html")) window.Worker = far(Worker);
  const plainFetch = fetch;
  const isPost = given => (given[1] ?? given[0]).method === "POST";
  window.fetch = (...all) => isPost(all) ? late(() => plainFetch(...all)) : plainFetch(...all);
}"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chromium-headless-shell")
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def open_browser(path=None):
    """By default the system's Chromium, or else Playwright's own."""
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path or find_chromium(), args=quiet)
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def open_page(browser, is_far=False, **options):
    """With `is_far`, each message to and from Python takes 150 ms more, whatever carries it."""
    with contextlib.closing(browser.new_context(viewport=WIDE, **options)) as context:
        context.set_default_timeout(PATIENCE_MS)
        if is_far:
            context.add_init_script(_FAR)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())  # "Leave the page?" on reload
        yield page


@contextlib.contextmanager
def open_lab(browser=None, app="jupyterlab", **page_options):
    """`app` is "jupyterlab" or "notebook"."""
    with contextlib.ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        write_notebook(root / "work/test.ipynb", [""])
        port, token = free_port(), secrets.token_hex(16)
        command = [sys.executable, "-m", app, "--allow-root", *jupyter_arguments(port, token)]
        address = stack.enter_context(serving(command, root, port))
        browser = browser or stack.enter_context(open_browser())
        page = stack.enter_context(open_page(browser, **page_options))
        route = "notebooks" if app == "notebook" else "lab/tree"
        page.goto(f"{address}/{route}/test.ipynb?token={token}")
        lab = Lab(page, root / "work")
        lab.wait_for_kernel()
        if app == "jupyterlab":
            lab.command("application:toggle-left-area")
        yield lab


def press(within, action):
    """Click the button with this `data-action` that is in sight, or in the menu that is."""
    button = within.locator(f"[data-action='{action}']:visible")
    bar = within.locator(f".kabal-board-bar:has(.kabal-menu [data-action='{action}']):visible")
    button.or_(bar).first.wait_for()
    if not button.count():
        bar.last.locator("[data-action=menu]").click()
    button.last.click()


class Lab:
    def __init__(self, page, folder):
        self.page = page
        #: The kernel's working folder.
        self.folder = folder
        self.table = Table(page)
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
              const panel = window.jupyterapp?.shell.currentWidget;
              const kernel = panel?.sessionContext?.session?.kernel;
              return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }""",
            polling=100,
        )

    def restart_kernel(self):
        self.page.evaluate(f"() => {_PANEL}.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def command(self, name, wait=True, **arguments):
        self.page.evaluate(
            """async ([name, args, wait]) => {
              const done = window.jupyterapp.commands.execute(name, args);
              if (wait) await done;
            }""",
            [name, arguments, wait],
        )

    def cells(self):
        return self.page.evaluate(f"() => {_PANEL}.model.toJSON().cells")

    def run(self, *sources, wait_for=".kabal"):
        """Make these the notebook's cells, with the package's names imported, and run them."""
        self.execute("from kabal_widget import *")
        self.page.evaluate(
            f"""sources => {{
              const notebook = {_PANEL}.model.sharedModel;
              const old = notebook.cells.length;
              notebook.insertCells(0, sources.map(source => ({{cell_type: "code", source}})));
              notebook.deleteCellRange(sources.length, sources.length + old);
            }}""",
            list(sources),
        )
        self.run_all()
        if wait_for:
            self.page.locator(wait_for).first.scroll_into_view_if_needed()

    def append(self, *sources):
        self.page.evaluate(
            f"""sources => {{
              const notebook = {_PANEL}.model.sharedModel;
              const cells = sources.map(source => ({{cell_type: "code", source}}));
              notebook.insertCells(notebook.cells.length, cells);
            }}""",
            list(sources),
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        for cell in self.cells():
            for output in cell.get("outputs", []):
                if output["output_type"] == "error":
                    raise RuntimeError("\n".join(output["traceback"]))

    def execute(self, code, expression="None", wait=True):
        """Run code in the kernel, outside any cell, so that the focus stays where it is."""
        reply = self.page.evaluate(
            f"""async ([code, x, wait]) => {{
              const request = {{code, user_expressions: {{x}}, store_history: false}};
              const future = {_KERNEL}.requestExecute(request);
              return wait ? (await future.done).content : null;
            }}""",
            [code, f"repr({expression})", wait],
        )
        if not wait:
            return None
        reply = reply["user_expressions"]["x"] if reply["status"] == "ok" else reply
        if reply["status"] != "ok":
            raise RuntimeError("\n".join(reply.get("traceback", [reply["status"]])))
        return ast.literal_eval(reply["data"]["text/plain"])

    @contextlib.contextmanager
    def busy_kernel(self, code="wait()"):
        """Run code that calls `wait()`, which keeps the kernel busy until the block ends."""
        flag = self.folder / "busy"
        self.execute(f"{_WAIT}\n{code}", wait=False)
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not flag.exists():
            assert time.monotonic() < deadline, "the kernel never came to wait()"
            self.page.wait_for_timeout(20)
        try:
            yield
        finally:
            flag.unlink()

    @contextlib.contextmanager
    def slow_connection(self, milliseconds):
        """Delay every message to and from the kernel, until the block ends."""
        self.page.evaluate(
            f"""delay => {{
              const socket = {_KERNEL}._ws;
              const {{send, onmessage}} = socket;
              const late = act => value => setTimeout(() => act.call(socket, value), delay);
              Object.assign(socket, {{send: late(send), onmessage: late(onmessage)}});
              window.speedUp = () => Object.assign(socket, {{send, onmessage}});
            }}""",
            milliseconds,
        )
        try:
            yield
        finally:
            self.page.evaluate("void speedUp()")
            self.page.wait_for_timeout(milliseconds)

    def value(self, expression):
        """The value of an expression whose repr is a literal."""
        return ast.literal_eval(self.execute("", expression))

    def expect(self, expression, expected=True):
        """Wait for an expression to have a value, since clicks and cells may pass each other."""
        deadline = time.monotonic() + PATIENCE_MS / 2000
        while (found := self.value(expression)) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        assert found == expected, f"{expression} is {found!r}, not {expected!r}"

    def press(self, action):
        press(self.page, action)

    def set_dark(self, is_dark):
        theme = "JupyterLab Dark" if is_dark else "JupyterLab Light"
        if self.page.locator("body").get_attribute("data-jp-theme-name") != theme:
            self.command("apputils:change-theme", theme=theme)
            self.page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
            self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def set_width(self, pixels):
        """Make the widgets this wide; None for all the room that there is."""
        limit = "" if pixels is None else f"{pixels}px"
        script = "limit => document.body.style.setProperty('--kabal-max-width', limit)"
        self.page.evaluate(script, limit)

    def screenshot(self, path, selector=".kabal"):
        self.table.settle()
        self.page.locator(selector).first.screenshot(path=path)

    def violations(self):
        """What axe-core finds wrong in the widgets. It comes with `npm ci` in js/."""
        self.table.settle()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("async () => (await axe.run('.kabal')).violations")
        return [(each["id"], node["html"][:200]) for each in found for node in each["nodes"]]
