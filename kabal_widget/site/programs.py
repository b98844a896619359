"""Runs the other programs that a build needs."""

import subprocess
import sys
from pathlib import Path

from kabal_widget.core.errors import WordedError
from kabal_widget.core.language import Phrase

_LINES_TOLD = 12


def run_module(module: str, *arguments: str | Path, cwd: Path) -> None:
    """Quietly, unless it fails."""
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join((done.stdout + done.stderr).splitlines()[-_LINES_TOLD:])
        raise WordedError(Phrase("site.errors.program", program=module, said=said))
