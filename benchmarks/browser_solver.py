"""The solver in Chromium beside the native one: `python -m benchmarks.browser_solver`.

Both get the same questions, one after the other. Times are by the clock.
"""

import json
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.comparing import MAIN_MODES, report
from tests.browser.answers import answer_all
from tests.browser.lab import open_browser, open_page
from tests.browser.pyodide import asking, starting_in_a_worker
from tests.browser.site import serving_site

#: The general search and its fair player serve the last three.
MODES = [*MAIN_MODES, "canfield", "forty-thieves", "golf"]
#: For each kind of question: how many deals, and the states, the hints or the moves in each.
SIZES = {"first_win": (100, 1_000_000), "solved": (10, 1_000_000), "hints": (3, 30)}
QUESTIONS = [
    (kind, mode, deal, size)
    for kind, (deals, size) in SIZES.items()
    for mode in MODES
    for deal in range(1, 1 + deals)
] + [("review", mode, deal, 40) for mode in ("turn1", "turn3", "yukon") for deal in range(1, 6)]


def in_chromium(questions: list[tuple[str, str, int, int]]) -> str:
    with (
        TemporaryDirectory() as folder,
        serving_site(Path(folder)) as (address, _),
        open_browser() as browser,
        open_page(browser) as page,
    ):
        page.goto(address)
        page.evaluate(starting_in_a_worker(address, asking(questions)))
        return page.wait_for_function("window.result", timeout=0, polling=1000).json_value()


def main() -> None:
    answers = json.loads(in_chromium(QUESTIONS)), json.loads(answer_all(json.dumps(QUESTIONS)))
    seconds, differences = defaultdict(lambda: [0.0, 0.0]), 0
    for (kind, mode, *_), (there, slow), (here, quick) in zip(QUESTIONS, *answers, strict=True):
        differences += there != here
        seconds[kind, mode][0] += slow
        seconds[kind, mode][1] += quick
    for (kind, mode), (slow, quick) in seconds.items():
        report(f"{kind}, {mode}: seconds in Chromium", slow, quick, "native")
    report(f"of {len(QUESTIONS)} answers, those that differ", differences)


if __name__ == "__main__":
    main()
