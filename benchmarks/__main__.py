"""Runs the solver beside its peers, and prints the ratios. Needs fc-solve and pyksolve."""

import argparse
import shutil
from pathlib import Path

from benchmarks import (
    fair,
    freecell_peers,
    klondike_peers,
    plain,
    pyramid_peers,
    scaling,
    spider,
    startup,
    yukon_peers,
)

USUAL_PARTS = ["freecell", "klondike", "yukon", "spider", "pyramid", "startup", "scaling"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*USUAL_PARTS, "plain", "fair"],
        default=USUAL_PARTS,
        help="the parts to run; plain and fair are long, and run only when they are named",
    )
    parser.add_argument("--first-deal", type=int, default=1, help="compare from this deal on")
    parser.add_argument("--lonelybot", metavar="PATH", help="its binary, lonecli, to compare with")
    parser.add_argument("--kpat", metavar="PATH", help="its binary, to compare with")
    parser.add_argument("--pyramid-solver", metavar="PATH", help="its binary, to compare with")
    parser.add_argument("--decks", type=Path, help="Pyramid decks with their fewest moves")
    parser.add_argument("--every", type=int, default=1, help="give pyramid-solver every nth deck")
    options = parser.parse_args()
    if "freecell" in options.only and not shutil.which("fc-solve"):
        parser.error("fc-solve is not installed (Debian: freecell-solver-bin)")
    for program in filter(None, (options.lonelybot, options.kpat, options.pyramid_solver)):
        if not shutil.which(program):
            parser.error(f"{program} is not a program")

    parts = {
        "freecell": lambda: freecell_peers.main(options.first_deal),
        "klondike": lambda: klondike_peers.main(options.first_deal, options.lonelybot),
        "yukon": lambda: yukon_peers.main(options.first_deal, options.kpat),
        "spider": lambda: spider.main(options.first_deal),
        "pyramid": lambda: pyramid_peers.main(
            options.first_deal, options.decks, options.pyramid_solver, options.every
        ),
        "fair": lambda: [
            fair.main(mode, first_deal=options.first_deal) for mode in fair.FAIR_MODES
        ],
        "plain": lambda: plain.main(options.first_deal),
        "startup": startup.main,
        "scaling": scaling.main,
    }
    for name in options.only:
        print(name, flush=True)
        parts[name]()


if __name__ == "__main__":
    main()
