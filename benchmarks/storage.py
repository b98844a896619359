"""Measures what is promised of saving: kills lose nothing, moves and statistics stay quick."""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from kabal_widget import Klondike, play
from kabal_widget.storage.store import Store
from tests.storage.kernels import kill_during_play
from tests.storage.samples import fill


def kills(home, count):
    generator = random.Random(1)
    rounds = [kill_during_play(home, generator.uniform(0, 0.1)) for _ in range(count)]
    lost = sum(max(0, each.accepted - each.found) for each in rounds)
    moves, in_writes = sum(each.made for each in rounds), sum(each.was_writing for each in rounds)
    notices = sum(bool(each.notices) for each in rounds)
    print(f"{count} kills, {in_writes} of them in a write, during {moves:,} moves: ", end="")
    print(f"{lost} moves lost, {notices} damaged or unusable files")


def timed(work):
    """Milliseconds on the clock, and of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    work()
    return 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - cpu)


def report(name, times):
    clock, cpu = zip(*times, strict=True)
    slow = statistics.quantiles(clock, n=20, method="inclusive")[-1]
    print(f"{name}: median {statistics.median(clock):.1f} ms", end=" ")
    print(f"({statistics.median(cpu):.1f} ms of CPU), 95th percentile {slow:.1f} ms")


def move_times(home):
    fill(Store(home / "games.sqlite"), "turn1", 10_000)
    boards = {"unsaved": Klondike(1), "saved": play("turn1").game}
    times = {name: [] for name in boards}
    for move in range(1500):
        for name, board in boards.items():
            if move % 150 == 0:
                board.new_game(1)
            times[name].append(timed(board.draw))
    for name, each in times.items():
        report(f"a move, {name}", each)


def opening_times():
    def open_statistics():
        app._receive(None, {"intent": "page", "name": "statistics"}, [])

    app = play("turn1")
    for name, work in {"play()": play, "Statistics": open_statistics}.items():
        report(f"opening {name} at 10,000 games", [timed(work) for _ in range(21)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--folder", help="where to keep the files, such as on a network drive")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        os.environ["KABAL_WIDGET_HOME"] = folder
        move_times(Path(folder))
        opening_times()
        kills(Path(folder) / "killed", options.kills)


if __name__ == "__main__":
    main()
