import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import reduce

import pytest

from kabal_widget import FormatError, FreeCell, Move, set_language
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.engine import Position, freecell, klondike
from kabal_widget.games.freecell import search as freecell_search
from kabal_widget.solver import fair_plan, progress, solve, wait_until_ready
from kabal_widget.solver.search import Outcome
from tests.positions import freecell_with

LOST = freecell.deal(11982)


class Tree:
    """Refuses a position whose parent it has not seen, or that is not one move from it."""

    def __init__(self, root):
        self.keys = {root.key}

    def add(self, position, parent, /, **labels):
        assert parent.key in self.keys
        assert position.key in {parent.after(move).key for move in parent.legal_moves()}
        self.keys.add(position.key)


@pytest.mark.parametrize("shorten", [True, False])
@pytest.mark.parametrize(
    "start", [freecell.deal(617), klondike.deal(1, turn=3)], ids=lambda p: p.game
)
def test_a_win_comes_with_its_moves(start, shorten):
    result = solve(start, shorten=shorten)
    assert (result.verdict, result.start, result.limit) == ("winnable", start, None)
    assert reduce(Position.after, result.moves, start).is_won
    assert result.states > 0
    assert result.seconds > 0
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_won_position_needs_no_moves():
    result = solve(freecell_with(up="KC KD KH KS"))
    assert (result.verdict, result.moves) == ("winnable", ())
    assert repr(result).startswith("Already won.")


@pytest.mark.parametrize("limit", [{"time_limit": 1e-6}, {"state_limit": 700}, {"memory_limit": 1}])
def test_a_limit_gives_unknown_and_is_named(limit):
    result = solve(LOST, **limit)
    assert (result.verdict, result.moves, result.limit) == ("unknown", (), *limit)
    assert result.limit in repr(result)


def test_a_state_limit_is_kept_exactly_and_gives_the_same_result_again():
    assert solve(LOST, state_limit=700).states == 700
    first, second = (solve(freecell.deal(5), time_limit=None, state_limit=9000) for _ in range(2))
    assert first == second
    assert first.verdict == "winnable"


def test_stop_ends_a_search_under_way(monkeypatch):
    wait_until_ready("freecell")
    stop = threading.Event()
    monkeypatch.setattr(progress.Progress, "show", lambda _, states=0: states and stop.set())
    result = solve(LOST, stop=stop)
    assert (result.verdict, result.limit) == ("unknown", "stop")
    assert 0 < result.states < solve(LOST).states


def test_threads_may_solve_at_once():
    starts = [*map(freecell.deal, range(1, 7)), LOST]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(solve, starts)) == list(map(solve, starts))


@pytest.mark.parametrize("shown", [True, False])
def test_a_long_solve_shows_progress(monkeypatch, capsys, shown):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    solve(LOST, progress=shown)
    assert ("Positions searched" in capsys.readouterr().err) == shown


def test_progress_is_in_the_boards_language(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    FreeCell(1, language="nb").hint()
    assert Phrase("solver.progress.searching").say("nb") in capsys.readouterr().err
    solve(LOST)
    assert "Positions searched" in capsys.readouterr().err


def test_a_tree_is_told_of_the_search_and_of_the_winning_line():
    start = freecell.deal(3)
    tree = Tree(start)
    result = solve(start, tree=tree)
    assert result == solve(start)
    assert reduce(Position.after, result.moves, start).key in tree.keys
    assert len(tree.keys) > len(result.moves) + 1


@pytest.mark.parametrize("moves", [["KD f"], ["6S c1"]], ids=["illegal", "unfinished"])
def test_a_false_win_is_never_returned(monkeypatch, moves):
    wait_until_ready("freecell")

    def search(*_):
        yield None
        return Outcome("winnable", tuple(map(Move, moves)))

    monkeypatch.setattr(freecell_search, "search", search)
    with pytest.raises(RuntimeError, match="do not win"):
        solve(freecell.deal(1))


def test_fewer_than_52_cards_are_refused_by_name():
    with pytest.raises(FormatError, match="KH"):
        solve(freecell_with("KS", up="KC KD QH QS"))


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("time_limit", 0, ValueError),
        ("time_limit", float("nan"), ValueError),
        ("time_limit", "10", TypeError),
        ("state_limit", -1, ValueError),
        ("memory_limit", None, TypeError),
        ("memory_limit", float("inf"), ValueError),
        ("shorten", "no", TypeError),
        ("stop", True, TypeError),
        ("tree", [], TypeError),
    ],
)
def test_a_bad_argument_is_named(name, value, error):
    with pytest.raises(error, match=name):
        solve(LOST, **{name: value})


def test_a_deal_number_is_not_a_position():
    with pytest.raises(TypeError, match=r"freecell\.deal\(617\)"):
        solve(617)


def test_a_fair_plan_is_for_games_with_hidden_cards():
    game = History.new(klondike.deal(1))
    assert fair_plan(game)[0] in game.position.legal_moves()
    with pytest.raises(ValueError, match="hides no cards"):
        fair_plan(History.new(LOST))


def test_a_result_reads_in_both_languages():
    result = replace(solve(freecell_with("KS", up="KC KD KH QS")), states=12345, seconds=1.5)
    assert repr(result) == "Winnable in 1 move. Searched 12,345 positions in 1.5 s.\nKS f"
    set_language("nb")
    assert repr(result).startswith(
        "Kan gå opp på 1 trekk. Undersøkte 12\xa0345 stillinger på 1,5 s."
    )
