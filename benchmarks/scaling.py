"""How a survey scales with deals and with cores, which are timed by the clock: keep them idle."""

import os

from benchmarks.comparing import report, timed
from kabal_widget.solver import survey, wait_until_ready

ROUNDS = 7
SURVEYS = {
    "freecell": {"deals": range(1, 32_001)},
    "klondike": {"deals": range(1, 1001), "turn": 3, "time_limit": 1},
}


def compare_cores(game: str) -> None:
    """The best of some rounds, taken in turn, since other work can only slow a round down."""
    rounds = [
        [survey(game, workers=n, progress=False, **SURVEYS[game]).seconds for n in (1, 2)]
        for _ in range(ROUNDS)
    ]
    one, two = map(min, zip(*rounds, strict=True))
    report(f"{game}: seconds on one core", one, two, "on two")


def compare_sizes() -> None:
    few, many = (
        timed(lambda last=last: survey("freecell", range(1, last + 1), workers=1, progress=False))[
            1
        ]
        for last in (32_000, 320_000)
    )
    report("freecell: CPU seconds for 320000 deals", many, few, "for 32000")


def main() -> None:
    print(f"  load average beforehand: {os.getloadavg()[0]:.1f}")
    for game in SURVEYS:
        wait_until_ready(game)
        compare_cores(game)
    compare_sizes()
