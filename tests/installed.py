"""Plays and solves with an installed package. `.ci/install` runs it outside the checkout."""

import sys
from importlib.resources import files

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

import kabal_widget
from kabal_widget import (
    FreeCell,
    Klondike,
    Pyramid,
    SearchTree,
    Spider,
    Yukon,
    lesson,
    lessons,
    load,
    play,
)

assert "numba" not in sys.modules
game = Klondike(1, turn=3)
game.move("AH")
game.save("saved.json")
assert load("saved.json").score == 15
assert len(game.replay().moves) == 1
assert "<svg" in game.to_svg()
assert all(lesson(name, language="nb").text for name in lessons())
assert play("freecell").game.moves == ()
game._handle_custom_msg({"intent": "draw"}, [])
assert len(game.moves) == 2
assert SearchTree(game.position).get_state()["_esm"]

# With ipywidgets 7 too, a notebook gets the widget and then its still.
shell = InteractiveShell.instance()
shell.kernel = None
with capture_output() as shown:
    display(board := game.copy())
    board.close()
del shell.kernel
assert ["<img" in output.data.get("text/html", "") for output in shown.outputs] == [False, True]

if "--without-numba" in sys.argv:
    sys.modules["numba"] = None
    assert "rule of thumb" in game.hint().text
else:
    assert "site-packages" in kabal_widget.__file__
    assert files("kabal_widget").joinpath("assets/examples/01-play.ipynb").is_file()
assert kabal_widget.evaluate({"a": kabal_widget.agents.greedy}, "pyramid", games=9).wins["a"]
for kind in Klondike, FreeCell, Yukon, Spider, Pyramid:
    board = kind(1)
    board.move(board.position.legal_moves()[0])
    board.save("saved.json")
    assert load("saved.json").position == board.position != kind(1).position
for board in FreeCell(1), Pyramid(3, winnable=True):
    assert board.review().deal_verdict == "winnable"
    assert "a win in" in board.hint(peek=True).text
    for move in board.solve().moves:
        board.move(move)
    assert board.is_won
