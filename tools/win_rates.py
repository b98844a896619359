"""Makes the data of the Win rates page, and prints its table for docs/study/figures.md.

The rules to survey, and their published figures, are those in each game's data/win-rates.json.

Each set of rules is surveyed with a short limit, and what is unknown then with the full one.
The file is written after each pass, so that --resume can go on from there.
"""

import argparse
import json
import time
from dataclasses import asdict, replace

from kabal_widget import agents, evaluate, survey
from kabal_widget.coach.win_rates import DATA, win_rates_of
from kabal_widget.core.figures import share_text
from kabal_widget.core.registry import GAMES, MODES

FIRST_LIMIT = 0.05


def surveyed(rate, time_limit, workers):
    """The rate after another try at its unknown deals."""
    sample = rate.sample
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


def played(rate, workers):
    """The rate after the fair hints have played as many games as its figure counts."""
    sample, deals = rate.sample, range(1, rate.hints[1] + 1)
    players = {"hints": agents.hints}
    table = evaluate(players, sample.game, deals=deals, workers=workers, **sample.options)
    if table.interrupted:
        raise SystemExit("Interrupted. The rules before these are written.")
    print(table)
    return replace(rate, hints=[table.wins["hints"], len(deals)])


def write(rates):
    """Games may share a file, whose other rates stay as they are."""
    for file in {MODES[rate.mode].game.folder / DATA for rate in rates.values()}:
        variants = json.loads(file.read_bytes())["variants"]
        variants |= {name: asdict(rates[name]) for name in variants.keys() & rates.keys()}
        lines = ",\n".join(f'  "{name}": {json.dumps(each)}' for name, each in variants.items())
        file.write_text(f'{{"version": 1, "variants": {{\n{lines}\n}}}}\n')


def table(rates):
    yield "| rules | winnable | unwinnable | unknown | can be won | 95% interval | published |"
    yield "| --- | ---: | ---: | ---: | ---: | --- | ---: |"
    for rate in rates.values():
        title = rate.sample.title.say("en")
        counts = [
            f"{count:,}" for count in (rate.winnable, *map(len, (rate.unwinnable, rate.unknown)))
        ]
        interval = " to ".join(share_text(share, "en") for share in rate.interval)
        published = f"{rate.published.share * 100:g}%" if rate.published else "none found"
        cells = [title, *counts, share_text(rate.winnable / rate.deals, "en"), interval, published]
        yield f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--time-limit", type=float, default=20.0, help="seconds for one deal")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--resume", action="store_true", help="keep the passes that are done")
    parser.add_argument("--hints", action="store_true", help="play the fair hints again too")
    parser.add_argument(
        "--games", nargs="+", choices=GAMES, default=GAMES, help="leave the other games as they are"
    )
    options = parser.parse_args()

    rates = {k: v for game in options.games for k, v in win_rates_of(GAMES[game]).items()}
    for name, old in rates.items():
        if not (options.resume and old.deals == options.deals):
            undone = {"time_limit": 0, "unwinnable": [], "unknown": [*range(1, options.deals + 1)]}
            rates[name] = replace(old, deals=options.deals, **undone)
    for limit in (min(FIRST_LIMIT, options.time_limit), options.time_limit):
        for name, rate in rates.items():
            if rate.time_limit < limit:
                rates[name] = surveyed(rate, limit, options.workers)
            write(rates)
    for name, rate in rates.items():
        if options.hints and rate.hints:
            rates[name] = played(rate, options.workers)
            write(rates)
    print(*table(rates), f"{time.process_time():.0f} s of CPU time", sep="\n")


if __name__ == "__main__":
    main()
