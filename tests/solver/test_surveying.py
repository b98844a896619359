import _thread
import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from kabal_widget.core.registry import GAMES
from kabal_widget.engine import freecell, klondike
from kabal_widget.solver import chunks, progress, solve, survey, surveying
from kabal_widget.solver.search import Budget
from tests.solver.scripts import run_script

DEALS = range(11970, 11990)
VERDICTS = {deal: "unwinnable" if deal == 11982 else "winnable" for deal in DEALS}


@pytest.mark.parametrize("options", [{}, {"turn": 3}, {"turn": 3, "redeal": "reversed"}], ids=str)
def test_klondike_is_surveyed_under_its_options(options):
    deals = range(1, 4)
    solved = {d: solve(klondike.deal(d, **options), shorten=False, time_limit=60) for d in deals}
    table = survey("klondike", deals, time_limit=60, **options)
    assert table.verdicts == {deal: result.verdict for deal, result in solved.items()}
    assert table.to_records()[0].items() >= options.items()


@pytest.mark.parametrize("workers", [1, 3, None])
def test_any_number_of_workers_finds_the_same(workers):
    assert survey("freecell", DEALS, workers=workers).verdicts == VERDICTS


def test_deals_keep_their_order_and_count_once():
    deals = iter([GAMES["freecell"].last_deal, 5, np.int64(2), 5])
    assert list(survey("freecell", deals).verdicts) == [GAMES["freecell"].last_deal, 5, 2]


def test_deals_that_a_chunk_has_no_time_for_are_handed_out_again(monkeypatch):
    monkeypatch.setattr(chunks, "_CHUNK_SECONDS", 0)
    assert list(survey("klondike", range(1, 31), state_limit=500).verdicts) == list(range(1, 31))


def test_positions_go_by_their_place_and_keep_their_own_options():
    lost = freecell.deal(11982)
    table = survey("freecell", iter([freecell.deal(1, ranks=5), lost, lost]))
    assert table.verdicts == {0: "winnable", 1: "unwinnable", 2: "unwinnable"}
    heading, first, second, _ = table.to_csv().splitlines()
    assert heading == "game,ranks,position,verdict,states,seconds"
    assert (first[:13], second[:14]) == ("freecell,5,0,", "freecell,13,1,")


def test_with_a_limit_in_states_a_run_repeats_however_slow_the_machine(monkeypatch):
    def found(**keywords):
        table = survey("klondike", range(1, 25), turn=3, state_limit=3000, **keywords)
        return [(row["verdict"], row["states"]) for row in table.to_records()]

    first = found(workers=1)
    monkeypatch.setattr(Budget, "elapsed", 3600)
    assert found(workers=3) == first != found(time_limit=10)
    assert {"winnable", "unknown"} <= {verdict for verdict, _ in first}
    assert survey("freecell", [1], state_limit=1).verdicts == {1: "unknown"}


def test_lengths_are_those_of_solve():
    table = survey("freecell", [1, 11982], lengths=True, time_limit=None)
    length = len(solve(freecell.deal(1), time_limit=None).moves)
    assert table.lengths == {1: length}
    assert [row["length"] for row in table.to_records()] == [length, None]
    assert f"{length}.0" in repr(table)


def test_the_time_limit_is_for_each_deal(monkeypatch):
    """By a clock that goes a second at each look, and so lets a search have one slice."""
    monkeypatch.setattr(surveying, "cpu_time", itertools.count().__next__)
    deals = [freecell.deal(11982), freecell.deal(1, ranks=5)]
    table = survey("freecell", deals, time_limit=1.5, workers=1)
    assert table.verdicts == {0: "unknown", 1: "winnable"}


def test_only_the_time_that_a_search_has_a_core_is_counted(monkeypatch):
    monkeypatch.setattr(time, "thread_time", lambda: 0)
    assert survey("freecell", [11982], time_limit=1e-9).verdicts == {11982: "unwinnable"}


def test_no_more_threads_are_used_than_a_container_allows(monkeypatch):
    threads, do_chunk = set(), chunks._do_chunk

    def noted(*given):
        threads.add(threading.get_ident())
        return do_chunk(*given)

    monkeypatch.setattr(chunks, "_do_chunk", noted)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # which joblib counts as it does a quota
    survey("klondike", range(1, 200))
    assert len(threads) == 1


def test_an_executor_is_used_and_left_open():
    with ThreadPoolExecutor(2) as executor:
        assert survey("freecell", DEALS, executor=executor).verdicts == VERDICTS
        assert executor._threads
        assert executor.submit(int, "1").result() == 1


def test_a_plain_script_may_use_threads_and_processes(tmp_path):
    source = """
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor
        from kabal_widget.solver import survey

        if __name__ == "__main__":
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
                for executor in None, processes:
                    table = survey("freecell", [1, 11982], executor=executor, progress=False)
                    print(table.verdicts)
    """
    assert run_script(tmp_path, source).splitlines() == ["{1: 'winnable', 11982: 'unwinnable'}"] * 2


def test_a_dask_cluster_does_the_work(lacking):
    try:
        from distributed import Client
    except ImportError:
        lacking("pip install distributed")
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as client:
        assert survey("freecell", DEALS, executor=client.get_executor()).verdicts == VERDICTS
        table = survey("klondike", range(1, 9), turn=3, executor=client)
        assert table.verdicts == survey("klondike", range(1, 9), turn=3).verdicts
        assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.parametrize("own_executor", [False, True])
def test_interrupt_keeps_what_is_done(monkeypatch, own_executor):
    monkeypatch.setattr(
        progress.Progress, "show", lambda _, n=0: n > 100 and _thread.interrupt_main()
    )
    deals = range(1, GAMES["freecell"].last_deal)
    with ThreadPoolExecutor(1) as executor:
        table = survey("freecell", deals, executor=executor if own_executor else None)
    assert table.interrupted
    assert len(table.verdicts) > 100
    assert "unknown" not in table.verdicts.values()
    assert "(interrupted)" in repr(table)


@pytest.mark.parametrize("shown", [True, False])
def test_progress_counts_the_deals(monkeypatch, capsys, shown):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    survey("freecell", DEALS, progress=shown)
    assert ("/20 " in capsys.readouterr().err) == shown


@pytest.mark.parametrize(
    ("game", "deals", "keywords", "error", "named"),
    [
        ("penguin", [1], {}, ValueError, "penguin"),
        ("freecell", 100, {}, TypeError, "range"),
        ("freecell", "12", {}, TypeError, "range"),
        ("freecell", range(10), {}, ValueError, "deal.*0"),
        ("freecell", [1, 2.5], {}, ValueError, "2.5"),
        ("freecell", itertools.count(1), {}, ValueError, "at most 2.?000.?000"),
        ("klondike", range(1, 10**20), {}, ValueError, "range may hold at most"),
        ("freecell", [1], {"turn": 3}, ValueError, "turn"),
        ("freecell", [1], {"colour": "red"}, TypeError, "colour"),
        ("klondike", [1], {"turn": 14}, ValueError, "turn"),
        ("freecell", [freecell.deal(1), 2], {}, TypeError, "item 1 is 2"),
        ("freecell", [SimpleNamespace(position=freecell.deal(1))], {}, TypeError, "game.position"),
        ("freecell", [klondike.deal(1)], {}, ValueError, "position 0 is of Klondike"),
        ("klondike", [klondike.deal(1)], {"turn": 3}, ValueError, "Turn 1.*not.*Turn 3"),
        ("freecell", [1], {"state_limit": 0}, ValueError, "state_limit"),
        ("freecell", [1], {"workers": 0}, ValueError, "workers"),
        ("freecell", [1], {"executor": "dask"}, TypeError, "executor"),
        ("freecell", [1], {"time_limit": -1}, ValueError, "time_limit"),
    ],
)
def test_a_bad_argument_is_named(game, deals, keywords, error, named):
    with pytest.raises(error, match=named):
        survey(game, deals, **keywords)
