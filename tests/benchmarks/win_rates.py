"""Makes the data of the Win rates page, and prints its table for docs/play.md.

Each set of rules is surveyed with a short limit, and what is unknown then with the full one.
The file is written after each pass, so that --resume can go on from there.
"""

import argparse
import json
import time
from dataclasses import asdict, replace
from pathlib import Path

from kabal_widget import survey
from kabal_widget.storage.modes import MODES
from kabal_widget.storage.win_rates import DATA, PUBLISHED, VARIANTS, WinRate, win_rates
from kabal_widget.storage.wording import share_text

FIRST_LIMIT = 0.05


def surveyed(name, rate, time_limit, workers):
    """The rate after another try at its unknown deals."""
    mode, redeal = VARIANTS[name]
    sample = MODES[mode].dealt(1, redeal)
    table = survey(
        sample.game, rate.unknown, time_limit=time_limit, workers=workers, **sample.options
    )
    if table.interrupted:
        raise SystemExit("Interrupted. --resume goes on from the last pass.")
    lost, unknown = (
        [deal for deal, verdict in table.verdicts.items() if verdict == wanted]
        for wanted in ("unwinnable", "unknown")
    )
    lost = sorted(rate.unwinnable + lost)
    return replace(rate, time_limit=time_limit, unwinnable=lost, unknown=unknown)


def write(rates):
    lines = ",\n".join(f'  "{name}": {json.dumps(asdict(rate))}' for name, rate in rates.items())
    Path(DATA).write_text(f'{{"version": 1, "variants": {{\n{lines}\n}}}}\n')


def table(rates):
    yield "| rules | winnable | unwinnable | unknown | can be won | 95% interval | published |"
    yield "| --- | ---: | ---: | ---: | ---: | --- | ---: |"
    for name, rate in rates.items():
        mode, redeal = VARIANTS[name]
        title = MODES[mode].dealt(1, redeal).title.say("en")
        counts = [
            f"{count:,}" for count in (rate.winnable, *map(len, (rate.unwinnable, rate.unknown)))
        ]
        interval = " to ".join(share_text(share, "en") for share in rate.interval)
        published = f"{PUBLISHED[name].share * 100:g}%" if name in PUBLISHED else "none found"
        cells = [title, *counts, share_text(rate.winnable / rate.deals, "en"), interval, published]
        yield f"| {' | '.join(cells)} |"


def hint_figure(text):
    name, _, figure = text.partition("=")
    wins, games = map(int, figure.split("/"))
    if name not in VARIANTS or not 0 <= wins <= games or not games:
        raise ValueError(text)
    return name, [wins, games]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--time-limit", type=float, default=20.0, help="seconds for one deal")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--resume", action="store_true", help="keep the passes that are done")
    parser.add_argument(
        "--hints",
        nargs="+",
        type=hint_figure,
        default=[],
        metavar="RULES=WINS/GAMES",
        help=f"what the fair hints win; RULES is one of {', '.join(VARIANTS)}",
    )
    options = parser.parse_args()

    rates = dict(win_rates()) if DATA.is_file() else {}
    for name in VARIANTS:
        old = rates.get(name)
        hints = dict(options.hints).get(name, old and old.hints)
        if options.resume and old and old.deals == options.deals:
            rates[name] = replace(old, hints=hints)
        else:
            rates[name] = WinRate(options.deals, 0, [], [*range(1, options.deals + 1)], hints)
    for limit in (min(FIRST_LIMIT, options.time_limit), options.time_limit):
        for name, rate in rates.items():
            if rate.time_limit < limit:
                rates[name] = surveyed(name, rate, limit, options.workers)
            write(rates)
    print(*table(rates), f"{time.process_time():.0f} s of CPU time", sep="\n")


if __name__ == "__main__":
    main()
