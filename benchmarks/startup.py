"""The CPU time of a new process that imports the solver and solves one deal."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.comparing import report
from kabal_widget.core.registry import GAMES

FIRST_SOLVE = """
from kabal_widget.engine import {game}
from kabal_widget.solver import solve
assert solve({game}.deal(1), progress=False).verdict != "unknown"
"""
FAIR_PLAYER = "from kabal_widget.solver import wait_until_ready; wait_until_ready('{game}')"
EVERY_IMPORT = "import kabal_widget.solver.jit, numba; numba.njit(lambda: 0)()"


def seconds_for(source: str, folder: Path) -> float:
    environment = {
        **os.environ,
        "NUMBA_CACHE_DIR": str(folder / "kernels"),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    command = [sys.executable, "-c", f"{source}\nimport time; print(time.process_time())"]
    return float(subprocess.check_output(command, env=environment))


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        seconds_for(EVERY_IMPORT, folder)  # leaves the bytecode that pip would have written
        for game in (name for name, each in GAMES.items() if each.methods.compiled_search):
            source = FIRST_SOLVE.format(game=game)
            report(f"{game}: first solve ever, seconds", seconds_for(source, folder))
            report(f"{game}: first solve in a later process, seconds", seconds_for(source, folder))
        shutil.rmtree(folder / "kernels")
        for game in (name for name, each in GAMES.items() if each.methods.fair_player):
            source = FAIR_PLAYER.format(game=game)
            report(f"{game}: search and fair player compiled", seconds_for(source, folder))
