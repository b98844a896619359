"""How soon a long replay opens in JupyterLab, and what a step of scrubbing costs."""

import os
import statistics
import time
from contextlib import contextmanager

from benchmarks.comparing import MAIN_MODES, report, timed
from kabal_widget import FreeCell, solve
from kabal_widget.coach.win_rates import deals_won
from kabal_widget.engine import freecell, klondike
from kabal_widget.solver import wait_until_ready
from tests.browser.lab import open_lab
from tests.positions import random_line

MOVES = 1000
FRAMES = 200
_EACH_FRAME = """async (element, frames) => {{
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {{
    times.push(await new Promise(requestAnimationFrame));
    {act};
  }}
  return times.slice(1).map((time, index) => time - times[index]);
}}"""
SCRUB = """element.value = 1 + Math.round((element.max - 1) * frame / frames);
    element.dispatchEvent(new Event("input"))"""


@contextmanager
def page_time(page, seconds):
    """Appends the CPU time of the page's main thread, which a busy machine changes less."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    yield
    metrics = session.send("Performance.getMetrics")["metrics"]
    seconds += [each["value"] for each in metrics if each["name"] == "TaskDuration"]
    session.detach()


def report_opening(lab, what, source, selector):
    """From running the cell until the widget is painted: the median of five."""
    waits, work = [], []
    lab.run(source, wait_for=selector)
    for _ in range(5):
        lab.command("notebook:clear-all-cell-outputs")
        with page_time(lab.page, work):
            began = time.monotonic()
            lab.command("notebook:run-all-cells", wait=False)
            lab.page.wait_for_function("each => document.querySelector(each)", arg=selector)
            lab.page.evaluate("() => new Promise(requestAnimationFrame)")
            waits.append(time.monotonic() - began)
    report(f"{what}: the page's CPU, s", statistics.median(work))
    report(f"{what}: by the clock, s", statistics.median(waits))


def report_frames(lab, what, selector, act):
    """Does `act` to an element in every frame."""
    work = []
    with page_time(lab.page, work):
        gaps = lab.page.locator(selector).evaluate(_EACH_FRAME.format(act=act), FRAMES)
    report(f"{what}: the page's CPU a frame, ms", 1000 * work[0] / FRAMES)
    report(f"{what}: frames a second", 1000 / statistics.mean(gaps))


def report_gifs():
    for name, mode in MAIN_MODES.items():
        wait_until_ready(mode.game.name)
        start = mode.dealt(deals_won(mode.dealt(1))[0])
        player = FreeCell(1).replay(solve(start, shorten=False).moves[:100], start=start)
        gif, seconds = timed(player.to_gif)
        report(f"a GIF of {len(player.moves)} moves, {name}: CPU s", seconds)
        report("  its size, MB", len(gif) / 1e6)


def main():
    game = FreeCell(1)
    for count in (MOVES, 10 * MOVES):
        start = klondike.deal(1)
        line = random_line(start, 1, count)
        _, seconds = timed(lambda line=line, start=start: game.replay(line, start=start))
        report(f"replay() of {len(line)} Klondike moves, CPU s", seconds)
    report_gifs()
    with open_lab() as lab:
        lab.execute(f"moves = {[str(move) for move in long_freecell_line()]}")
        report_opening(lab, f"{MOVES} moves open", "FreeCell(1).replay(moves)", ".kabal-card")
        report_frames(lab, "scrubbing", ".kabal-player-slider", SCRUB)
    report("load average", os.getloadavg()[0])


def long_freecell_line():
    """A depth-first walk that never repeats a position, so that every step changes the table."""
    seen, waiting = set(), [(freecell.deal(1), [])]
    while len(waiting[-1][1]) < MOVES:
        position, line = waiting.pop()
        for move in position.legal_moves():
            if move.to != "f" and (after := position.after(move)).key not in seen:
                seen.add(after.key)
                waiting.append((after, [*line, move]))
    return waiting[-1][1]


if __name__ == "__main__":
    main()
