"""A site built by `kabal site` with Pyodide from npm, served under a sub-path on 127.0.0.1."""

import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from kabal_widget import launcher

PYODIDE = Path(__file__).parents[2] / "js/node_modules/pyodide"
PATH = "school/7 C"


class Handler(SimpleHTTPRequestHandler):
    def copyfile(self, source, target):
        with contextlib.suppress(ConnectionError):  # the page has moved on
            super().copyfile(source, target)
        self.server.sent += source.tell()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving_site(root, *arguments):
    """Gives the site's address, and the server, whose `sent` counts the bytes."""
    launcher.main(["site", str(root / PATH), "--pyodide", str(PYODIDE), *map(str, arguments)])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        server.sent = 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{PATH.replace(' ', '%20')}/", server
        server.shutdown()
