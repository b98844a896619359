"""How often a review explains a loss, and `advise()`: `python -m benchmarks.explanations`.

The games are those that a simple player loses, from deal 1001 on. Times are by the clock.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from kabal_widget import load, solve
from kabal_widget.core.registry import MODES, Mode
from kabal_widget.solver import wait_until_ready
from tools.players import plans

FIRST_DEAL, SECONDS = 1001, 3


def lost_games(mode: Mode) -> Iterator[Any]:
    for deal in count(FIRST_DEAL):
        game = load(mode.dealt(deal))
        for plan in plans(game.position, 0, random.Random(deal)):
            for move in plan:
                game.move(move)
        if solve(game.position, time_limit=1, shorten=False).verdict == "unwinnable":
            yield game


def by_the_clock(work: Callable[[], Any]) -> tuple[Any, float]:
    began = time.monotonic()
    return work(), time.monotonic() - began


def explained(game: Any) -> Any:
    review = game.review()
    return review.blocked, review


def measure(mode: Mode, games: int) -> None:
    tallies = {"lost by a move": Counter[str](), "impossible": Counter[str]()}
    patterns, times, advice_times = Counter[str | None](), [], []
    for game in lost_games(mode):
        (blocked, review), seconds = by_the_clock(lambda game=game: explained(game))
        tally = tallies["impossible" if review.deal_verdict == "unwinnable" else "lost by a move"]
        in_time = seconds <= SECONDS
        tally.update(games=1, reason=bool(review.reason) * in_time, blocked=bool(blocked) * in_time)
        times.append(seconds)
        if review.losing_move:
            patterns[review.pattern] += 1
            while len(game.moves) >= review.losing_move:
                game.undo()
            ranking, seconds = by_the_clock(game.advise)
            chances = [each.chance for each in ranking if each.chance is not None]
            tally.update(
                pattern=bool(review.pattern), ahead=max(chances or [0]) > (chances or [0])[0]
            )
            advice_times.append(seconds)
        review.close()
        game.close()
        if tallies["lost by a move"]["games"] == games:
            break
    print(mode.name, {name: dict(tally) for name, tally in tallies.items()}, dict(patterns))
    for name, each in (("the verdict and the answers", times), ("advise()", advice_times)):
        print(f"  {name}: median {statistics.median(each):.2f} s, at most {max(each):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    modes = ["turn1", "turn3", "yukon", "freecell", "pyramid"]
    parser.add_argument("modes", nargs="*", default=modes)
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    wait_until_ready("canfield")  # whose search, the general one, explains FreeCell's large losses
    for mode in map(MODES.get, arguments.modes):
        wait_until_ready(mode.game.name)
        measure(mode, arguments.games)


if __name__ == "__main__":
    main()
