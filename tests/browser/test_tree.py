import pytest
from playwright.sync_api import expect

from kabal_widget import FreeCell
from kabal_widget.engine import freecell
from tests.replays import DEAL_1, MARKUP

START = freecell.deal(1)
FORK = f"""
start = FreeCell(1).position
tree = SearchTree(start)
for move in ("6S c1", "6S c2", "9C c1"):
    tree.add(start.after(move), start, h=len(tree), note={MARKUP!r})
tree"""
WIN = f"""
line = FreeCell(1).replay({DEAL_1.read_text()!r}).positions
tree = SearchTree(line[0], limit=50)
tree"""


def expect_new_picture(lab, act):
    canvas = lab.page.locator(".kabal-tree-surface canvas").element_handle()
    before = canvas.evaluate(
        """async canvas => {
          await new Promise(requestAnimationFrame);
          return canvas.toDataURL();
        }"""
    )
    act()
    lab.page.wait_for_function(
        "([canvas, old]) => canvas.toDataURL() !== old", arg=[canvas, before]
    )


@pytest.mark.usefixtures("slow_connection")
def test_clicks_and_keys_select_a_node_for_python(lab, accessible):
    lab.run(FORK, "kept = 1")
    surface = lab.page.locator(".kabal-tree-surface")
    box = surface.bounding_box()
    surface.click(position={"x": box["width"] / 2 + 28, "y": box["height"] / 2 + 20})
    lab.table.expect(START.after("9C c1"))
    assert lab.value("tree.position == start.after('9C c1')")
    lab.table.keys("ArrowLeft", "d", "d")
    expect(lab.page.locator(".kabal-tree-facts")).to_contain_text("Repeat")
    expect(lab.page.locator(".kabal-tree-labels")).to_contain_text(MARKUP)
    assert len(lab.cells()) == 2
    accessible()
    lab.press("first")
    lab.expect("tree.node", 1)
    expect(surface).to_be_focused()


@pytest.mark.usefixtures("slow_connection")
def test_colours_and_the_visiting_order_change_the_picture(lab, accessible):
    lab.set_dark(True)
    lab.set_width(360)
    lab.run(FORK)
    expect_new_picture(lab, lambda: lab.page.locator(".kabal-tree select").select_option("h"))
    lab.expect("tree.colour_by", "h")
    lab.execute("tree.colour_by = 'note'")
    expect(lab.page.locator(".kabal-tree-colours")).to_have_text(MARKUP)
    expect_new_picture(lab, lambda: lab.page.get_by_role("slider").press("ArrowLeft"))
    lab.expect("tree.node", 2)
    lab.press("play")
    lab.expect("tree.node", 3)
    assert lab.page.locator(".kabal-tree").evaluate("el => el.scrollWidth <= el.clientWidth")
    accessible()


def test_it_grows_while_the_search_runs_and_replays_the_win(lab):
    lab.run(WIN)
    search = """
for parent, position in zip(line, line[1:]):
    tree.add(position, parent)
    if len(tree) == 60:
        tree.add(position, parent)
        wait()"""
    with lab.busy_kernel(search):
        expect(lab.page.locator(".kabal-tree-summary")).to_contain_text("61 nodes, no win")
        expect(lab.page.locator(".kabal-tree-remarks")).to_contain_text("11 nodes are left out")
        expect_new_picture(lab, lambda: lab.press("zoom_in"))
        lab.page.locator(".kabal-tree-surface").hover()
        lab.page.mouse.down()
        expect_new_picture(lab, lambda: lab.page.mouse.move(300, 0))
        lab.page.mouse.up()
    lab.press("win")
    lab.table.expect(FreeCell(1).replay(DEAL_1).positions[-1])
    lab.press("replay")
    lab.expect("tree._guest is not None and tree._guest.positions == line")
    expect(lab.page.locator(".kabal-player")).to_be_visible()


def test_the_slider_steps_through_the_open_list(lab, accessible):
    lab.run(
        "start = FreeCell(1).position; tree = SearchTree(start); tree.expand(start)\n"
        "children = [start.after(move) for move in start.legal_moves()]\n"
        "for n, child in enumerate(children): tree.add(child, start, f=9 - n, g=1, h=n)\n"
        "tree.expand(children[7]); tree.add(start, children[7], f=20, g=2, h=0); tree"
    )
    page = lab.page
    rows, legend = page.locator(".kabal-tree-open tbody tr"), page.locator(".kabal-tree-legend")
    expect(legend).to_contain_text("Expanded 2Open 7Repeat 1")
    lab.press("earlier")
    expect(page.locator(".kabal-tree-order")).to_contain_text("Step 1 of 2")
    expect(legend).to_contain_text("Expanded 1Open 8Repeat 0")
    expect(rows.first.locator("td")).to_have_text(["next8", "2", "1", "7"])
    expect(page.locator(".kabal-tree-facts")).to_contain_text("Node 8 · depth 1 · Open")
    accessible()
    page.get_by_title("Sort by h").click()
    expect(rows.last).to_contain_text("next8")
    lab.expect("tree.sort_by", "h")
    rows.first.click()
    lab.expect("tree.node", 1)
    expect(rows).to_have_count(8)


def test_the_drawing_outlasts_a_change_of_theme_in_a_narrow_window(lab):
    lab.run(FORK)
    lab.page.set_viewport_size({"width": 420, "height": 1800})
    canvas = lab.page.locator(".kabal-tree-surface canvas")
    for is_dark in (True, False):
        lab.set_dark(is_dark)
        expect(canvas).to_have_attribute("height", "200")
