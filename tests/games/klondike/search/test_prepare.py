import subprocess
import sys

WORK_AFTER_PREPARING = """
from numba.core import event
from kabal_widget.engine import klondike
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.games.klondike.search import search
from kabal_widget.games.klondike.fair import fair_plan, prepare
from kabal_widget.runtime import finish
from kabal_widget.solver.search import Budget

prepare()
with event.install_recorder("numba:compiler_lock") as recorder:
    finish(search(klondike.deal(41464, turn=3), Budget(max_states=200_000), "short"))
    game = History.new(klondike.deal(1, turn=3, redeal="reversed"))
    for _ in range(25):
        game = game.after(fair_plan(Knowledge.of(game))[0])
print(len(recorder.buffer))
"""


def test_nothing_is_left_to_compile_or_load_after_prepare():
    assert subprocess.check_output([sys.executable, "-c", WORK_AFTER_PREPARING]).strip() == b"0"
