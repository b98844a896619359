"""The compiled solver in a built site's Python: under Node, and on the pages."""

import json
import re

import pytest
from playwright.sync_api import expect

from kabal_widget import Klondike, Rules, solve
from kabal_widget.core.registry import MODES
from kabal_widget.solver import compiling
from kabal_widget.solver.choosing import is_compiled
from tests.browser.answers import answer_all, played
from tests.browser.lab import PATIENCE_MS, press
from tests.browser.pyodide import asking, starting_in_a_worker, under_node
from tests.browser.site import paste_game
from tests.browser.table import Table

pytestmark = pytest.mark.xdist_group("site")

_SAMPLED = ("turn1", "turn3", "yukon", "pyramid", "canfield")
#: With these, each compiled search and each fair player runs.
FEW = [
    *(("solved", mode, 2, 50_000) for mode in ("turn3", "freecell", "yukon", "spider2", "golf")),
    *(("hints", mode, 2, 3) for mode in ("turn1", "yukon", "spider4", "pyramid", "spiderette")),
    ("shortest", "freecell", 2, 30_000),
    ("surveyed", "freecell", 2**32, 5),
]
MANY = [
    *FEW,
    *(
        ("solved", name, deal, 40_000 if is_compiled(mode.sample) else 300)
        for name, mode in MODES.items()
        for deal in (3, 4, 5)
    ),
    *(("hints", name, 6, 4) for name in MODES),
    ("hints", "turn1", 1, 300),  # to the end of the game
    ("shortest", "pyramid", 1, 100_000),
    *(("advice", mode, 2, 12) for mode in _SAMPLED),
    *(("review", mode, 3, 8) for mode in _SAMPLED),
]


def check_answers(questions, text):
    assert text.startswith("["), text
    there, here = (json.loads(each) for each in (text, answer_all(json.dumps(questions))))
    for question, (answer, _), (native, _) in zip(questions, there, here, strict=True):
        assert answer == native, question


def test_under_node_every_game_gives_the_native_answers(site_folder):
    text, logged = under_node(site_folder / "kabal", asking(MANY))
    assert "can't be used" not in logged
    check_answers(MANY, text)


def test_in_chromium_the_answers_are_the_native_ones(site_page, address):
    site_page.goto(address)
    site_page.evaluate(starting_in_a_worker(address, asking(FEW)))
    check_answers(FEW, site_page.wait_for_function("window.result").json_value())


def test_in_another_browser_the_answers_are_the_native_ones(address, other_browser):
    other_browser.go(address)
    other_browser.run(starting_in_a_worker(address, asking(FEW)))
    check_answers(FEW, other_browser.wait_for("window.result"))


SHORT_OF_MEMORY = """
import contextlib, pyodide_js
from kabal_widget import Rules, solve
from kabal_widget.engine import freecell

def ending(start, **limits):
    result = solve(start, time_limit=None, progress=False, **limits)
    return f"{result.verdict} {result.limit}"

hard = Rules.named("forty-thieves").deal(1)
found = [ending(hard), pyodide_js._module.HEAPU8.length < 256 * 2**20]
found.append(ending(freecell.deal(11982), memory_limit=100_000))
import numpy
hoard = []
with contextlib.suppress(MemoryError):
    while True:
        hoard.append(numpy.empty(2**25, numpy.uint8))
" | ".join(map(str, [*found, ending(hard)]))"""


def test_a_search_keeps_to_a_tablets_memory_and_outlives_a_refusal(site_folder):
    text, _ = under_node(site_folder / "kabal", SHORT_OF_MEMORY)
    assert text == "unknown memory_limit | True | unwinnable None | unknown memory_limit"


STALE = """
import pathlib, kabal_widget.solver as solver
from kabal_widget.engine import freecell
with pathlib.Path(solver.__file__).with_name("table.py").open("a") as file:
    file.write("# changed")
f"{solver.solve(freecell.deal(748838)).verdict} {solver.is_available()}"
"""


def test_a_stale_module_gives_way_to_the_plain_search(site_folder):
    text, logged = under_node(site_folder / "kabal", STALE)
    assert text == "winnable False"
    assert "kernels.wasm can't be used: it was compiled from other sources" in logged


def hold_numpy(page):
    """Gives the list of the requests for numpy, which wait until the test answers them."""
    held = []
    page.context.route("**/numpy-*.whl", lambda route: held.append(route))
    return held


def test_the_table_plays_while_numpy_comes_and_then_has_the_real_solver(site_page, address):
    page, game, held = site_page, Klondike(1, language="nb"), hold_numpy(site_page)
    with page.context.expect_event("request", lambda request: "numpy" in request.url):
        page.goto(f"{address}play.html?game=turn1&deal=1")
        expect(page.get_by_role("img", name="Klondike")).to_be_visible()
    Table(page).tap("stock")
    game.move("draw")
    Table(page).expect(game.position)
    press(page, "review")
    held[0].continue_()
    halt = page.locator("[data-action=halt]")
    halt.wait_for(state="attached")
    expect(halt).to_be_hidden()
    chance = round(100 * game.review().chances[1])
    expect(page.locator(".kabal-review")).to_contain_text(re.compile(rf"janse {chance}\s%"))
    press(page, "back")
    press(page, "hint")
    expect(page.locator("[data-tone=hint]")).to_contain_text(game.hint().text)

    # A review that takes minutes, beside a second job that is as long.
    paste_game(page, played("forty-thieves", 2, 60))
    for _ in range(2):
        press(page, "hint")
        expect(page.locator("[data-tone=hint]:visible")).to_be_visible()
    press(page, "review")
    expect(halt).to_contain_text("Stopp")
    halt.click()
    expect(halt).to_contain_text("Fortsett")


def test_while_numpy_cant_be_fetched_the_plain_search_serves(site_page, address):
    page, hint = site_page, site_page.locator("[data-tone=hint]")
    page.context.route("**/numpy-*.whl", lambda route: route.abort())
    reason = re.compile("can't be used.*numpy.*could not be fetched")
    with page.expect_console_message(lambda message: bool(reason.search(message.text))):
        page.goto(f"{address}play.html?game=turn1&deal=1")
    press(page, "hint")
    expect(hint).to_contain_text("tommelfingerregel")
    page.context.unroute("**/numpy-*.whl")
    page.wait_for_timeout(1000 * compiling._RETRY_SECONDS)
    Table(page).tap("stock")
    expect(hint).to_be_hidden()
    press(page, "hint")
    game = Klondike(1, language="nb")
    game.move("draw")
    expect(hint).to_have_text(game.hint().text)


_KEPT = """async () => {
  const result = request => new Promise(done => request.onsuccess = () => done(request.result));
  const database = await result(indexedDB.open(new URL("kabal/worker.js", location.href).href));
  const keys = await result(database.transaction("files").objectStore("files").getAllKeys());
  return keys.some(key => String(key).endsWith("/asyncio/__init__.pyc"));
}"""


def test_a_later_visit_with_winnable_deals_waits_for_numpy_only_if_it_must(site_page, address):
    page, requests = site_page, []
    page.goto(f"{address}play.html?game=turn1")
    press(page, "settings")
    page.locator("input[name=winnable]").check()
    for _ in range(PATIENCE_MS // 500):
        if is_kept := page.evaluate(_KEPT):
            break
        page.wait_for_timeout(500)
    assert is_kept

    # The plain search wins no deal of this game in time, and no surveyed deal can stand in.
    page.goto("about:blank")
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(f"{address}play.html?game=stor")
    page.wait_for_url("**deal=*")
    assert any("numpy" in url for url in requests)
    start = Rules(decks=2, columns=[8] * 13, cells=4).deal(int(page.url.rpartition("=")[2]))
    assert solve(start, shorten=False).verdict == "winnable"

    hold_numpy(page)
    for game in ("spider4", "Vår egen"):
        page.goto(f"{address}play.html?game={game}")
        expect(page.locator(".kabal-table")).to_be_visible()
