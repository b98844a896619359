"""Klondike beside lonelybot (given the path of its `lonecli`) and pyksolve, on one core."""

import argparse
import os
import resource
import subprocess
import time
from statistics import mean

from pyksolve import solver as pyksolve

from benchmarks.comparing import report, timed
from kabal_widget.core.cards import RANK, SUIT
from kabal_widget.engine import klondike
from kabal_widget.games.klondike.search import search
from kabal_widget.games.klondike.search.masks import NUMBER
from kabal_widget.runtime import finish
from kabal_widget.solver import solve, wait_until_ready
from kabal_widget.solver.search import Budget

PYKSOLVE_STATES = 200_000
LIMIT, LONG_LIMIT = 1, 10


def lonelybot_seed(position):
    """A deal as an `exact` seed, whose digits in a growing base are the swaps of a shuffle."""
    cards = [NUMBER[card] for pile in (*position.columns, position.stock) for card in pile]
    seed = 0
    while len(cards) > 1:
        last = len(cards) - 1
        swapped = cards.index(last)
        seed = seed * len(cards) + swapped
        cards[swapped] = cards[last]
        cards.pop()
    return seed


def run_lonelybot(binary, position, seconds):
    """The verdict of `lonecli solve` within whole seconds of CPU time, and the time it took."""
    command = [binary, "solve", "exact", str(lonelybot_seed(position)), str(position.turn)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (seconds, seconds))
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    said = {"Solvable": "winnable", "Impossible": "unwinnable"}
    verdict = next((said[word] for word in said if word in output), "unknown")
    return verdict, usage.ru_utime + usage.ru_stime


def pyksolve_shortest(position):
    """How many of our moves make the win that pyksolve proves shortest; None if it proves none."""
    rows = [column[row] for row in range(7) for column in position.columns[row:]]
    game = pyksolve.Solitaire()
    game.draw_count = position.turn
    game.load_solitaire("".join(f"{RANK[c]:02}{SUIT[c] + 1}" for c in (*rows, *position.stock)))
    game.reset_game(position.turn)
    if game.solve_minimal(PYKSOLVE_STATES) != pyksolve.SolveResult.SolvedMinimal:
        return None
    # Turning a card and putting the waste back are parts of other moves here.
    words = [word for word in game.moves_made().split() if word != "NEW" and word[0] != "F"]
    return sum(int(word[2:]) if word.startswith("DR") else 1 for word in words)


def our_verdict(deal, turn, seconds):
    budget = Budget(seconds, clock=time.thread_time)  # as lonelybot is limited here
    return finish(search(klondike.deal(deal, turn=turn), budget, "verdict")).verdict


def compare_verdicts(deals, turn, lonelybot):
    ours, our_time = timed(lambda: [our_verdict(deal, turn, LIMIT) for deal in deals])
    decided = their_time = None
    if lonelybot:
        runs = [run_lonelybot(lonelybot, klondike.deal(deal, turn=turn), LIMIT) for deal in deals]
        theirs, times = zip(*runs, strict=True)
        for deal, *verdicts in zip(deals, ours, theirs, strict=True):
            assert set(verdicts) != {"winnable", "unwinnable"}, f"deal {deal}: {verdicts}"
        # Its quickest run is taken for the cost of starting a process, which isn't held against it.
        decided, their_time = (
            len(deals) - theirs.count("unknown"),
            sum(times) - len(deals) * min(times),
        )
    left = [deal for deal, verdict in zip(deals, ours, strict=True) if verdict == "unknown"]
    what = f"Turn {turn}, deals {deals[0]}–{deals[-1]}, decided in {LIMIT} s"
    report(what, len(deals) - len(left), decided, "lonelybot")
    report("  seconds in all", our_time, their_time, "lonelybot")
    left = [deal for deal in left if our_verdict(deal, turn, LONG_LIMIT) == "unknown"]
    report(f"  decided in {LONG_LIMIT} s", len(deals) - len(left))


def compare_solutions(deals, turn):
    positions = [klondike.deal(deal, turn=turn) for deal in deals]
    shortest = {
        position: length for position in positions if (length := pyksolve_shortest(position))
    }
    ours, seconds = timed(lambda: [len(solve(position).moves) for position in shortest])
    what = f"Turn {turn}, {len(ours)} of deals {deals[0]}–{deals[-1]}, mean moves"
    report(what, mean(ours), mean(shortest.values()), "pyksolve's shortest")
    ratios = [length / least for length, least in zip(ours, shortest.values(), strict=True)]
    report("  worst ratio", max(ratios))
    report("  seconds a deal", seconds / len(ours))


def main(first_deal=1, lonelybot=None):
    wait_until_ready("klondike")
    for turn in klondike.TURNS:
        compare_verdicts(range(first_deal, first_deal + 1000), turn, lonelybot)
    for turn in klondike.TURNS:
        compare_solutions(range(first_deal, first_deal + 200), turn)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-deal", type=int, default=1)
    parser.add_argument("--lonelybot", metavar="PATH")
    main(**vars(parser.parse_args()))
