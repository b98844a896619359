"""What a link to the site costs, and how long a hint and a review take there.

`python -m benchmarks.site`. All times are by the clock.
"""

import statistics
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from benchmarks.comparing import report
from benchmarks.explanations import by_the_clock, lost_games
from kabal_widget import load
from kabal_widget.core.registry import MODES
from tests.browser.lab import PATIENCE_MS, find_chromium, press
from tests.browser.site import paste_game, serving_site
from tests.browser.table import Table

WARM_RUNS, REVIEWS, HINTED_GAMES, HINTS_A_GAME = 5, 20, 3, 30
#: A pupil stays at least so long, and meanwhile the page keeps its bytecode.
STAY_MS = 10_000


def first_draw(page):
    """Only Python can turn a card."""
    page.locator("[data-pile=stock]").wait_for()
    count = page.locator("[data-pile=stock] .kabal-card").count()
    Table(page).tap("stock")
    expect(page.locator("[data-pile=stock] .kabal-card")).to_have_count(count - 1)


def first_lesson_step(page):
    page.locator("[data-pile=stock]").wait_for()
    Table(page).tap("stock")
    page.locator(".kabal-lesson-feedback").wait_for()


def visit(page, link, first_move, server):
    """The seconds to the picture and to the move, and the MB fetched in the whole visit."""
    page.goto("about:blank")
    server.sent, began = 0, time.monotonic()
    page.goto(link, wait_until="commit")
    page.wait_for_function("document.querySelector('.preview img')?.complete")
    pictured = time.monotonic() - began
    first_move(page)
    moved = time.monotonic() - began
    page.wait_for_timeout(STAY_MS)
    return pictured, moved, server.sent / 1e6


def measure_start(page, link, first_move, server):
    cold, *warm = (visit(page, link, first_move, server) for _ in range(1 + WARM_RUNS))
    figures = ("seconds to the picture", "seconds to the first move", "MB fetched")
    for at, name in enumerate(figures):
        report(f"{name}: cold", cold[at], statistics.median(run[at] for run in warm), "warm")


def measure_hints(page, mode):
    times = []
    for deal in range(1, 1 + HINTED_GAMES):
        game = load(MODES[mode].dealt(deal))
        while len(game.moves) < HINTS_A_GAME and (hint := game.hint()).move:
            paste_game(page, game)
            times.append(by_the_clock(lambda hint=hint: ask_for_hint(page, hint.text))[1])
            press(page, "back")
            game.move(hint.move)
    report(f"{mode}: a hint, median seconds", statistics.median(times), max(times), "longest")


def ask_for_hint(page, text):
    page.locator("[data-action=hint]:visible").dispatch_event("click")
    page.wait_for_function("text => document.body.innerText.includes(text)", arg=text)


def measure_reviews(page, mode):
    times = []
    for game in islice(lost_games(MODES[mode]), REVIEWS):
        paste_game(page, game)
        times.append(by_the_clock(lambda: review_in_full(page))[1])
        press(page, "back")
        page.locator("[data-action=halt]").wait_for(state="detached")
        press(page, "back")
    report(f"{mode}: a review, median seconds", statistics.median(times), max(times), "longest")
    report("  over 10 s", sum(seconds > 10 for seconds in times))


def review_in_full(page):
    press(page, "review")
    page.wait_for_function("document.querySelector('[data-action=halt]')?.hidden")


def main():
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        with serving_site(folder / "www", "--language", "en") as (address, server):
            for query, move in ("lesson=klondike", first_lesson_step), ("game=turn1", first_draw):
                # With a profile on disk, as a pupil's browser has. One in memory caches less.
                browser = playwright.chromium.launch_persistent_context(
                    folder / move.__name__, executable_path=find_chromium()
                )
                browser.set_default_timeout(PATIENCE_MS)
                page = browser.new_page()
                print(query)
                measure_start(page, f"{address}play.html?{query}", move, server)
                for mode in ("turn1", "turn3") if move is first_draw else ():
                    page.goto(f"{address}play.html?game={mode}")
                    page.wait_for_timeout(STAY_MS)
                    measure_hints(page, mode)
                    measure_reviews(page, mode)
                browser.close()


if __name__ == "__main__":
    main()
