"""What `SearchTree.add` costs, and how a large tree responds in JupyterLab."""

import os
import statistics
import time
from itertools import islice
from pathlib import Path

from benchmarks.comparing import report, timed
from benchmarks.player import SCRUB, report_frames, report_opening
from kabal_widget import SearchTree
from kabal_widget.engine import freecell
from kabal_widget.widgets.tree.drawing import Drawing
from tests.browser.lab import open_lab
from tests.replays import breadth_first

NODES = 50_000
_IN_THE_KERNEL = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
from benchmarks.tree import filled, visits
tree = filled(visits())"""
ZOOM = """const {x, y, width, height} = element.getBoundingClientRect();
    const at = {clientX: x + width / 2, clientY: y + height / 2, ctrlKey: true};
    const deltaY = frame < frames / 2 ? -12 : 12;
    element.dispatchEvent(new WheelEvent("wheel", {...at, deltaY}))"""


def visits():
    return list(islice(breadth_first(freecell.deal(1)), NODES - 1))


def filled(visits):
    tree = SearchTree(visits[0][1], colour_by="h", sort_by="h")
    expanded = None
    for position, parent, depth in visits:
        if parent is not expanded:
            tree.expand(expanded := parent)
        tree.add(position, parent, g=depth, h=position.cells.count(None))
    return tree


def report_selecting(lab):
    lab.page.locator(".kabal-tree-surface").focus()
    seconds = []
    for key in ["ArrowDown"] * 3 + ["ArrowRight"] * 6:
        shown, began = lab.page.locator(".kabal-tree-facts").text_content(), time.monotonic()
        lab.page.keyboard.press(key)
        changed = "old => document.querySelector('.kabal-tree-facts').textContent !== old"
        lab.page.wait_for_function(changed, arg=shown)
        seconds.append(time.monotonic() - began)
    report("from selecting a node to its table, ms", 1000 * statistics.median(seconds))


def main():
    searched = visits()
    tree, seconds = timed(lambda: filled(searched))
    report("add, with its share of expand, CPU µs", 1e6 * seconds / NODES)
    report("laying it out, CPU s", timed(lambda: Drawing.of(tree._nodes, NODES))[1])
    report("to_records, CPU s", timed(tree.to_records)[1])
    tree.close()
    with open_lab() as lab:
        lab.execute(_IN_THE_KERNEL)
        lab.expect("tree._is_watching", False)
        report_opening(lab, f"{NODES} nodes open", "tree", ".kabal-tree-surface")
        report_frames(lab, "zooming", ".kabal-tree-surface", ZOOM)
        report_frames(lab, "the steps", ".kabal-tree-order input", SCRUB)
        report_selecting(lab)
    report("load average", os.getloadavg()[0])


if __name__ == "__main__":
    main()
