"""Presses that come faster than Python's answers: each counts, and the screen ends as Python."""

import pytest
from playwright.sync_api import expect

from kabal_widget import FreeCell
from kabal_widget.core.registry import read_position
from kabal_widget.engine import klondike
from tests.positions import played
from tests.replays import DEAL_1

REPLAY = f"player = FreeCell(1).replay({DEAL_1.read_text()!r})"
PRESSES = 15


@pytest.fixture(autouse=True)
def _far_from_the_kernel(lab):
    with lab.slow_connection(150):
        yield


def click_quickly(lab, selector):
    target = lab.page.locator(f".kabal {selector}:visible").last
    target.hover()
    for _ in range(PRESSES):
        lab.page.mouse.down()
        lab.page.mouse.up()
        lab.page.wait_for_timeout(70)


def middle(lab, selector):
    box = lab.page.locator(f".kabal {selector}:visible").last.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_screen(lab, position):
    lab.table.expect(read_position(lab.value(f"{position}.to_dict()"), partial=True))


@pytest.mark.parametrize("cell", ["game = Klondike(1); game", "app = play(); game = app.game; app"])
def test_draws_and_undos(lab, cell):
    lab.run(cell, wait_for=".kabal-table")
    click_quickly(lab, "[data-pile=stock]")
    lab.expect("len(game.moves)", PRESSES)
    expect_screen(lab, "game.position")
    click_quickly(lab, "[data-action=undo]")
    lab.expect("len(game.moves)", 0)
    expect_screen(lab, "game.position")


def test_undo_and_redo_count_before_python_has_enabled_them(lab):
    lab.run("game = FreeCell(1); game")
    undo, redo = (middle(lab, f"[data-action={name}]") for name in ("undo", "redo"))
    for point in (lab.table.point("6S"), undo, redo, undo):
        lab.page.mouse.click(*point)
    lab.expect("(game._live.history.played, game._live.history.length)", (0, 1))
    lab.page.mouse.click(*redo)
    lab.expect("len(game.moves)", 1)


def test_a_double_click_in_a_dialog_leaves_the_table_alone(lab):
    lab.run("game = FreeCell(1); game.move('6S c1'); game")
    lab.press("restart")
    lab.page.mouse.dblclick(*middle(lab, "[data-action=confirm]"), delay=60)
    lab.page.wait_for_timeout(500)  # for a stray tap to reach Python
    assert lab.value("(len(game.moves), game._live.status[1])") == (0, "move")


def test_a_tap_on_the_waste_right_after_a_draw_is_of_the_new_card(lab):
    lab.run("game = Klondike(1); game")
    stock, waste = lab.table.point("stock"), lab.table.point("waste")
    lab.page.mouse.click(*stock)
    lab.page.mouse.click(*waste)
    lab.table.expect(played(klondike.deal(1), "draw, 4H t3"))


@pytest.mark.parametrize("ending", ["", ".compare(['9C c1'])"], ids=["player", "comparison"])
def test_steps_of_a_replay(lab, ending):
    line = FreeCell(1).replay(DEAL_1).positions
    lab.run(f"{REPLAY}{ending}; player")
    click_quickly(lab, "[data-action=next]")
    lab.expect("player.step", PRESSES)
    lab.table.expect(line[PRESSES])
    lab.table.keys("ArrowRight", "ArrowRight", "End")
    lab.expect("player.step", len(line) - 1)
    lab.table.expect(line[-1])


def test_a_replay_never_runs_backwards(lab):
    lab.run(f"{REPLAY}; player.speed = 8; player")
    shown = lab.page.locator(".kabal-player-counter").evaluate_handle(
        """counter => {
          const steps = [];
          const note = () => steps.push(Number.parseInt(counter.textContent));
          new MutationObserver(note).observe(counter, {childList: true, characterData: true});
          return steps;
        }"""
    )
    lab.press("play")
    lab.expect("player.step > 24")
    steps = shown.json_value()
    assert steps == sorted(steps)
    assert set(steps) >= set(range(1, 25))


def test_steps_of_a_lesson(lab):
    lab.run("course = lesson('klondike'); course", wait_for=".kabal-table")
    click_quickly(lab, "[data-action=next]")
    lab.expect("course.step", PRESSES)
    expect(lab.page.locator(".kabal-lesson-head")).to_contain_text(f"Step {PRESSES + 1} ")
    expect_screen(lab, "course.game.position")


def test_steps_of_a_review(lab):
    game = "game = Klondike(1)\nfor _ in range(20): game.draw()"
    lab.run(f"{game}\nreview = game.review(); review", wait_for=".kabal-table")
    click_quickly(lab, "[data-action=earlier]")
    lab.expect("len(review._board.moves)", 20 - PRESSES)
    expect_screen(lab, "review._board.position")


def test_steps_down_a_search_tree(lab):
    grow = "for pair in zip(line[1:], line): tree.add(*pair)"
    lab.run(f"{REPLAY}; line = player.positions; tree = SearchTree(line[0])\n{grow}\ntree")
    lab.page.locator(".kabal-tree-surface").focus()
    for _ in range(PRESSES):
        lab.table.keys("ArrowDown")
        lab.page.wait_for_timeout(70)
    lab.expect("tree.node", PRESSES)
    expect_screen(lab, "tree.position")
