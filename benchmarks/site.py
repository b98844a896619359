"""What a link to the site costs: bytes fetched, and seconds until Python has taken a first move."""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from benchmarks.comparing import report
from tests.browser.lab import PATIENCE_MS, find_chromium
from tests.browser.site import serving_site
from tests.browser.table import Table

WARM_RUNS = 5


def first_draw(page, address):
    """Only Python can turn a card."""
    page.goto(f"{address}play.html?game=turn1")
    page.locator("[data-pile=stock]").wait_for()
    count = page.locator("[data-pile=stock] .kabal-card").count()
    Table(page).tap("stock")
    expect(page.locator("[data-pile=stock] .kabal-card")).to_have_count(count - 1)


def first_lesson_step(page, address):
    page.goto(f"{address}play.html?lesson=klondike")
    page.locator("[data-pile=stock]").wait_for()
    Table(page).tap("stock")
    page.locator(".kabal-lesson-feedback").wait_for()


def measured(visit, page, address, server):
    page.goto("about:blank")
    server.sent, began = 0, time.monotonic()
    visit(page, address)
    return time.monotonic() - began, server.sent / 1e6


def main():
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        with serving_site(folder / "www") as (address, server):
            for visit in (first_draw, first_lesson_step):
                # With a profile on disk, as a pupil's browser has. One in memory caches less.
                browser = playwright.chromium.launch_persistent_context(
                    folder / visit.__name__, executable_path=find_chromium()
                )
                browser.set_default_timeout(PATIENCE_MS)
                page = browser.new_page()
                cold, *warm = (measured(visit, page, address, server) for _ in range(1 + WARM_RUNS))
                browser.close()
                report(f"{visit.__name__}: cold, seconds", cold[0])
                report("  MB", cold[1])
                report("  warm, median seconds", statistics.median(run[0] for run in warm))
                report("  warm, most MB", max(run[1] for run in warm))


if __name__ == "__main__":
    main()
