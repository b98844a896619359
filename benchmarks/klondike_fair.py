"""Plays Klondike by the fair hints, a move at a time on the engine, and times each hint.

With --log, each game is added to a file, and a later run goes on where that ends.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from benchmarks.comparing import report
from kabal_widget.core.history import History
from kabal_widget.engine import klondike
from kabal_widget.solver import fair_plan, wait_until_ready
from kabal_widget.solver.interval import wilson_interval


def play(deal, turn, redeal):
    game, seconds = History.new(klondike.deal(deal, turn=turn, redeal=redeal)), []
    while True:
        began = time.process_time()
        plan = fair_plan(game)
        seconds.append(round(time.process_time() - began, 4))
        if not plan:
            return {"game": [deal, turn, redeal], "won": game.position.is_won, "seconds": seconds}
        game = game.after(plan[0])


def results(deals, turn, redeal, log):
    lines = log.read_text().splitlines() if log and log.exists() else []
    logged = {tuple(result["game"]): result for result in map(json.loads, lines)}
    for deal in deals:
        result = logged.get((deal, turn, redeal))
        if result is None:
            result = play(deal, turn, redeal)
            if log:
                with log.open("a") as file:
                    file.write(json.dumps(result) + "\n")
        yield result


def main(turn=3, redeal="same", first_deal=1, deals=500, log=None):
    wait_until_ready("klondike")
    games = list(results(range(first_deal, first_deal + deals), turn, redeal, log))
    wins = sum(game["won"] for game in games)
    report(f"Turn {turn}, {redeal}: games won of {deals} by fair hints", wins)
    print("    95% interval {:.1%} to {:.1%}".format(*wilson_interval(wins, deals)))
    seconds = np.concatenate([game["seconds"] for game in games])
    for share in (95, 99, 100):
        report(f"  a hint, {share}th percentile, seconds", np.percentile(seconds, share))
    report(
        "  mean moves in a won game", np.mean([len(g["seconds"]) - 1 for g in games if g["won"]])
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turn", type=int, choices=klondike.TURNS, default=3)
    parser.add_argument("--redeal", choices=klondike.REDEALS, default="same")
    parser.add_argument("--first-deal", type=int, default=1)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--log", type=Path)
    main(**vars(parser.parse_args()))
