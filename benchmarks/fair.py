"""Plays a mode by the fair hints, a move at a time on the engine, and times each hint.

With --log, each game is added to a file, and a later run goes on where that ends.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from benchmarks.comparing import report
from kabal_widget.core.history import History
from kabal_widget.core.registry import MODES
from kabal_widget.solver import fair_plan, wait_until_ready
from kabal_widget.solver.interval import wilson_interval

FAIR_MODES = [name for name, mode in MODES.items() if mode.game.fair_player]


def play(start):
    game, seconds = History.new(start), []
    while True:
        began = time.process_time()
        plan = fair_plan(game)
        seconds.append(round(time.process_time() - began, 4))
        if not plan:
            return {"won": game.position.is_won, "seconds": seconds}
        game = game.after(plan[0])


def results(mode, changes, deals, log):
    lines = log.read_text().splitlines() if log and log.exists() else []
    logged = {result["game"]: result for result in map(json.loads, lines)}
    for deal in deals:
        start = mode.dealt(deal, **changes)
        name = History.new(start, deal).title.say("en")
        if name not in logged:
            logged[name] = {"game": name, **play(start)}
            if log:
                with log.open("a") as file:
                    file.write(json.dumps(logged[name]) + "\n")
        yield logged[name]


def main(mode, redeal=None, first_deal=1, deals=200, log=None):
    mode, changes = MODES[mode], {"redeal": redeal} if redeal else {}
    wait_until_ready(mode.game.name)
    games = list(results(mode, changes, range(first_deal, first_deal + deals), log))
    wins = sum(game["won"] for game in games)
    report(f"{mode.dealt(1, **changes).title.say('en')}: won of {deals} by fair hints", wins)
    print("    95% interval {:.1%} to {:.1%}".format(*wilson_interval(wins, deals)))
    seconds = np.concatenate([game["seconds"] for game in games])
    for share in (95, 99, 100):
        report(f"  a hint, {share}th percentile, seconds", np.percentile(seconds, share))
    report(
        "  mean moves in a won game", np.mean([len(g["seconds"]) - 1 for g in games if g["won"]])
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=FAIR_MODES)
    parser.add_argument("--redeal", help="Klondike's, in place of the mode's own")
    parser.add_argument("--first-deal", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--log", type=Path)
    main(**vars(parser.parse_args()))
