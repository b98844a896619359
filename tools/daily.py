"""Makes a game's daily challenges: a list of winnable deals for each mode, and solutions.

A list that is there is kept, since a date must give the same deal in every release. So this
makes a list for a new mode, and solves the deals that lack a solution. It can be interrupted.
"""

import argparse
import gzip
import json
import random

from kabal_widget import solve
from kabal_widget.core.registry import GAMES, MODES
from kabal_widget.solver import wait_until_ready
from kabal_widget.storage.daily import DEALS, SOLUTIONS

DAYS = 366


def choose_deals(mode, states):
    wait_until_ready(mode.game.name)  # or the plain search would judge the first deals
    candidates = random.Random(mode.name).sample(range(32_001, 1_000_000), 10 * DAYS)
    deals = []
    while len(deals) < DAYS:
        deal = candidates.pop()
        result = solve(
            mode.dealt(deal), shorten=False, state_limit=states, time_limit=None, progress=False
        )
        if result.verdict == "winnable":
            deals.append(deal)
    return deals


def write(game, deals, solutions):
    lines = ",\n".join(f'  "{name}": {json.dumps(each)}' for name, each in deals.items())
    (game.folder / DEALS).write_text(f'{{"version": 1, "deals": {{\n{lines}\n}}}}\n')
    text = json.dumps({"version": 1, "solutions": solutions})
    (game.folder / SOLUTIONS).write_bytes(gzip.compress(text.encode(), mtime=0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solve-again", action="store_true", help="keep any shorter solution")
    parser.add_argument(
        "--states", type=int, default=20_000, help="pass over a deal that takes more to win"
    )
    parser.add_argument("game", choices=GAMES)
    options = parser.parse_args()
    game, again = GAMES[options.game], options.solve_again
    modes = {name: MODES[name] for name in game.modes}
    (game.folder / DEALS).parent.mkdir(exist_ok=True)
    deals, solutions = {}, {}
    if (game.folder / DEALS).is_file():
        deals = json.loads((game.folder / DEALS).read_bytes())["deals"]
        solutions = json.loads(gzip.decompress((game.folder / SOLUTIONS).read_bytes()))["solutions"]
    try:
        for name, mode in modes.items():
            if name not in deals:
                deals[name] = choose_deals(mode, options.states)
        write(game, deals, solutions)
        for name, mode in modes.items():
            known = solutions.setdefault(name, {})
            for deal in deals[name]:
                old = known.get(str(deal))
                if again or old is None:
                    result = solve(mode.dealt(deal), time_limit=None, progress=False)
                    if result.verdict != "winnable":
                        raise SystemExit(f"{name}: no win was found in deal {deal}")
                    if old is None or len(result.moves) < len(old.split(",")):
                        known[str(deal)] = ",".join(map(str, result.moves))
            write(game, deals, solutions)
            print(f"{name}: {len(deals[name])} deals, all solved", flush=True)
    except KeyboardInterrupt:
        write(game, deals, solutions)


if __name__ == "__main__":
    main()
