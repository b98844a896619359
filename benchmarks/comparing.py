"""What the benchmarks share: a clock, a timed search, and a line of the report."""

import os
import time
from collections.abc import Callable
from typing import TypeVar

from kabal_widget import solve
from kabal_widget.core.position import Position
from kabal_widget.core.registry import MODES
from kabal_widget.solver import Result

MAIN_MODES = {name: mode for name, mode in MODES.items() if not mode.game.group}
_Value = TypeVar("_Value")


def cpu_seconds() -> float:
    """Of this process and of the children that have ended, so a busy machine counts for little."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def timed(work: Callable[[], _Value]) -> tuple[_Value, float]:
    began = cpu_seconds()
    return work(), cpu_seconds() - began


def first_win(position: Position, seconds: float) -> tuple[Result, float]:
    """With the CPU time, which includes playing the win through on the engine."""
    return timed(lambda: solve(position, time_limit=seconds, shorten=False, progress=False))


def report(what: str, ours: float, other: float | None = None, name: str = "") -> None:
    comparison = "" if other is None else f"   {name} {other:.4g}"
    comparison += f", ratio {ours / other:.2f}" if other else ""
    print(f"  {what:<56}{ours:>8.4g}{comparison}", flush=True)
