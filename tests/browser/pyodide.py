"""Runs Python code in a built site's Pyodide, and gives its last expression as text."""

import json
import subprocess
from pathlib import Path

from tests.browser import answers

_WORKER = """
import { loadPyodide } from %s;
loadPyodide({}).then((python) => python.runPython(%s)).catch(String).then(postMessage);"""


def under_node(folder, source):
    """`folder` is the site's kabal/. Gives what was logged too."""
    command = ["node", Path(__file__).with_suffix(".mjs"), folder]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


def starting_in_a_worker(address, source):
    """JavaScript for a page of the site. It sets `window.result`, by the notebooks' Python."""
    code = _WORKER % (json.dumps(f"{address}kabal/python.js"), json.dumps(source))
    blob = f"URL.createObjectURL(new Blob([{json.dumps(code)}], {{type: 'text/javascript'}}))"
    worker = f"window.worker = new Worker({blob}, {{type: 'module'}})"
    return f"void (({worker}).onmessage = (event) => window.result = event.data)"


def asking(questions):
    """The source that gives the questions' answers, as `answers.answer_all` does."""
    return f"{Path(answers.__file__).read_text('utf-8')}\nanswer_all({json.dumps(questions)!r})"
