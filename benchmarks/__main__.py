"""Runs the solver beside its peers, and prints the ratios. Needs fc-solve and pyksolve."""

import argparse
import shutil

from benchmarks import freecell_peers, klondike_fair, klondike_peers, plain, scaling, startup

USUAL_PARTS = ["freecell", "klondike", "startup", "scaling"]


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
    options = parser.parse_args()
    if "freecell" in options.only and not shutil.which("fc-solve"):
        parser.error("fc-solve is not installed (Debian: freecell-solver-bin)")
    if options.lonelybot and not shutil.which(options.lonelybot):
        parser.error(f"{options.lonelybot} is not a program")

    parts = {
        "freecell": lambda: freecell_peers.main(options.first_deal),
        "klondike": lambda: klondike_peers.main(options.first_deal, options.lonelybot),
        "fair": lambda: [
            klondike_fair.main(turn, first_deal=options.first_deal) for turn in (3, 1)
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
