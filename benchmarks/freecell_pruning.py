"""The long run of the check of FreeCell's pruning against a plain search on the engine."""

import argparse

from tests.games.freecell.search.unpruned import compare

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2000, help="each gives about nine positions")
    tally = compare(range(parser.parse_args().seeds))
    print(f"{tally.total()} positions, and no verdict contradicted")
    for kind, count in tally.most_common():
        print(f"{count:8} {kind}")
