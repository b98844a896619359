"""Starts `kabal`, and opens a table as its page would. `.ci/install` runs it on old versions."""

import json
import sys
import tempfile
from pathlib import Path

import websocket

from tests.browser.servers import free_port, jupyter_arguments, serving, status_of

port = free_port()
launch = "from kabal_widget.launcher import main; main()"
command = [sys.executable, "-c", launch, *jupyter_arguments(port, "secret")]
with tempfile.TemporaryDirectory() as root, serving(command, Path(root), port) as address:
    assert status_of(f"{address}/kabal?token=secret") == 200
    socket = websocket.create_connection(
        f"ws://127.0.0.1:{port}/kabal/socket?token=secret", timeout=120, http_no_proxy=["127.0.0.1"]
    )
    socket.send(json.dumps({"kind": "open", "query": {}, "memory": None, "visit": None}))
    while json.loads(socket.recv())["kind"] != "show":
        pass
    socket.close()
