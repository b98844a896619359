"""The real fc-solve and pyksolve solve what we write, and we replay their answers.

KABAL_WIDGET_SOLVER_DEALS=200 runs fc-solve on deals 1 to 200 in place of a quick share.
"""

import os
import shutil
import subprocess

import pytest

from kabal_widget import SearchTree
from kabal_widget.engine import freecell, klondike
from kabal_widget.formats import to_fc_solve, to_pyksolve, to_standard_notation
from kabal_widget.readers.reading import read_game, read_line, read_search
from tests.readers.texts import DEAL_1, TURN_3, error_of, positions_along, start_of

# The -sn output of these fits neither "one card" nor "as many as allowed".
DEALS = range(1, int(os.environ.get("KABAL_WIDGET_SOLVER_DEALS", "0")) + 1) or (8, 12, 22, 29, 32)
FLAGS = ["", "-m", "-m -sn", "-m -snx", "-p -t -sam", "-p -t -sam -snx", "-s -i -p -t -m"]


@pytest.fixture
def fc_solve(lacking):
    if not shutil.which("fc-solve"):
        lacking("install fc-solve (Debian's freecell-solver-bin)")

    def run(position, flags, scan="-l lg"):
        command = ["fc-solve", *scan.split(), *flags.split(), "-"]
        board = to_fc_solve(position)
        return subprocess.run(command, input=board, capture_output=True, text=True).stdout

    return run


@pytest.fixture
def pyksolve(lacking):
    try:
        from pyksolve.solver import Solitaire
    except ImportError:
        lacking("pip install pyksolve")

    def load(position):
        solver = Solitaire()
        solver.draw_count = position.turn
        solver.load_solitaire(to_pyksolve(position))
        solver.reset_game(position.turn)
        return solver

    return load


@pytest.mark.parametrize("flags", FLAGS)
def test_fc_solves_answers_win(fc_solve, flags):
    for deal in map(freecell.deal, DEALS):
        line = read_line(fc_solve(deal, flags), deal)
        assert line.start == deal
        assert positions_along(deal, line.moves)[-1].is_won


def test_we_write_standard_notation_as_fc_solve_does(fc_solve):
    for deal in map(freecell.deal, DEALS):
        moves = read_line(fc_solve(deal, "-m"), deal).moves
        theirs = fc_solve(deal, "-m -snx").split("\n\n")[1]
        assert to_standard_notation(deal, moves).split() == theirs.split()


@pytest.mark.parametrize("flags", ["", "-p"])
def test_fc_solve_reads_a_game_in_progress(fc_solve, flags):
    win = read_line(fc_solve(DEAL_1, "-m"), DEAL_1).moves
    for position in positions_along(DEAL_1, win)[20:110:30]:
        game = read_game(fc_solve(position, flags)).history
        assert game.start == position
        assert game.positions[-1].is_won


def test_parents_by_depth_are_those_that_fc_solve_names(fc_solve):
    for deal in map(freecell.deal, DEALS):
        by_depth = read_search(fc_solve(deal, "-s -i -p -t"))
        assert by_depth.visits == read_search(fc_solve(deal, "-s -i -pi")).visits
        assert by_depth.start == deal


@pytest.mark.parametrize("scan", ["", "-me a-star", "-l lg", "-l mfi"])
def test_a_traces_winning_path_replays_though_a_step_is_several_moves(fc_solve, scan):
    for deal in map(freecell.deal, (2, 24)):
        tree = SearchTree.from_trace(fc_solve(deal, "-mi 2000 -s -i -p -t -pi", scan))
        player = tree.replay()
        assert (player.fault, player.positions[-1].is_won) == (None, True)


def test_giving_up_is_not_reported_as_unsolvable(fc_solve):
    assert error_of(read_game, fc_solve(DEAL_1, "-mi 5")).code == "formats.report.either"
    assert error_of(read_game, fc_solve(DEAL_1, "-mi 5 -sel")).code == "formats.report.gave_up"


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_pyksolves_answers_win(pyksolve, turn):
    deal = klondike.deal(1, turn=turn)
    solver = pyksolve(deal)
    assert start_of(solver.get_pysol(), turn=turn) == deal
    output = f"{solver.solve_fast(300)}\n{solver.moves_made()}"
    assert positions_along(deal, read_line(output, deal).moves)[-1].is_won


def test_pyksolves_diagrams_of_a_game_in_progress(pyksolve):
    solver = pyksolve(TURN_3)
    solver.solve_minimal(200)
    reached = positions_along(TURN_3, read_line(solver.moves_made(), TURN_3).moves)[-1]
    assert len(reached.waste) > 1
    assert start_of(solver.game_diagram(), turn=3) == reached
    assert start_of(solver.game_diagram_pysol(), turn=3) == reached
