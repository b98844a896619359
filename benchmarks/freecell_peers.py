"""FreeCell beside fc-solve (Debian's freecell-solver-bin), on one core, in CPU time."""

import subprocess
from statistics import mean

from benchmarks.comparing import report, timed
from kabal_widget.engine import freecell
from kabal_widget.solver import solve, survey, wait_until_ready


def output_of(command: str, given: str = "") -> str:
    return subprocess.run(
        command.split(), input=given, capture_output=True, text=True, check=True
    ).stdout


def compare_surveys(deals: range) -> None:
    table, ours = timed(
        lambda: survey("freecell", deals, time_limit=None, workers=1, progress=False)
    )
    command = f"freecell-solver-range-parallel-solve {deals[0]} {deals[-1]} {2**30} -l lg"
    _, theirs = timed(lambda: output_of(command))
    report(f"survey of {deals[0]}–{deals[-1]}, seconds", ours, theirs, "fc-solve -l lg")
    print(f"    {table.counts}")


def peer_length(deal: int) -> int:
    """Like ours, it counts a run as one move, and all 52 moves up. 0 if it gives up."""
    board = "".join(f"{' '.join(column)}\n" for column in freecell.deal(deal).columns)
    return output_of("fc-solve -l ve -m", board).count("Move ")


def compare_solutions(deals: range) -> None:
    ours, our_time = timed(lambda: [len(solve(freecell.deal(deal)).moves) for deal in deals])
    theirs, their_time = timed(lambda: list(map(peer_length, deals)))
    both = [pair for pair in zip(ours, theirs, strict=True) if all(pair)]
    what = f"solutions of {deals[0]}–{deals[-1]} ({len(both)} won by both), mean moves"
    report(what, *map(mean, zip(*both, strict=True)), "fc-solve -l ve")
    report("  seconds a deal", our_time / len(deals), their_time / len(deals), "fc-solve -l ve")


def main(first_deal: int = 1) -> None:
    wait_until_ready("freecell")
    compare_surveys(range(first_deal, first_deal + 32_000))
    compare_solutions(range(first_deal, first_deal + 100))
