"""A board in JupyterLab, beside a bare anywidget: `python -m benchmarks.table`."""

import statistics
import time
from itertools import pairwise

from benchmarks.comparing import report
from kabal_widget.engine import from_dict
from tests.browser.lab import Lab, open_lab
from tests.browser.test_notebook import expect_screen_to_equal_python, flail

BARE = '''
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = """export default { render({model, el}) {
      el.innerHTML = "<button class=bare>0</button>";
      el.onpointerup = () => model.send({});
      model.on("change:count", () => { el.firstChild.textContent = model.get("count") });
    }}"""
    count = traitlets.Int().tag(sync=True)
bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "count", bare.count + 1))
bare'''

#: From the release of the button to the end of the frame that shows a change in an element.
AWAIT_PAINT = """element => {
  window.painted = new Promise(resolve => addEventListener("pointerup", ({timeStamp}) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    }).observe(element, {childList: true, subtree: true});
  }, {once: true, capture: true}));
}"""
RECORD_FRAMES = """() => {
  window.frameTimes = [];
  const record = time => { frameTimes.push(time); requestAnimationFrame(record) };
  requestAnimationFrame(record);
}"""


def click_to_paint(lab: Lab, clicked, changed) -> float:
    changed.evaluate(AWAIT_PAINT)
    clicked.click()
    milliseconds = lab.page.evaluate("painted")
    lab.page.wait_for_timeout(450)
    return milliseconds


def report_spread(what: str, ours: list[float], bare: list[float] | None = None) -> None:
    for name, cut in (("median", 9), ("95th percentile", 18)):
        other = bare and statistics.quantiles(bare, n=20)[cut]
        report(f"{what}, {name} ms", statistics.quantiles(ours, n=20)[cut], other, "bare")


def first_board(lab: Lab) -> None:
    """A cell that imports the package, in a kernel that hasn't, until the cards are drawn."""
    lab.run("1", wait_for=None)
    lab.restart_kernel()
    lab.page.evaluate(
        "source => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(source)",
        "from kabal_widget import FreeCell\nFreeCell(1, hints=False)",
    )
    began = time.monotonic()
    lab.command("notebook:run-all-cells", wait=False)
    lab.page.wait_for_function("document.querySelector('[data-card]')")
    report("import to the first board, seconds", time.monotonic() - began)


def latency(lab: Lab) -> None:
    lab.run(BARE, "game = Klondike(1, hints=False); game")
    button, table = lab.page.locator(".bare"), lab.table
    bare, draws, taps = [], [], []
    for _ in range(60):
        bare.append(click_to_paint(lab, button, button))
        draws.append(click_to_paint(lab, table.find("stock"), table.find("waste")))
        taps.append(click_to_paint(lab, table.find("AH"), table.find("fH")))
        lab.execute("game.undo()")
    report_spread("a draw, click to paint", draws, bare)
    report_spread("a card's move, click to paint", taps, bare)


def dragging(lab: Lab) -> None:
    lab.run("game = FreeCell(1, hints=False); game")
    lab.table.hold("6S", "t1")
    lab.page.evaluate(RECORD_FRAMES)
    for name in ["t8", "c1", "fS", "t1"] * 2:
        lab.page.mouse.move(*lab.table.point(name), steps=40)
    times = lab.page.evaluate("frameTimes")
    lab.page.mouse.up()
    report("a drag, frames a second", 1000 * (len(times) - 1) / (times[-1] - times[0]))
    report_spread("a drag's frames", [b - a for a, b in pairwise(times)])


def strain(lab: Lab) -> None:
    lab.run("game = Klondike(1, turn=3, hints=False); game")
    began = time.monotonic()
    lab.execute("for _ in range(9_999): game.draw()\ngame.move('AH')")
    lab.table.expect(from_dict(lab.value("game.position.to_dict()")))
    report("10,000 scripted moves, until the screen agrees, seconds", time.monotonic() - began)

    for game in ("Klondike", "FreeCell", "Yukon", "Spider", "Pyramid"):
        lab.run(f"game = {game}(1, mark_moves=True); game.solve(); game")
        flail(lab, 500, seed=2)
        expect_screen_to_equal_python(lab)
        notices = lab.page.locator(".kabal-notice:not(:empty)").count()
        report(f"500 random gestures on {game}: errors", len(lab.errors) + notices)
        report("  the times that Python spoke", lab.value("game._live.status.serial"))

    began = time.monotonic()
    # In two cells, since JupyterLab folds away a cell's outputs after the fiftieth.
    cell = "for deal in range({}, {}): display(FreeCell(deal, hints=False))"
    lab.run(cell.format(1, 26), cell.format(26, 51))
    lab.page.locator(".jp-Cell").last.scroll_into_view_if_needed()
    lab.page.wait_for_function("document.querySelectorAll('[data-card]').length === 50 * 52")
    lab.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    report("50 boards in a notebook, seconds", time.monotonic() - began)
    lab.table.root.scroll_into_view_if_needed()
    card, cell = lab.table.find("6S"), lab.table.find("c1")
    report("a move among them, click to paint, ms", click_to_paint(lab, card, cell))


def main() -> None:
    with open_lab() as lab:
        for measure in (first_board, latency, strain, dragging):
            measure(lab)
            lab.execute("import ipywidgets; ipywidgets.Widget.close_all()")


if __name__ == "__main__":
    main()
