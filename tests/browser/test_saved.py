"""A notebook as a document: run, click, save, stop the kernel, reopen and export."""

import json
import random
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from kabal_widget.engine import freecell, klondike
from tests.browser.lab import open_lab, open_page, press
from tests.browser.servers import private_environment, write_notebook
from tests.browser.table import Table
from tools.players import plans

LOST = [str(m) for plan in plans(klondike.deal(24, turn=3), 0, random.Random(24)) for m in plan]
TALL = {"width": 1280, "height": 6000}
#: Each cell, and words that its still must have when the notebook has been used.
CELLS = {
    "Klondike(1)": ["Moves 2"],
    "FreeCell(1).replay(['6S c1', '6D c2', '9C c3'])": ["Step 1 of 3", "Next: 6 of diamonds"],
    "app = play('freecell'); app.switch('freecell', 1); app": ["6 of spades to free cell 1"],
    "lesson('freecell', language='nb')": ["Steg 2 av"],
    "start = FreeCell(1).position; tree = SearchTree(start); display(tree)\n"
    "tree.expand(start); tree.add(start.after('9C c1'), start, h=7)": ["Node 1", "h = 7"],
    f"game = Klondike(24, turn=3)\nfor move in {LOST}: game.move(move)\ngame.review()": [
        "Move 48: Risk",
        "the 7 of clubs is taken by the 6 of hearts",
    ],
}


def nbconvert(root, *arguments):
    command = [sys.executable, "-m", "nbconvert", *arguments]
    subprocess.run(command, cwd=root, env=private_environment(root), check=True)


def expect_stills(page, wanted):
    stills = page.locator(".kabal-still:visible")
    expect(stills).to_have_count(len(wanted))
    for still, texts in zip(stills.all(), wanted, strict=True):
        for text in texts:
            expect(still).to_contain_text(text)
    pictures = stills.locator("img:visible")
    assert pictures.evaluate_all("all => all.length && all.every(one => one.naturalWidth > 300)")
    expect(page.get_by_text("Error displaying").filter(visible=True)).to_have_count(0)
    expect(page.get_by_text("Loading widget").filter(visible=True)).to_have_count(0)


def use_every_widget(lab):
    page = lab.page
    lab.table.tap("stock")
    press(page.locator(".kabal-player"), "next")
    Table(page, 2).drag("6S", "c1")
    press(page.locator(".kabal-lesson"), "next")
    page.locator(".kabal-tree-open [data-node='1']").click()


def save_when_stills_say(lab, wanted):
    expect(lab.page.locator(".kabal-still")).to_have_count(len(wanted))
    for still, texts in zip(lab.page.locator(".kabal-still").all(), wanted, strict=True):
        for text in texts:
            expect(still).to_contain_text(text, timeout=60_000)
    expect(lab.page.locator(".kabal-still:visible")).to_have_count(0)
    lab.command("docmanager:save")


@pytest.mark.parametrize("app", ["jupyterlab", "notebook"])
def test_a_notebook_shows_what_its_author_last_saw(browser, app, tmp_path):
    wanted = list(CELLS.values())
    with open_lab(browser, app=app, reduced_motion="reduce") as lab:
        page = lab.page
        page.set_viewport_size(TALL)
        lab.run(*CELLS)
        use_every_widget(lab)
        save_when_stills_say(lab, [["Moves 1"], *wanted[1:]])

        page.reload()  # and the kernel lives on
        lab.wait_for_kernel()
        lab.table.tap("stock")
        save_when_stills_say(lab, wanted)
        (tmp_path / "saved.ipynb").write_bytes((lab.folder / "test.ipynb").read_bytes())

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.reload()
        expect_stills(page, wanted)
        position = klondike.deal(1).after("draw").after("draw")
        expect(page.locator(".kabal-still img").first).to_have_attribute("alt", str(position))

    nbconvert(tmp_path, "saved.ipynb", "--to=html")
    with open_page(browser, offline=True) as page:
        page.goto((tmp_path / "saved.html").as_uri())
        expect_stills(page, wanted)
        press(page, "next")
        Table(page).expect(freecell.deal(1).after("6S c1").after("6D c2"))


@pytest.fixture(scope="module")
def executed(tmp_path_factory):
    """A notebook that a program has run, and saved with the widgets' state."""
    root = tmp_path_factory.mktemp("executed")
    cells = [
        "from kabal_widget import *\ngame = FreeCell(1); game",
        "game.move('6S c1'); game.position",
    ]
    write_notebook(root / "source.ipynb", cells)
    nbconvert(root, "source.ipynb", "--execute", "--to=notebook", "--output=saved")
    assert json.loads((root / "saved.ipynb").read_bytes())["metadata"]["widgets"]
    return root / "saved.ipynb"


def expect_the_still_and_the_position(page):
    pictures = page.locator("img[src^='data:image/svg+xml']:visible")
    expect(pictures).to_have_count(2)
    assert pictures.evaluate_all("all => all.every(image => image.naturalWidth > 300)")


@pytest.mark.xdist_group("executed")
def test_an_export_with_the_widgets_state_needs_no_network(browser, executed):
    nbconvert(executed.parent, executed.name, "--to=html")
    with open_page(browser, offline=True) as page:
        page.goto(executed.with_suffix(".html").as_uri())
        expect_stills(page, [["Moves 1"]])
        expect_the_still_and_the_position(page)


@pytest.mark.xdist_group("executed")
def test_someone_elses_notebook_shows_its_stills_both_before_and_after_it_is_trusted(lab, executed):
    (lab.folder / "handed-in.ipynb").write_bytes(executed.read_bytes())
    lab.command("docmanager:open", path="handed-in.ipynb", kernel=None, factory="Notebook")
    try:
        expect_stills(lab.page, [["Moves 1"]])
        expect_the_still_and_the_position(lab.page)
        lab.page.evaluate(
            "for (const cell of jupyterapp.shell.currentWidget.model.cells) cell.trusted = true"
        )
        lab.page.locator(".kabal[data-dead]").wait_for(state="attached")
        expect_stills(lab.page, [["Moves 1"]])
        expect(lab.page.locator(".kabal:visible")).to_have_count(0)
    finally:
        lab.page.evaluate("window.jupyterapp.shell.currentWidget.dispose()")
        lab.command("docmanager:open", path="test.ipynb")
        lab.wait_for_kernel()
