"""Debian's WebKit and Firefox, which Playwright can't drive. Each has `go`, `run` and `click`."""

import contextlib
import json
import os
import time
import urllib.request
from itertools import count

import websocket

from tests.browser.lab import PATIENCE_MS
from tests.browser.servers import free_port, serving


def _click_at(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}


class Browser:
    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            with contextlib.suppress(OSError, KeyError):  # between two pages
                if value := self.run(expression):
                    return value
            time.sleep(0.1)
        raise AssertionError(f"never {expression}, in: {self.run('document.body.innerText')}")

    def wait_for_text(self, text):
        self.wait_for(f"document.body.innerText.replace(/\\s+/g, ' ').includes({text!r})")

    def tap(self, selector):
        box = f"document.querySelector({selector!r})?.getBoundingClientRect()"
        box = json.loads(self.wait_for(f"{box}?.width && JSON.stringify({box})"))
        self.click(box["x"] + box["width"] / 2, box["y"] + 10)


class WebKit(Browser):
    """By WebDriver."""

    def __init__(self, address):
        self._address = f"{address}/session"
        self._address += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, method="POST", **data):
        request = urllib.request.Request(
            self._address + path, json.dumps(data).encode(), method=method
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE_MS / 1000) as response:
            return json.load(response)["value"]

    def go(self, address):
        self.call("/url", url=address)

    def run(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self.call("/actions", **_click_at(x, y))


class Firefox(Browser):
    """By WebDriver BiDi, which Firefox speaks with no driver."""

    def __init__(self, socket):
        self._socket, self._numbers = socket, count()
        self.call("session.new", capabilities={})
        self._page = {"context": self.call("browsingContext.create", type="tab")["context"]}

    def call(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            pass
        return answer["result"]

    def go(self, address):
        self.call("browsingContext.navigate", url=address, wait="complete", **self._page)

    def run(self, expression):
        given = {"expression": expression, "target": self._page, "awaitPromise": True}
        return self.call("script.evaluate", **given)["result"].get("value")

    def click(self, x, y):
        self.call("input.performActions", **self._page, **_click_at(x, y))


@contextlib.contextmanager
def open_webkit(root):
    port = free_port()
    settings = [f"HOME={root}"]
    if os.geteuid() == 0:  # WebKit's own sandbox can't start inside a container
        settings.append("WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS=1")
    command = ["env", *settings, "xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"]
    with serving(command, root, port) as address:
        browser = WebKit(address)
        try:
            yield browser
        finally:
            browser.call("", method="DELETE")


@contextlib.contextmanager
def open_firefox(root):
    port = free_port()
    command = ["env", f"HOME={root}", "firefox-esr", "--headless", "--profile", root]
    with serving([*command, f"--remote-debugging-port={port}"], root, port):
        socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}/session",
            timeout=PATIENCE_MS / 1000,
            suppress_origin=True,
            http_no_proxy=["127.0.0.1"],
        )
        with contextlib.closing(socket):
            yield Firefox(socket)
