"""Plays a mode by the fair hints, from deal 1 on, and times each hint."""

import argparse
import time

import numpy as np

from benchmarks.comparing import report
from kabal_widget import agents, evaluate
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import Move
from kabal_widget.core.registry import MODES
from kabal_widget.solver import wait_until_ready

FAIR_MODES = [name for name, mode in MODES.items() if mode.game.methods.fair_player]


def main(mode: str, redeal: str | None = None, first_deal: int = 1, deals: int = 200) -> None:
    game, seconds = MODES[mode].game.name, []
    options = {**MODES[mode].options, **({"redeal": redeal} if redeal else {})}

    def timed(known: Knowledge) -> Move | None:
        began = time.process_time()
        move = agents.hints(known)
        seconds.append(time.process_time() - began)
        return move

    wait_until_ready(game)
    print(evaluate({"hints": timed}, game, deals=range(first_deal, first_deal + deals), **options))
    for share in (95, 99, 100):
        report(f"  a hint, {share}th percentile, seconds", np.percentile(seconds, share))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=FAIR_MODES)
    parser.add_argument("--redeal", help="Klondike's, in place of the mode's own")
    parser.add_argument("--first-deal", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200)
    main(**vars(parser.parse_args()))
