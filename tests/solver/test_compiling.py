import os
from pathlib import Path

import pytest

from kabal_widget.solver import is_available, is_ready, prepare, wait_until_ready
from tests.solver.scripts import run_script


def test_a_game_is_ready_once_it_has_been_waited_for():
    wait_until_ready("freecell")
    assert is_available()
    assert is_ready("freecell")


@pytest.mark.parametrize("function", [prepare, is_ready, wait_until_ready])
def test_an_unknown_game_is_refused(function):
    with pytest.raises(ValueError, match="'klondike', 'freecell'"):
        function("penguin")


def test_importing_and_asking_do_not_import_numba(tmp_path):
    source = """
        import sys, kabal_widget, kabal_widget.solver as solver
        print(solver.is_available(), solver.is_ready("freecell"), "numba" in sys.modules)
    """
    assert run_script(tmp_path, source) == "True False False"


@pytest.mark.parametrize("module", ["numba", "llvmlite"], ids=["missing", "broken"])
def test_without_numba_the_plain_search_does_the_work(tmp_path, module):
    source = f"""
        import logging, sys
        sys.modules[{module!r}] = None
        logging.getLogger("kabal_widget").addHandler(logging.NullHandler())
        from kabal_widget import solver
        from kabal_widget.engine import freecell
        solver.wait_until_ready("freecell")
        print(solver.solve(freecell.deal(1), progress=False).verdict)
        print(solver.survey("klondike", [1], progress=False).verdicts[1])
        print(solver.is_available(), solver.is_ready("freecell"))
    """
    assert run_script(tmp_path, source).split() == ["winnable", "winnable", "False", "True"]


def test_a_missing_kernel_affects_its_own_game_alone(tmp_path):
    source = """
        import logging, sys
        sys.modules["kabal_widget.games.freecell.search"] = None
        logging.getLogger("kabal_widget").addHandler(logging.StreamHandler(sys.stdout))
        from kabal_widget import solver
        from kabal_widget.engine import freecell, klondike
        print(solver.solve(freecell.deal(1), progress=False).verdict)
        solver.solve(klondike.deal(1), progress=False)
        print("kabal_widget.games.klondike.search" in sys.modules)
    """
    warning, *found = run_script(tmp_path, source).splitlines()
    assert ("freecell.search can't be used" in warning, found) == (True, ["winnable", "True"])


def test_while_the_solver_compiles_the_buttons_search(tmp_path):
    source = f"""
        import sys, threading
        sys.path.insert(0, {str(Path(__file__).parents[2])!r})
        from kabal_widget import FreeCell, Klondike, solver
        from kabal_widget.coach import dealing
        from kabal_widget.solver import compiling
        from tests.browser_side import press, view

        compiling._importing.acquire()  # so that no compile ends
        dealing.random_deal = lambda: 748838  # an easy one, since a hard one waits for the compile
        game, hiding = FreeCell(1, winnable=True), Klondike(1)
        for board in game, hiding:
            press(board, "hint")
        print("a win in" in view(game)["status"]["text"], "thumb" in view(hiding)["status"]["text"])
        press(game, "review")
        print(game.on_show.deal_verdict)
        press(game, "new_game")
        print(game.deal == 748838, solver.is_ready("freecell"))
    """
    assert run_script(tmp_path, source).split() == ["True", "True", "winnable", "True", "False"]


def test_with_neither_numba_nor_threads_the_buttons_search_on_the_event_loop(tmp_path):
    source = """
        import asyncio, sys, threading
        sys.modules["numba"] = None
        from kabal_widget import FreeCell, play, runtime
        runtime.has_threads, threading.Thread.start = lambda: False, None

        async def press(board, button, is_done):
            board._handle_custom_msg({"intent": "press", "button": button}, [])
            print(bool(is_done()))
            while not is_done():
                await asyncio.sleep(0.01)

        async def main():
            for game in FreeCell(1, winnable=True), play("freecell", winnable=True).game:
                game.new_game(1)
                await press(game, "hint", lambda: "a win in" in game._describe()["status"]["text"])
                await press(game, "review", lambda: game.on_show is not game)
                await press(game, "new_game", lambda: game.deal != 1)

        asyncio.run(asyncio.wait_for(main(), 120))
    """
    assert run_script(tmp_path, source).split() == ["False"] * 6


def test_a_compile_blocks_neither_a_stopped_solve_nor_the_exit(tmp_path):
    source = """
        import threading
        from kabal_widget import solver
        from kabal_widget.engine import freecell
        from numba.core import event

        class Listener(event.Listener):
            def on_start(self, _): pass
            def on_end(self, _): under_way.set()

        under_way = threading.Event()
        event.register("numba:compile", Listener())
        solver.prepare("freecell")
        solver.prepare("freecell")
        result = solver.solve(freecell.deal(1), stop=under_way, progress=False)
        print(result.limit, solver.is_ready("freecell"), threading.active_count())
    """
    assert run_script(tmp_path, source, NUMBA_CACHE_DIR=tmp_path) == "stop False 2"


def test_a_solve_and_a_survey_do_not_wait_for_the_fair_player(tmp_path):
    source = """
        import sys
        from kabal_widget import solver
        from kabal_widget.engine import klondike
        solver.solve(klondike.deal(1), progress=False)
        solver.survey("klondike", [1], progress=False)
        print("kabal_widget.games.klondike.fair" in sys.modules, solver.is_ready("klondike"))
        solver.wait_until_ready("klondike")
        print(solver.is_ready("klondike"))
    """
    assert run_script(tmp_path, source).split() == ["False", "False", "True"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_process_forked_while_the_solver_gets_ready_solves(tmp_path):
    source = """
        import multiprocessing, time
        from kabal_widget import solver
        from kabal_widget.engine import freecell

        def verdict(deal):
            return solver.solve(freecell.deal(deal), progress=False).verdict

        solver.prepare("freecell")
        time.sleep(0.1)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.apply_async(verdict, [1]).get(120))
    """
    assert run_script(tmp_path, source, PYTHONWARNINGS="ignore") == "winnable"
