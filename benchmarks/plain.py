"""What the plain search decides in two seconds of CPU time, and the memory that a state takes."""

import statistics
import time
import tracemalloc

from benchmarks.comparing import MAIN_MODES, report
from kabal_widget.core.position import Position
from kabal_widget.runtime import finish
from kabal_widget.solver import plain
from kabal_widget.solver.search import Budget

DEALS = 100
SECONDS = 2


def bytes_a_state(start: Position) -> float:
    budget = Budget(max_states=10_000)
    tracemalloc.start()
    finish(plain.search(start, budget, "verdict"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / budget.states


def main(first_deal: int) -> None:
    for name, mode in MAIN_MODES.items():
        runs = []
        for start in map(mode.dealt, range(first_deal, first_deal + DEALS)):
            budget = Budget(SECONDS, clock=time.process_time)
            runs.append((finish(plain.search(start, budget, "verdict")), budget.elapsed, start))
        decided = sum(outcome.verdict != "unknown" for outcome, *_ in runs)
        report(f"{name}: of {DEALS} deals, decided in {SECONDS} s", decided)
        report(f"{name}: median seconds", statistics.median(run[1] for run in runs))
        report(f"{name}: bytes a state", bytes_a_state(max(runs, key=lambda run: run[1])[2]))
