"""Pyramid's shortest wins beside mchung94/pyramid-solver, on one core, in CPU time."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.comparing import report, timed
from kabal_widget.engine import pyramid
from kabal_widget.games.pyramid.rules import SLOTS
from kabal_widget.solver import solve, wait_until_ready

DEALS = 1500


def read_decks(file):
    """Below a heading, each line has 52 cards, a tab, and the fewest moves or 0."""
    for deck, length in (line.split("\t") for line in file.read_text().splitlines()[1:]):
        cards = tuple(deck.split())
        yield pyramid.PyramidPosition(cards[: len(SLOTS)], cards[len(SLOTS) :], ()), int(length)


def our_length(position):
    result = solve(position, time_limit=None, progress=False)
    return None if result.verdict == "unknown" else len(result.moves)


def peer_length(program, position):
    with TemporaryDirectory() as folder:
        file = Path(folder, "deck.txt")
        file.write_text(" ".join(c[0] + c[1].lower() for c in (*position.slots, *position.stock)))
        said = subprocess.run([program, file], capture_output=True, text=True, check=True).stdout
    return int(found[0]) if (found := re.search(r"[0-9]+(?= steps)", said)) else 0


def main(first_deal, decks=None, peer=None, every=1):
    wait_until_ready("pyramid")
    known = dict(read_decks(decks)) if decks else {}
    positions = [*known] or [*map(pyramid.deal, range(first_deal, first_deal + DEALS))]
    runs = {position: timed(lambda at=position: our_length(at)) for position in positions}
    report(f"{len(runs)} deals with a shortest win, seconds", sum(run[1] for run in runs.values()))
    report("  the slowest", max(run[1] for run in runs.values()))
    if known:
        report("  as the file has them", sum(runs[each][0] == known[each] for each in known))
    if peer:
        shared = positions[::every]
        theirs, their_time = timed(lambda: [peer_length(peer, each) for each in shared])
        ours = [runs[each] for each in shared]
        report(
            f"{len(shared)} of them, seconds",
            sum(run[1] for run in ours),
            their_time,
            "pyramid-solver",
        )
        report("  equal lengths", sum(a == b for (a, _), b in zip(ours, theirs, strict=True)))
