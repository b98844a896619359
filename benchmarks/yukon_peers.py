"""Yukon beside KPat (Debian's kpat), on one core, in CPU time."""

import os
import subprocess
from collections import Counter
from tempfile import TemporaryDirectory

from benchmarks.comparing import first_win, report, timed
from kabal_widget.core.deals import microsoft_shuffle
from kabal_widget.engine import from_dict, yukon
from kabal_widget.solver import wait_until_ready

DEALS, KPAT_DEALS = 1000, 100
LIMIT, KPAT_LIMIT = 1, 3


def kpat_deal(number):
    """KPat has Microsoft's shuffle, and deals it a row at a time."""
    sample, cards = yukon.deal(1), iter(microsoft_shuffle(number))
    columns = [[] for _ in sample.columns]
    for row in range(len(sample.columns[-1])):
        for column, full in zip(columns, sample.columns, strict=True):
            column += [next(cards)] if row < len(full) else []
    return from_dict(sample.to_dict() | {"columns": columns})


def kpat_verdict(program, number):
    command = f"prlimit --cpu={KPAT_LIMIT} --core=0 {program} --solve 10 --start {number}"
    with TemporaryDirectory() as home:
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": home}
        said = subprocess.run(
            command.split(), env=environment, capture_output=True, text=True
        ).stdout
    return "winnable" if " won " in said else "unwinnable" if " lost " in said else "unknown"


def ours_on(positions):
    runs = [first_win(position, LIMIT) for position in positions]
    return [result.verdict for result, _ in runs], sum(seconds for _, seconds in runs)


def main(first_deal, kpat=None):
    wait_until_ready("yukon")
    verdicts, seconds = ours_on(map(yukon.deal, range(first_deal, first_deal + DEALS)))
    report(f"of {DEALS} deals, decided in {LIMIT} s", DEALS - verdicts.count("unknown"))
    report("  seconds in all", seconds)
    print(f"    {dict(Counter(verdicts))}")
    if kpat:
        numbers = range(first_deal, first_deal + KPAT_DEALS)
        ours, our_time = ours_on(map(kpat_deal, numbers))
        theirs, their_time = timed(lambda: [kpat_verdict(kpat, number) for number in numbers])
        decided = (KPAT_DEALS - each.count("unknown") for each in (ours, theirs))
        report(f"of KPat's {KPAT_DEALS}, decided in {LIMIT} s", *decided, f"KPat in {KPAT_LIMIT} s")
        report("  seconds in all", our_time, their_time, "KPat")
        pairs = zip(ours, theirs, strict=True)
        report("  contradictions", sum({*pair} == {"winnable", "unwinnable"} for pair in pairs))
