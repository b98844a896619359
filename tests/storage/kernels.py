"""Other processes that play, as kernels do."""

import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from kabal_widget import play
from kabal_widget.core.registry import MODES
from kabal_widget.storage.daily import FIRST_DAY, daily_solution

_PREAMBLE = "from kabal_widget import play\n"


@contextmanager
def kernel(home, code, wrapper=()):
    """Runs code with `play` imported, and with its input and output as pipes of text."""
    environment = os.environ | {"KABAL_WIDGET_HOME": str(home)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [*wrapper, sys.executable, "-u", "-c", _PREAMBLE + code]
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


class Kill(NamedTuple):
    #: The steps that the process took, those taken in all by then, and those found afterwards.
    made: int
    accepted: int
    found: int
    was_writing: bool
    notices: list[str]


_WIN = daily_solution(MODES["turn1"], FIRST_DAY)


def _steps(app):
    """How far `_win_for_ever` has come. A step is a move, or the new game after a win."""
    won = app.statistics().won
    return won * (_WIN.played + 1) + (-1 if app.game.is_won else len(app.game.moves))


def _win_for_ever(home, pipe):
    os.environ["KABAL_WIDGET_HOME"] = str(home)
    app = play("turn1")
    game, steps = app.game, _steps(app)
    if game.deal != _WIN.deal:
        game.new_game(_WIN.deal)
    while True:
        if game.is_won:
            game.new_game(_WIN.deal)
        else:
            game.move(_WIN.moves[len(game.moves)])
        steps += 1
        pipe.send(steps)


def kill_during_play(home, seconds):
    """Kills a process so long after its first move, and opens its game again."""
    # A server that has imported the package starts a process far sooner than a new Python does.
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    context.set_forkserver_preload(["kabal_widget"])
    reader, writer = context.Pipe(duplex=False)
    process = context.Process(target=_win_for_ever, args=(home, writer), daemon=True)
    process.start()
    writer.close()
    told = [reader.recv()]
    time.sleep(seconds)
    process.kill()
    process.join()
    with reader, suppress(EOFError):
        while True:
            told.append(reader.recv())
    was_writing = (Path(home) / "games.sqlite-journal").exists()
    with mock.patch.dict(os.environ, KABAL_WIDGET_HOME=str(home)):
        app = play("turn1")
    found, notices = _steps(app), list(app._store.notices)
    app.close()
    return Kill(len(told), told[-1], found, was_writing, notices)
