"""Time and memory of the readers, at one and at ten times the size of a real solver's output.

python -m benchmarks.formats      (needs fc-solve)
"""

import subprocess
import time
import tracemalloc

from kabal_widget.formats import to_fc_solve, to_standard_notation
from kabal_widget.readers.reading import read_line, read_search
from kabal_widget.readers.writing import moves_text, position_text
from tests.readers.texts import DEAL_1, TURN_3, positions_along, solvitaire_solution, turn_3_win


def fc_solve(flags):
    command = ["fc-solve", "-l", "lg", *flags.split(), "-"]
    return subprocess.run(command, input=to_fc_solve(DEAL_1), capture_output=True, text=True).stdout


def longer(win, times):
    """The same win, after a card has gone to and fro between the cells."""
    return ["6C c2", "6C c1"] * (len(win) * (times - 1) // 2) + list(win)


def cases(times):
    win = read_line(fc_solve("-m"), DEAL_1).moves
    after_first = longer(win[1:], times)
    moves = [win[0], *after_first]
    separator = f"\n{'=' * 20}\n"
    positions = "".join(position_text(p) + separator for p in positions_along(DEAL_1, moves))
    counted = to_standard_notation(DEAL_1, moves)
    uncounted = " ".join(word[:2] for word in counted.split())
    won = turn_3_win()
    klondike_moves = to_and_fro(won, times)

    def line(start):
        return lambda text: read_line(text, start)

    yield "our moves", line(DEAL_1), moves_text(moves)
    yield "standard notation, -snx", line(DEAL_1), counted
    yield "standard notation, -sn", line(DEAL_1), uncounted
    yield "the same, last move illegal", line(DEAL_1), uncounted + " 12"
    yield "fc-solve's positions", line(DEAL_1), "-=-=-=-=-=-=-=-=-=-=-=-\n" + positions
    yield "Solvitaire's boards", line(TURN_3), solvitaire_solution(TURN_3, klondike_moves)
    yield "fc-solve's trace", read_search, fc_solve("-s -i -p -t").partition("-=-=")[0] * times


def to_and_fro(win, times):
    """The same Klondike win, with a card taken down from its foundation and put back many times."""
    for index, position in enumerate(positions_along(TURN_3, win)):
        for down in position.legal_moves():
            if down.card and position.lift(down.card)[0] == "f":
                up = next(
                    m
                    for m in position.after(down).legal_moves()
                    if (m.card, m.to) == (down.card, "f")
                )
                return [*win[:index], *[down, up] * (len(win) * (times - 1) // 2), *win[index:]]
    raise ValueError("no card can come down in this game")


def measure(read, text):
    seconds = []
    for _ in range(3):
        began = time.process_time()
        read(text)
        seconds.append(time.process_time() - began)
    tracemalloc.start()
    read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{len(text) / 1e3:.1f} kB, {min(seconds) * 1e3:.0f} ms, {peak / 1e6:.2f} MB"


if __name__ == "__main__":
    print("| text | once | ten times |\n| --- | --- | --- |")
    for (name, read, text), (_, _, longer_text) in zip(cases(1), cases(10), strict=True):
        print(f"| {name} | {measure(read, text)} | {measure(read, longer_text)} |")
