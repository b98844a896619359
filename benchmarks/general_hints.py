"""The general fair hints beside `agents.greedy`, on the same deals, with the time of each hint."""

import argparse
import time

import numpy as np

from benchmarks.comparing import report
from kabal_widget import Rules, agents, evaluate
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import Move
from kabal_widget.core.registry import GAMES
from kabal_widget.solver import wait_until_ready

RULES = {
    **{name: game.sample.rules for name, game in GAMES.items() if game.group and game.sample.rules},
    "klondike-one-pass": Rules.named("klondike").changed(passes=1),
    "klondike-any-gap": Rules.named("klondike").changed(turn=3, redeal="same", empty="any"),
}


def main(name: str, deals: int) -> None:
    seconds = []

    def timed(known: Knowledge) -> Move | None:
        began = time.process_time()
        move = agents.hints(known)
        seconds.append(time.process_time() - began)
        return move

    wait_until_ready(RULES[name])
    players = {"hints": timed, "greedy": agents.greedy}
    wins = evaluate(players, RULES[name], deals=range(1, deals + 1), workers=1, progress=False).wins
    report(f"{name}: wins in {deals} deals", wins["hints"], wins["greedy"], "greedy")
    for share in (95, 100):
        report(f"  a hint, {share}th percentile, seconds", np.percentile(seconds, share))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=RULES, default=RULES)
    parser.add_argument("--deals", type=int, default=50)
    options = parser.parse_args()
    for game in options.games:
        main(game, options.deals)
