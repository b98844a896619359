"""A site built by `kabal site` with Pyodide from npm, served under a sub-path on 127.0.0.1."""

import contextlib
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from kabal_widget import launcher
from kabal_widget.readers.record import record_text
from kabal_widget.solver.solving import history_of
from tests.browser.lab import press
from tests.browser.servers import free_port, serving
from tests.browser.table import Table

PYODIDE = Path(__file__).parents[2] / "js/node_modules/pyodide"
PATH = "school/7 C"
#: Of the lines that a Python project's .gitignore usually has, those that could hit a site.
IGNORED = "build/ dist/ downloads/ lib/ parts/ share/ var/ wheels/ *.so *.log *.spec *.manifest"
_NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; root clone; }}
}}"""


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


@contextlib.contextmanager
def published_site(root, *arguments):
    """As a teacher publishes it: committed to git, cloned, and served with nginx's stock types."""
    repository = root / "repository"
    launcher.main(["site", str(repository / PATH), "--pyodide", str(PYODIDE), *map(str, arguments)])
    (repository / ".gitignore").write_text("\n".join(IGNORED.split()))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "-C", repository]
    for command in ("init -q", "add .", "commit -qm Publish", "clone -q . ../clone"):
        subprocess.run([*git, *command.split()], check=True)
    port = free_port()
    (root / "nginx.conf").write_text(_NGINX.format(port=port))
    with serving(["nginx", "-p", root, "-c", "nginx.conf", "-e", "stderr"], root, port) as address:
        yield f"{address}/{PATH.replace(' ', '%20')}/"


def paste_game(page, game):
    """Open a board's game on the page, by Import. Back leaves it."""
    press(page, "transfer")
    page.locator(".kabal-paste").fill(record_text(history_of(game)))
    press(page, "import")
    Table(page).expect(game.position)
