"""Every game and widget in each host, from afar."""

import contextlib
import sys

import pytest
from playwright.sync_api import expect

from kabal_widget.engine import freecell, klondike
from kabal_widget.formats import to_pyksolve
from tests.browser.lab import open_lab, open_page, press
from tests.browser.servers import (
    free_port,
    serving,
    write_notebook,
)
from tests.browser.table import Table
from tests.browser.tours import follow, play_each_game

FAR = {"is_far": True, "reduced_motion": "reduce"}
OUTERMOST = ".kabal:not(.kabal .kabal)"
NAMES = "FreeCell, SearchTree, lesson, play"
IMPORT = f"from kabal_widget import {NAMES}"
CELLS = [
    "game = FreeCell(1, show_verdict=True); game",
    "FreeCell(1).replay(['6S c1', '6D c2'])",
    "course = lesson('freecell'); course.next(); course",
    "app = play('turn1', winnable=True); app.game.draw(); app.game.restart(); app",
    "root = FreeCell(1).position; tree = SearchTree(root); tree.add(root.after('6S c1'), root)"
    "; tree.node = 1; tree",
]
#: Ways through the widgets of each cell: a button, and what is in sight after it, if that is new.
TOURS = [
    "review review, show_win player, take_over board, back player, back review, play_on board,"
    " back review, back board, rules, lesson lesson, back board",
    "take_over board, back player",
    "steps, step_19 last, next guest-bar, back lesson",
    "choose, freecell cell, daily, play_daily app-daily, give_up, confirm, solution player,"
    " back app-sheet, choose, turn1, to_game board, statistics, replay_game player,"
    " back app-sheet, review_game review, back app-sheet, to_game board, lessons,"
    " lesson_klondike lesson, back app-sheet, to_game board",
    "replay player, back tree",
]


def play_in(page):
    board, player, course = (Table(page, nth) for nth in range(3))
    start = freecell.deal(1)

    board.root.scroll_into_view_if_needed()
    expect(page.locator(".kabal-still:visible")).to_have_count(0)
    board.drag("6S", "c1")
    expect(page.locator(".kabal-status").first).to_have_text("6 of spades to free cell 1.")
    board.keys("ArrowDown", "d", "d", "u")
    board.expect(start)
    # The verdict comes from another thread.
    page.locator("[data-outlook=winnable]").wait_for(timeout=120_000)

    player.root.scroll_into_view_if_needed()
    page.locator(".kabal [data-action=play]").first.click()
    player.expect(start.after("6S c1").after("6D c2"))

    course.root.scroll_into_view_if_needed()
    assert course.root.bounding_box()["height"] < 1000, "the table within has no styles"
    course.tap(
        next(cards[-1] for name, cards in course.piles().items() if name[0] == "t" and cards)
    )
    page.locator(".kabal-lesson-feedback:not(:empty)").wait_for()


def review_and_play_each_game(page):
    """Enough for a host that has JupyterLab's own code for widgets."""
    cells = page.locator(OUTERMOST)
    follow(cells.first, "review review, show_win player, back review, back board")
    play_each_game(page, cells.nth(3))
    expect(page.locator(".kabal-notice:not(:empty)")).to_have_count(0)


def open_every_widget(page):
    cells = page.locator(OUTERMOST)
    for nth, tour in enumerate(TOURS):
        follow(cells.nth(nth), tour)

    board = cells.first
    imports = {"6S c1": ".kabal-player", to_pyksolve(klondike.deal(1)): "[data-pile=stock]"}
    for text, shown in imports.items():
        press(board, "transfer")
        board.locator(".kabal-paste").fill(text)
        board.locator("[data-action=import]").click()
        board.locator(shown).wait_for()
        board.locator("[data-action=back]").first.click()
    play_each_game(page, cells.nth(3))
    expect(page.locator(".kabal-notice:not(:empty)")).to_have_count(0)


@pytest.mark.usefixtures("slow_connection")
def test_jupyterlab_also_when_scrolled_away_and_back(lab):
    lab.run(*CELLS)
    play_in(lab.page)
    open_every_widget(lab.page)
    lab.append(*["# far below\n" * 20] * 60)
    scroller = lab.page.locator(".jp-WindowedPanel-outer")
    scroller.evaluate("panel => { panel.scrollTop = panel.scrollHeight }")
    expect(lab.page.locator(".kabal-board").first).not_to_be_in_viewport()
    lab.execute("game.move('9C c1')")
    scroller.evaluate("panel => { panel.scrollTop = 0 }")
    lab.table.expect(freecell.deal(1).after("9C c1"))
    lab.table.drag("6S", "c2")
    lab.expect("len(game.moves)", 2)


def test_notebook_7(browser):
    with open_lab(browser, app="notebook", **FAR) as lab:
        lab.run(*CELLS)
        play_in(lab.page)
        review_and_play_each_game(lab.page)
        assert len(lab.cells()) == len(CELLS)


@contextlib.contextmanager
def page_served_by(browser, root, port, command):
    with serving(command, root, port) as address, open_page(browser, **FAR) as page:
        page.goto(address)
        yield page


def test_voila(browser, tmp_path):
    write_notebook(tmp_path / "work/test.ipynb", [IMPORT, *CELLS])
    port = free_port()
    voila = [sys.executable, "-m", "voila", "test.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"]
    with page_served_by(browser, tmp_path, port, [*voila, f"--port={port}"]) as page:
        expect(page.locator(".kabal-table")).to_have_count(len(CELLS), timeout=120_000)
        play_in(page)
        review_and_play_each_game(page)


def test_marimo(browser, tmp_path):
    cells = [
        f"{IMPORT}\n    return {NAMES}",
        *(cell.replace("; ", "\n    ") for cell in CELLS),
    ]
    script = "".join(f"@app.cell\ndef _():\n    {cell}\n" for cell in cells)
    (tmp_path / "work").mkdir()
    (tmp_path / "work/test.py").write_text(f"import marimo\napp = marimo.App()\n{script}")
    port = free_port()
    marimo = [sys.executable, "-m", "marimo", "run", "test.py", "--headless", "--host=127.0.0.1"]
    with page_served_by(browser, tmp_path, port, [*marimo, f"--port={port}"]) as page:
        expect(page.locator(".kabal-table")).to_have_count(len(CELLS), timeout=120_000)
        play_in(page)
        open_every_widget(page)
