"""A teacher's site, which the tests of the site share."""

from tests.browser.servers import write_notebook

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
from kabal_widget import FreeCell, SearchTree, progress, solve, survey
start = FreeCell(1).position
tree = SearchTree(start)
display(tree)
for move in start.legal_moves()[:4]:
    time.sleep(0.5)
    tree.add(start.after(move), start)
time.sleep(0.5)
import numpy
print(solve(start, shorten=False).states, "states,", *survey("pyramid", [1]).verdicts.values())
print(progress("Åse"))"""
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


def write_material(root):
    """Gives the teacher's files."""
    (root / "ess på.toml").write_text(LESSON, encoding="utf-8")
    write_notebook(root / "tre.ipynb", [NOTEBOOK, "from kabal_widget import play; play()"])
    write_notebook(root / "opptatt.ipynb", [BUSY])
    (root / "Vår egen.toml").write_text(GAME, encoding="utf-8")
    (root / "yukon.toml").write_text('game = "yukon"\nbuild = "suit"')
    (root / "stor.toml").write_text(f"decks = 2\ncolumns = {[8] * 13}\ncells = 4")
    names = "ess på.toml", "Vår egen.toml", "tre.ipynb", "opptatt.ipynb", "yukon.toml"
    return [root / name for name in (*names, "stor.toml")]
