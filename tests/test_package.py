"""What the package promises as a whole."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_without_numba_everything_works(tmp_path):
    command = [sys.executable, HERE / "installed.py", "--without-numba"]
    subprocess.run(command, cwd=tmp_path, check=True)
