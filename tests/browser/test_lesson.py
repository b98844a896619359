import re

import pytest
from playwright.sync_api import expect

from kabal_widget import class_report
from tests.positions import klondike_with

MINE = """course = Lesson(title="Mine", game="klondike", next="freecell", steps=[
    {"text": "Dig <b>out</b> the **[AS]**.", "columns": ["AS | 7H", "8S", "7D"], "hint": "Left.",
     "answer": "7H 8S, AS f", "mistakes": [{"moves": "7D 8S", "reply": "Nothing under it."}]},
    {"text": "Point at the stock.", "point": "stock"},
    {"text": "Well?", "choices": ["No", {"text": "Yes", "right": True}]},
]); course"""
START = klondike_with("AS | 7H", "8S", "7D")


def show(lab, source):
    lab.run(source, wait_for=".kabal-lesson .kabal-table")
    return lab.page.locator(".kabal-lesson-feedback")


def expect_step(lab, number):
    expect(lab.page.locator(".kabal-lesson-head")).to_contain_text(re.compile(f"Ste[pg] {number} "))


@pytest.mark.usefixtures("slow_connection")
def test_a_lesson_by_mouse(lab):
    feedback = show(lab, MINE)
    text = lab.page.locator(".kabal-lesson-text")
    expect(text).to_contain_text("Dig <b>out</b> the A♠")
    expect(text.get_by_role("img", name="ace of spades")).to_be_visible()
    lab.table.drag("7H", "t3")
    expect(feedback).to_contain_text("needs a black 8")
    lab.table.drag("7D", "t2")
    expect(feedback).to_have_text("Nothing under it.")
    lab.table.expect(START.after("7D t2"))
    lab.press("take_back")
    lab.table.expect(START)
    lab.table.drag("7H", "t2")
    lab.table.drag("AS", "fS")
    expect(feedback).to_have_text("Right!")
    lab.press("next")
    expect(lab.table.root).to_have_attribute("data-mode", "point")
    lab.table.tap("stock")
    expect(feedback).to_have_text("Right!")
    lab.press("next")
    text.get_by_role("button", name="Yes").click()
    expect(lab.page.locator(".kabal-lesson-summary")).to_contain_text("3 of 3 tasks")
    assert lab.value("course.solved") == {0: 3, 1: 1, 2: 1}
    lab.press("next")
    expect(lab.page.get_by_role("heading", name="FreeCell: the rules")).to_be_visible()


@pytest.mark.usefixtures("slow_connection")
def test_a_lesson_by_keyboard(lab):
    feedback = show(lab, MINE)
    lab.table.root.focus()
    lab.table.keys("h")
    expect(feedback).to_have_text("Left.")
    lab.table.keys("Enter", "ArrowRight", "Enter")
    lab.table.expect(START.after("7H t2"))
    lab.table.keys("u")
    lab.table.expect(START)
    lab.table.keys("n")
    expect(lab.table.root).to_have_attribute("data-mode", "point")
    lab.table.keys("ArrowLeft", "ArrowUp", "Enter")
    expect(feedback).to_have_text("Right!")
    lab.table.keys("n")
    expect_step(lab, 3)
    lab.table.keys("Shift+Tab", "Enter")
    expect(feedback).to_have_text("Right!")
    lab.table.keys("b")  # takes away the choice that has the focus
    expect_step(lab, 2)
    expect(lab.page.locator(".kabal-lesson [data-action='next']")).to_be_focused()
    assert len(lab.cells()) <= 2


def test_a_name_keeps_the_work_through_a_rerun_and_is_handed_in(lab, accessible, tmp_path):
    show(lab, MINE)
    lab.press("show_me")
    lab.press("next")
    expect_step(lab, 2)
    lab.run_all()
    expect_step(lab, 1)
    accessible()
    lab.press("resume")
    expect_step(lab, 2)
    lab.press("hand_in")
    lab.page.get_by_label("Name", exact=True).press_sequentially("Unn Bø")  # U, N and B are keys
    with lab.page.expect_download() as downloading:
        lab.page.keyboard.press("Enter")
    downloading.value.save_as(tmp_path / "in" / downloading.value.suggested_filename)
    expect(lab.page.locator(".kabal-bar")).to_contain_text("kabal-unn-bø.json")
    expect_step(lab, 2)
    [row] = class_report(tmp_path / "in").to_records()
    assert (row["pupil"], row["lesson"], row["shown"]) == ("Unn Bø", "Mine", 1)


def test_show_me_and_auto_complete(lab):
    feedback = show(lab, "course = lesson('freecell'); course.step = 18; course")
    lab.table.drag("KC", "c2")
    lab.press("complete")
    expect(feedback).to_contain_text("That is a win")
    lab.press("steps")
    lab.page.get_by_role("button", name="4. Down, in alternate colours").click()
    expect_step(lab, 4)
    lab.press("show_me")
    expect(lab.table.find("t5").locator("[data-card='9C']")).to_be_visible()
    assert lab.value("(course.solved, set(course.shown))") == ({3: 0, 18: 1}, {3})


def test_the_height_is_steady_through_the_longest_steps(lab):
    for name in ("klondike", "freecell"):
        show(lab, f"course = lesson({name!r}, language='nb'); course")
        longest = (
            "sorted(range(len(course.steps)), key=lambda i: len(str(course._course.steps[i].text)))"
        )
        panel = lab.page.locator(".kabal-lesson")
        height = panel.evaluate("panel => getComputedStyle(panel).height")
        for step in [*lab.value(longest)[-4:], lab.value("len(course.steps)") - 1]:
            lab.execute(f"course.step = {step}; course.show_me()")
            expect_step(lab, step + 1)
            expect(panel).to_have_css("height", height)  # also when it asks for a name


def test_accessible_in_both_themes_and_on_a_phone(lab, accessible):
    feedback = show(lab, "course = lesson('freecell'); course.step = 7; course.choose(0); course")
    expect(feedback).to_be_visible()
    accessible()
    lab.set_dark(True)
    lab.set_width(360)
    lab.execute("course.language = 'nb'; course.choose(1)")
    expect(feedback).to_contain_text("Riktig")
    accessible()
    assert lab.page.locator(".kabal-lesson").evaluate("e => e.scrollWidth <= e.clientWidth")
