"""What stills add to a notebook's file, and to a move: `python -m benchmarks.stills`."""

import json
import random
import statistics

from benchmarks.comparing import MAIN_MODES, report, timed
from benchmarks.player import page_time
from benchmarks.table import AWAIT_PAINT
from benchmarks.tree import filled, visits
from kabal_widget import FreeCell, Klondike, lesson, lessons, solve
from kabal_widget.widgets.board.board import load
from tests.browser.lab import open_lab
from tests.positions import random_line

#: The live widget's output, and the still's wrapping.
OVERHEAD = 850
MOVES = 60


def kilobytes(widget) -> float:
    return (len(json.dumps(widget._still_to_save().bundle())) + OVERHEAD) / 1000


def report_sizes(what, sizes):
    report(f"{what}: median kB", statistics.median(sizes))
    report(f"{what}: most kB", max(sizes))


def boards(mode):
    """Every twentieth position of ten random games."""
    for deal in range(1, 11):
        game = load(mode.dealt(deal))
        for number, move in enumerate(random_line(game.position, deal, 200)):
            if number % 20 == 0:
                yield game
            game.move(move)


def sizes():
    for name, mode in MAIN_MODES.items():
        report_sizes(name, [*map(kilobytes, boards(mode))])
    steps = []
    for course in map(lesson, lessons()):
        for _ in course.steps:
            steps.append(kilobytes(course))
            course.next()
    report_sizes("lesson steps", steps)
    for kind in (Klondike, FreeCell):
        game = kind(1)
        for move in random_line(game.position, 1, 100):
            game.move(move)
        review = game.review()
        report("  its marked moves, which take the whole graph", len(review.marked_moves))
        report(f"a {kind.__name__} review, kB", kilobytes(review))
    game = FreeCell(617)
    player = game.replay(game.solve())
    report(f"a replay of {len(player.moves)} moves, kB", kilobytes(player))
    report("a comparison, kB", kilobytes(player.compare(solve(game.position, shorten=False))))
    game = Klondike(1)
    report(
        "a replay of 1,000 moves, kB", kilobytes(game.replay(random_line(game.position, 1, 1000)))
    )
    searched = visits()
    for count in (100, 1000, len(searched)):
        tree = filled(searched[:count])
        size, seconds = timed(lambda tree=tree: kilobytes(tree))
        report(f"a tree of {len(tree)} nodes, kB", size)
        report("  drawn in, CPU s", seconds)
        tree.close()


def moves(lab, what, shown):
    """With random pauses, so that some moves come just as a still is put in."""
    others = "for deal in range(2, 11): " + shown.format("Klondike(deal)")
    lab.run("import ipywidgets", shown.format("Klondike(1, hints=False)"), others)
    lab.page.wait_for_timeout(3000)
    pauses, times, work = random.Random(1), [], []
    with page_time(lab.page, work):
        for _ in range(MOVES):
            lab.table.find("waste").evaluate(AWAIT_PAINT)
            lab.table.find("stock").click()
            times.append(lab.page.evaluate("painted"))
            lab.page.wait_for_timeout(pauses.randrange(200, 600))
    report(f"{what}: click to paint, median ms", statistics.median(times))
    report(f"{what}: 95th percentile ms", statistics.quantiles(times, n=20)[18])
    report(f"{what}: the page's CPU a move, ms", 1000 * work[0] / MOVES)
    lab.execute("ipywidgets.Widget.close_all()")


def main():
    sizes()
    with open_lab() as lab:
        for _ in range(3):
            moves(lab, "with stills", "display({})")
            moves(lab, "without", "display({}._repr_mimebundle_()[0], raw=True)")


if __name__ == "__main__":
    main()
