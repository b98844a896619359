"""The site with `--pyodide`, as a class and its teacher use it."""

import csv
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from kabal_widget import Rules, catalogue
from kabal_widget.engine import pyramid
from kabal_widget.solver import solve
from tests.browser.lab import AXE, open_page, press
from tests.browser.others import open_firefox, open_webkit
from tests.browser.servers import write_notebook
from tests.browser.site import PYODIDE, published_site
from tests.browser.table import Table
from tests.browser.tours import follow, play_each_game

pytestmark = pytest.mark.xdist_group("site")

LESSON = """version = 1
title = "Ess <først>"
game = "klondike"
[[steps]]
text = "Snu et kort."
columns = ["AS | 7H", "8S", "7D"]
answer = "7H 8S"
[[steps]]
text = "Legg opp esset."
answer = "AS f"
"""
GAME = """name = "Vår <egen>"\ncolumns = [3, 3, 3]\nranks = 4\ncells = 2"""
NOTEBOOK = """import time
from kabal_widget import FreeCell, SearchTree, progress, survey
start = FreeCell(1).position
tree = SearchTree(start)
display(tree)
for move in start.legal_moves()[:4]:
    time.sleep(0.5)
    tree.add(start.after(move), start)
time.sleep(0.5)
print(survey("pyramid", [1], time_limit=0.01).verdicts.keys(), progress("Åse"))"""
#: It computes until the test answers its request, and then works on a stale copy of the files.
BUSY = """import js
from kabal_widget import lesson, play
request = js.XMLHttpRequest.new()
request.open("GET", js.location.origin + "/wait", False)
request.send()
lesson("freecell", pupil="Åse").next()
app = play("turn1", one_tap=False)
app.game.four_colour = True
app"""


@pytest.fixture(scope="module")
def address(tmp_path_factory, lacking):
    if not PYODIDE.exists():
        lacking("Pyodide is missing: run `npm ci` in js/")
    if not shutil.which("nginx"):
        lacking("nginx is missing: install it, and put it on the path")
    root = tmp_path_factory.mktemp("site")
    (root / "ess på.toml").write_text(LESSON, encoding="utf-8")
    write_notebook(root / "tre.ipynb", [NOTEBOOK, "from kabal_widget import play; play()"])
    write_notebook(root / "opptatt.ipynb", [BUSY])
    (root / "Vår egen.toml").write_text(GAME, encoding="utf-8")
    (root / "yukon.toml").write_text('game = "yukon"\nbuild = "suit"')
    files = root / "ess på.toml", root / "Vår egen.toml", root / "tre.ipynb", root / "opptatt.ipynb"
    files += (root / "yukon.toml",)
    with published_site(root, "--language", "nb", *files) as address:
        yield address


@pytest.fixture
def page(browser, address):
    """Any request that would leave the site is stopped, and fails the test."""
    outside = []
    with open_page(browser, is_far=True, reduced_motion="reduce") as page:
        elsewhere = re.compile(f"^(?!(blob:|data:|{re.escape(address)}))")
        page.context.route(
            elsewhere, lambda route: outside.append(route.request.url) or route.abort()
        )
        yield page
    assert outside == []


def check_accessible(page):
    page.evaluate(AXE.read_text())
    assert page.evaluate("async () => (await axe.run()).violations.map(each => each.id)") == []


def test_a_game_from_a_link_is_won_across_a_reload(page, address):
    page.goto(f"{address}play.html?game=Pyramid&deal=1")
    table, position = Table(page), pyramid.deal(1)
    expect(page.get_by_role("progressbar")).to_be_visible()
    table.expect(position)
    press(page, "hint")
    expect(page.locator("[data-tone=hint]")).to_be_visible()
    for number, move in enumerate(solve(position).moves):
        if number == 5:
            expect(page.locator(".kabal-figures")).to_contain_text("Trekk 5")
            page.reload()
        table.expect(position)
        if move.card:
            table.drag(move.card, move.to)
        else:
            table.tap("stock")
        position = position.after(move)
    table.expect(position)
    press(page, "statistics")
    expect(page.locator("[data-won]")).to_have_count(1)
    press(page, "replay_game")
    expect(page.locator(".kabal-player-toolbar")).to_be_visible()
    follow(page, "back app-sheet, review_game review, play_on board, back review, back app-sheet")
    press(page, "to_game")
    play_each_game(page, page.locator(".kabal").first, "nb", catalogue())


def test_the_teachers_own_game_is_played_and_kept(page, address):
    page.goto(address)
    page.get_by_role("listitem").filter(has_text="Vår <egen>").get_by_role("link").click()
    expect(page.locator(".kabal-title")).to_contain_text("Vår <egen>")
    page.goto(f"{address}play.html?game=Vår egen&deal=1")
    table, start = Table(page), Rules(columns=[3, 3, 3], ranks=4, cells=2).deal(1)
    table.expect(start)
    table.tap("stock")
    table.expect(start.after("draw"))
    expect(page.locator(".kabal-figures")).to_contain_text("Trekk 1")
    page.reload()
    table.expect(start.after("draw"))


def test_a_file_with_a_games_name_leaves_that_game_as_it_is(page, address):
    page.goto(address)
    links = page.get_by_role("listitem").filter(has_text="Yukon").locator("a[href*='game=']")
    own, usual = (link.get_attribute("href") for link in links.all())
    for link, title in ((own, "Yukon, "), (usual, "Yukon · ")):
        page.goto(address + link)
        expect(page.locator(".kabal-title")).to_contain_text(title)


def test_a_lesson_is_finished_handed_in_and_reported(page, address, tmp_path):
    page.goto(address)
    check_accessible(page)
    page.get_by_role("link", name="Ess <først>").click()
    table, feedback = Table(page), page.locator(".kabal-lesson-feedback")
    table.drag("7H", "t2")
    press(page, "next")
    expect(page.locator(".kabal-lesson-head")).to_contain_text("Steg 2 av 2")
    table.drag("AS", "fS")
    expect(page.locator(".kabal-lesson-summary")).to_contain_text("2 av 2")
    expect(feedback).to_contain_text("Riktig")
    press(page, "hand_in")
    page.get_by_label("Navn", exact=True).fill("Åse")
    with page.expect_download() as downloading:
        page.keyboard.press("Enter")
    downloading.value.save_as(tmp_path / "åse.json")
    assert json.loads((tmp_path / "åse.json").read_bytes())["pupil"] == "Åse"

    page.goto(f"{address}report.html")
    (tmp_path / "stil.txt").write_text("Hei")
    page.get_by_label("velg dem").set_input_files([tmp_path / "åse.json", tmp_path / "stil.txt"])
    expect(page.get_by_role("row", name="Åse")).to_contain_text("2/2")
    expect(page.locator(".kabal-report")).to_contain_text("Hoppet over stil.txt")
    check_accessible(page)
    with page.expect_download() as downloading:
        page.get_by_role("button", name="Last ned CSV").click()
    with downloading.value.path().open(encoding="utf-8-sig") as file:
        assert [(row["pupil"], row["solved"]) for row in csv.DictReader(file)] == [("Åse", "2")]

    # The notebooks have the same storage, and a tree grows there while its cell runs.
    page.goto(address)
    page.get_by_role("link", name="tre.ipynb").click()
    page.locator(".jp-Cell .cm-content").first.click()
    page.locator("#jp-main-statusbar", has_text="Python (Pyodide) | Idle").wait_for(timeout=90_000)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function("/\\b[234] noder/.test(document.querySelector('.kabal')?.innerText)")
    expect(page.locator(".jp-OutputArea").first).to_contain_text("Åse: 2 av 2 løst")
    page.keyboard.press("Shift+Enter")
    for action in ("lessons", "lesson_pyramid", "back", "to_game"):
        press(page, action)
    expect(page.locator(".kabal-app .kabal-table")).to_be_visible()


def test_the_page_says_when_nothing_can_be_stored_and_when_a_link_is_wrong(page, address):
    def forbid(route):
        source = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
        route.fulfill(body=source + route.fetch().text(), content_type="text/javascript")

    page.context.route("**/worker.js", forbid)
    page.goto(f"{address}play.html?lesson=borte")
    expect(page.get_by_role("alert")).to_contain_text("lar ikke siden lagre")
    expect(page.get_by_role("alert")).to_contain_text("ingen leksjon som heter 'borte'")


def test_a_busy_notebook_rolls_back_nothing_that_another_tab_saves(page, address):
    page.goto(f"{address}play.html?game=turn1")
    table, figures = Table(page), page.locator(".kabal-figures")
    table.tap("stock")
    expect(figures).to_contain_text("Trekk 1")

    notebook, requests = page.context.new_page(), []
    page.context.route("**/wait", lambda route: requests.append(route))
    notebook.goto(f"{address}jupyter/lab/index.html?path=opptatt.ipynb")
    notebook.locator(".jp-Cell .cm-content").first.click()
    status = notebook.locator("#jp-main-statusbar", has_text="Python (Pyodide) | Idle")
    status.wait_for(timeout=90_000)
    with notebook.context.expect_event("request", lambda request: request.url.endswith("/wait")):
        notebook.keyboard.press("Shift+Enter")

    for moves in range(2, 7):
        table.tap("stock")
        expect(figures).to_contain_text(f"Trekk {moves}")
    page.add_init_script("navigator.storage.persist = async () => { window.isAsked = true }")
    page.goto(f"{address}play.html?lesson=ess på")
    table.drag("7H", "t2")
    press(page, "type")
    page.get_by_label("Navn", exact=True).fill("Åse")
    page.keyboard.press("Enter")
    page.wait_for_function("window.isAsked")

    requests[0].fulfill(body="")
    notebook.locator(".kabal-app").hover()
    expect(notebook.locator(".kabal-figures")).to_contain_text("Trekk 6")
    expect(notebook.locator(".kabal-still")).to_contain_text("Trekk 6")
    expect(notebook.locator(".kabal-still")).to_be_hidden()
    with page.expect_download() as downloading:
        press(page, "hand_in")
    lessons = json.loads(downloading.value.path().read_bytes())["lessons"]
    assert [(each["step"], each["tasks"][0]["outcome"]) for each in lessons] == [
        (0, "solved"),
        (1, None),
    ]
    page.goto(f"{address}play.html")
    expect(figures).to_contain_text("Trekk 6")


@pytest.mark.parametrize(
    ("program", "opened"), [("WebKitWebDriver", open_webkit), ("firefox-esr", open_firefox)]
)
def test_in_another_browser_a_game_is_left_for_a_lesson_and_comes_back(
    address, lacking, tmp_path, program, opened
):
    if not shutil.which(program):
        lacking(f"{program} is missing: install webkit2gtk-driver, xvfb and firefox-esr")
    with opened(tmp_path) as browser:
        browser.go(f"{address}play.html?game=turn1&deal=1")
        browser.tap("[data-pile=stock]")
        browser.wait_for_text("Trekk 1")
        browser.run("window.isLeft = true")  # which a page in the back/forward cache keeps
        browser.go(f"{address}play.html?lesson=yukon")
        browser.wait_for_text("Steg 1 av")
        browser.run("history.back()")
        browser.wait_for("location.search.includes('game=') && !window.isLeft")
        browser.wait_for_text("Trekk 1")
        browser.tap("[data-pile=stock]")
        browser.wait_for_text("Trekk 2")
