"""The site with `--pyodide`, as a class and its teacher use it."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from kabal_widget import Rules, catalogue
from kabal_widget.engine import freecell, pyramid
from kabal_widget.solver import solve, wait_until_ready
from tests.browser.lab import AXE, press
from tests.browser.table import Table
from tests.browser.tours import follow, play_each_game

pytestmark = pytest.mark.xdist_group("site")


def check_accessible(page):
    page.evaluate(AXE.read_text())
    assert page.evaluate("async () => (await axe.run()).violations.map(each => each.id)") == []


def test_a_game_from_a_link_is_won_across_a_reload(site_page, address):
    page = site_page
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


def test_the_teachers_own_game_is_played_and_kept(site_page, address):
    page = site_page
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


def test_a_file_with_a_games_name_leaves_that_game_as_it_is(site_page, address):
    page = site_page
    page.goto(address)
    links = page.get_by_role("listitem").filter(has_text="Yukon").locator("a[href*='game=']")
    own, usual = (link.get_attribute("href") for link in links.all())
    for link, title in ((own, "Yukon, "), (usual, "Yukon · ")):
        page.goto(address + link)
        expect(page.locator(".kabal-title")).to_contain_text(title)


def test_a_lesson_is_finished_handed_in_and_reported(site_page, address, tmp_path):
    page = site_page
    page.goto(address)
    check_accessible(page)
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.get_by_role("link", name="Ess <først>").click()
    expect(page.locator(".preview")).to_contain_text("Ess <først>Snu et kort.")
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
    assert [url for url in requests if re.search("numpy|kernels", url)] == []
    assert any("anywidget" in url for url in requests)  # so the worker's requests are seen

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
    wait_until_ready("freecell")
    states = solve(freecell.deal(1), shorten=False).states
    expect(page.locator(".jp-OutputArea").first).to_contain_text(f"{states} states, winnable")
    page.keyboard.press("Shift+Enter")
    for action in ("lessons", "lesson_pyramid", "back", "to_game"):
        press(page, action)
    expect(page.locator(".kabal-app .kabal-table")).to_be_visible()


def test_the_page_says_when_nothing_can_be_stored_and_when_a_link_is_wrong(site_page, address):
    page = site_page

    def forbid(route):
        source = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
        route.fulfill(body=source + route.fetch().text(), content_type="text/javascript")

    page.context.route("**/worker.js", forbid)
    page.goto(f"{address}play.html?lesson=borte")
    expect(page.get_by_role("alert")).to_contain_text("lar ikke siden lagre")
    expect(page.get_by_role("alert")).to_contain_text("ingen leksjon som heter 'borte'")


def test_a_busy_notebook_rolls_back_nothing_that_another_tab_saves(site_page, address):
    page = site_page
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


def test_in_another_browser_a_game_is_left_for_a_lesson_and_comes_back(address, other_browser):
    browser = other_browser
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
