"""A board among the notebook's keys, cells, kernel and views."""

import random

import pytest
from playwright.sync_api import expect

from kabal_widget.engine import freecell, from_dict, klondike
from tests.browser.lab import open_lab
from tests.browser.table import Table

# With the lock, since some versions of JupyterLab deliver a click while a cell runs.
BUSY_WITH_THE_LOCK = "from kabal_widget.widgets.base import LOCK\nwith LOCK: wait()"


def expect_screen_to_equal_python(lab):
    lab.table.expect(from_dict(lab.value("game.position.to_dict()")))
    lab.table.settle()
    strays = lab.table.root.evaluate(
        """table => [...table.querySelectorAll(".kabal-card")].filter(card =>
             card.children.length !== 1 || getComputedStyle(card).translate !== "none").length"""
    )
    assert strays == 0


def test_keys_never_reach_the_notebook_but_shift_enter_does(lab):
    lab.run("game = Klondike(1); game", "1", "2")
    before = [cell["source"] for cell in lab.cells()]
    lab.table.tap("t1")
    top = lab.table.root.bounding_box()["y"]
    lab.table.keys("ArrowDown", "d", "d", "x", "b", "m", "Shift+M", "Space", "ArrowDown")
    lab.expect("len(game.moves)", 1)
    assert [cell["source"] for cell in lab.cells()] == before
    assert lab.table.root.bounding_box()["y"] == top
    expect(lab.table.root).to_be_focused()
    lab.table.keys("Shift+Enter")
    lab.expect("len(game.moves)", 0)


def test_a_drop_lands_while_the_kernel_is_busy_and_the_board_says_so(lab):
    lab.run("game = FreeCell(1); game")
    with lab.busy_kernel(BUSY_WITH_THE_LOCK):
        lab.table.drag("6S", "c1")
        assert lab.table.piles()["c1"] == ["6S"]
        expect(lab.page.locator(".kabal-notice")).to_contain_text("busy")
    expect(lab.page.locator(".kabal-notice")).to_be_empty()
    lab.expect("len(game.moves)", 1)


@pytest.mark.parametrize("part", [".kabal-status", ".kabal-title", ".kabal-panel"])
def test_no_click_leaves_the_keys_with_the_notebook(lab, part):
    lab.run("game = FreeCell(1); game")
    lab.page.locator(part).click(position={"x": 2, "y": 2})
    lab.table.keys("r", "m", "d", "d")
    assert [cell["cell_type"] for cell in lab.cells()] == ["code"]
    expect(lab.table.root).to_be_visible()


@pytest.mark.usefixtures("slow_connection")
def test_the_focus_comes_back_after_back(lab):
    lab.run("FreeCell(1).replay(['6S c1'])")
    lab.press("take_over")
    lab.press("back")
    lab.table.keys("r")
    expect(lab.page.locator(".kabal-board")).to_have_count(0)
    lab.table.keys("r", "ArrowRight")
    lab.table.expect(freecell.deal(1).after("6S c1"))


@pytest.mark.parametrize("leave", ["launcher:create", "application:close"])
def test_the_clock_stops_behind_another_tab_and_when_the_notebook_is_closed(lab, leave):
    lab.run("app = play('turn1'); app")
    lab.table.tap("stock")
    expect(lab.page.locator(".kabal-still")).to_contain_text("Moves 1")
    lab.command("docmanager:save")  # or closing would ask
    lab.expect("app.game._live.round.clock.is_running")
    # An hour passes on the kernel's clock, just before it hears that the board is in sight again.
    lab.execute(
        "import time, types; from kabal_widget.widgets.live import clock\n"
        "hours = []\n"
        "now = lambda: time.monotonic() + 3600 * len(hours)\n"
        "clock.time = types.SimpleNamespace(monotonic=now)\n"
        "app.game._live.on_sight.append(lambda: hours.append(1))"
    )
    lab.command(leave)
    expect(lab.page.locator(".kabal-table")).to_be_hidden()
    lab.page.evaluate(
        "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )
    lab.command("docmanager:open", path="test.ipynb")
    lab.wait_for_kernel()
    lab.table.tap("stock")
    lab.expect("len(app.game.moves)", 2)
    lab.execute("clock.time = time")
    assert lab.value("hours")
    assert lab.value("app._current.saved.seconds") < 3600


def test_after_ten_thousand_scripted_moves_the_screen_equals_python(lab):
    lab.run("game = Klondike(1, turn=3); game")
    lab.execute("for _ in range(9_999): game.draw()\ngame.move('AH')")
    lab.table.expect(from_dict(lab.value("game.position.to_dict()")))


def test_a_fault_in_python_shows_on_the_board(lab):
    lab.run("game = Klondike(1); game.observe(lambda _: 1 / 0, 'moves'); game")
    lab.table.tap("stock")
    expect(lab.page.locator(".kabal-notice")).to_contain_text("ZeroDivisionError")


def test_two_views_and_two_boards_side_by_side(lab):
    lab.run(
        "import ipywidgets\ngame, other = Klondike(1), FreeCell(1)\n"
        "ipywidgets.HBox([game, game, other])"
    )
    first, second, third = (Table(lab.page, nth) for nth in range(3))
    second.tap("stock")
    third.drag("6S", "c1")
    for table in (first, second):
        table.expect(klondike.deal(1).after("draw"))
    third.expect(freecell.deal(1).after("6S c1"))
    assert lab.value("(len(game.moves), len(other.moves))") == (1, 1)
    assert 250 < first.root.bounding_box()["width"] < 400


def flail(lab, actions, seed):
    """Random clicks, drags and keys, none of which waits for an animation or an answer."""
    generator, mouse, box = random.Random(seed), lab.page.mouse, lab.table.root.bounding_box()
    keys = ["Space", "u", "u", "r", "h", "Enter", "p", "Escape", "ArrowUp", "ArrowRight"]

    def somewhere():
        x, y = generator.uniform(0.02, 0.98), generator.uniform(0.02, 0.7)
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    for _ in range(actions):
        mouse.move(*somewhere())
        mouse.down()
        if generator.random() < 0.4:
            mouse.move(*somewhere())
        if generator.random() < 0.5:
            lab.table.keys(generator.choice(keys))
        mouse.up()


@pytest.mark.parametrize(
    ("board", "slow_connection"),
    [("Klondike(1, turn=3, ", 150), ("FreeCell(1, ", 0), ("Spider(1, ", 150)],
    indirect=["slow_connection"],
)
def test_flailing_during_animations_and_solves_leaves_the_screen_true(lab, board, slow_connection):
    lab.page.emulate_media(reduced_motion="no-preference")
    lab.run(f"game = {board}show_verdict=True); game")
    flail(lab, 60, seed=1)
    assert lab.value("game._live.status[2]") > 10
    expect_screen_to_equal_python(lab)
    expect(lab.page.locator(".kabal-notice")).to_be_empty()


def test_hints_and_a_review_come_where_nothing_from_a_thread_does(lab):
    """As on Colab."""
    lab.run("game = FreeCell(1); game")
    lab.execute(
        "import comm, sys, threading, types\n"
        "kind = type(game.comm); publish = kind.publish_msg\n"
        "is_heard = lambda: threading.current_thread().name != 'kabal_widget'\n"
        "kind.publish_msg = lambda *a, **k: is_heard() and publish(*a, **k)\n"
        "sys.modules['google.colab'] = types.ModuleType('colab')"
    )
    try:
        lab.press("hint")
        expect(lab.page.locator("[data-tone=hint]")).to_contain_text("a win in")
        lab.press("review")
        expect(lab.page.locator(".kabal-review-summary")).to_contain_text("can still be won")
    finally:
        lab.execute("kind.publish_msg = publish; del sys.modules['google.colab']")


def test_the_dark_theme_is_followed(lab):
    lab.run("FreeCell(1)")
    backgrounds = set()
    for is_dark in (False, True):
        lab.set_dark(is_dark)
        panel = lab.page.locator(".kabal-panel")
        backgrounds.add(panel.evaluate("panel => getComputedStyle(panel).backgroundColor"))
    assert len(backgrounds) == 2


def test_a_reload_brings_the_game_back_and_a_dead_kernel_is_said(browser):
    with open_lab(browser) as lab:
        lab.run("game = FreeCell(1); game.move('6S'); game")
        lab.command("docmanager:save")
        lab.page.reload()
        lab.wait_for_kernel()
        position = freecell.deal(1).after("6S c1")
        lab.table.expect(position)
        lab.restart_kernel()
        lab.table.tap("6D")
        expect(lab.page.locator(".kabal-notice")).to_contain_text("run this cell again")


ZOOMED = {
    "board": ("Klondike(1, language='nb')", ["transfer", "rules", "settings"]),
    "app": ("play('turn3', language='nb')", ["deal"]),
    "review": ("FreeCell(1, language='nb').review()", []),
    "player": ("FreeCell(1, language='nb').replay(['6S c1'])", ["export"]),
    "lesson": ("lesson('klondike', language='nb')", []),
    "tree": ("SearchTree(FreeCell(1).position, language='nb')", []),
}


@pytest.mark.parametrize("widget", ZOOMED)
def test_nothing_is_cut_off_at_double_zoom(lab, widget):
    """To a page, 200% zoom on a laptop is a window half as wide and high."""
    cell, dialogs = ZOOMED[widget]
    lab.page.set_viewport_size({"width": 683, "height": 384})
    lab.run(cell, wait_for=".kabal-table")
    cut_off = """frame => [...frame.querySelectorAll("button, select, input, [data-pile]")]
      .filter(each => each.offsetParent)
      .filter(each => each.getBoundingClientRect().right > frame.getBoundingClientRect().right)
      .map(each => each.outerHTML.slice(0, 99))"""
    assert lab.page.locator(".kabal").first.evaluate(cut_off) == []
    for action in dialogs:
        lab.press(action)
        dialog = lab.page.locator(".kabal dialog[open]")
        expect(dialog).to_be_in_viewport(ratio=1)
        assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
        lab.table.keys("Escape")
