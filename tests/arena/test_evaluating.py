import csv
import gc
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

from kabal_widget import FreeCell, Klondike, agents, evaluate, load, set_language
from kabal_widget.arena.playing import CIRCLING_MOVES
from kabal_widget.core.position import Position
from kabal_widget.core.registry import MODES
from kabal_widget.engine import freecell, klondike
from kabal_widget.solver import progress
from kabal_widget.solver.interval import paired_interval, wilson_interval
from tests.replays import MARKUP
from tests.solver.scripts import run_script


def by_numpy(known):
    moves = known.legal_moves()
    return str(moves[np.random.randint(len(moves))])


def gives_up(known):
    return None


def divides(known):
    return "draw" if len(known.moves) < 2 else 1 / 0


def by_python(known):
    return random.choice(known.legal_moves())


CHANCY = {"random": agents.random, "numpy": by_numpy, "python": by_python, "greedy": agents.greedy}


@pytest.fixture(scope="module")
def table():
    return evaluate(CHANCY, "pyramid", games=30, seed=3)


def test_every_game_is_on_the_shared_deal_and_replays_to_its_result(table):
    records = table.to_records()
    assert len(records) == 120
    for row in records[::7]:
        player = table.replay(row["agent"], row["number"])
        assert row["deal"] == table.deals[row["number"]] == player.take_over().deal
        assert (len(player.moves), player.positions[-1].is_won) == (row["moves"], row["won"])
    assert table.wins == {n: sum(r["won"] for r in records if r["agent"] == n) for n in CHANCY}
    assert len(table.lost("greedy")) == 30 - table.wins["greedy"]
    assert table.intervals["greedy"] == wilson_interval(table.wins["greedy"], 30)


def test_the_difference_counts_the_deals_that_only_one_won(table):
    ours, theirs = set(table.lost("greedy")), set(table.lost("random"))
    counts = len(theirs - ours), len(ours - theirs)
    assert counts[0] > counts[1]
    share = (table.wins["greedy"] - table.wins["random"]) / 30
    assert table.difference("greedy", "random") == (share, paired_interval(*counts, 30), *counts)
    assert "greedy − random" in repr(table)


def test_a_seed_gives_one_table_wherever_it_is_played(table):
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as threads:
            assert evaluate(CHANCY, "pyramid", games=30, seed=3, executor=threads) == table
    finally:
        sys.setswitchinterval(0.005)
    fewer = evaluate({"random": agents.random}, "pyramid", games=8, seed=3)
    assert fewer.deals == table.deals[:8]
    assert fewer.replay("random", 7).moves == table.replay("random", 7).moves
    assert not {*evaluate({"a": gives_up}, "pyramid", games=30, seed=4).deals} & {*table.deals}


def test_the_random_agent_repeats_whatever_else_draws_from_random(table):
    def disturbed(known):
        random.seed()
        return agents.random(known)

    again = evaluate({"random": disturbed}, "pyramid", games=1, seed=3)
    assert again.replay("random", 0).moves == table.replay("random", 0).moves


def test_an_agent_with_no_return_is_pointed_out(table):
    assert "lack a return" in repr(evaluate({"a": gives_up}, "yukon", games=2))
    assert "lack a return" not in repr(table)


def test_the_deals_of_a_seed_never_change():
    assert evaluate({"a": gives_up}, "yukon", games=2).deals == [288545017, 1819850092]


def test_the_users_own_generators_are_left_as_they_were():
    random.seed(5)
    np.random.seed(5)
    evaluate(CHANCY, "pyramid", games=1)
    assert random.random() == random.Random(5).random()
    assert np.random.rand() == np.random.RandomState(5).rand()


def test_processes_and_dask_take_an_agent_from_a_notebook(tmp_path):
    source = """
        from functools import partial
        from distributed import Client
        from kabal_widget import agents, evaluate

        if __name__ == "__main__":
            mine = {"mine": lambda known: agents.generator().choice(known.legal_moves())}
            mine["bad"] = lambda _: "x"
            table = partial(evaluate, mine, "pyramid", games=12, progress=False)
            print(table() == table(workers=2))
            with Client(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
                print(table() == table(executor=client))
    """
    assert run_script(tmp_path, source).split() == ["True", "True"]


def test_an_agent_can_reach_no_hidden_card():
    start, given = klondike.deal(1), []
    swapped = Klondike(1).knowledge.sample(random.Random(1))

    def spy(known):
        reached, found = [known], []
        while reached:
            thing = reached.pop()
            found += [thing] * isinstance(thing, Position)
            if not callable(thing):  # code leads to the whole program, and round in circles
                reached += gc.get_referents(thing)
        given.append(found)

    evaluate({"spy": spy}, "klondike", deals=[start, swapped])
    assert given[0] == given[1] != []


@pytest.mark.parametrize(
    ("agent", "outcome", "moves", "cause"),
    [
        (gives_up, "gave up", 0, "gave up"),
        (lambda _: "KS f", "illegal move", 0, "illegal move: 'KS f' (the king of spades"),
        (lambda known: known.legal_moves(), "illegal move", 0, "is not a move"),
        (divides, "error", 2, "ZeroDivisionError: division by zero (in divides, line"),
        (lambda _: random.choice([]), "error", 0, "(in <lambda>, line"),
        (lambda _: sys.exit(), "error", 0, "SystemExit (in"),
        (lambda: "draw", "error", 0, "takes 0 positional arguments"),
        (lambda _: "draw", "circling", 24 + CIRCLING_MOVES, "went in circles"),
    ],
)
def test_a_fault_loses_one_game_and_is_recorded(agent, outcome, moves, cause):
    table = evaluate({"faulty": agent, "greedy": agents.greedy}, "klondike", deals=[1, 2])
    first, second, *others = table.to_records()
    assert (first["outcome"], first["moves"], second["won"]) == (outcome, moves, False)
    assert cause in first["cause"]
    assert all(row["moves"] > 10 for row in others)
    assert table.replay("faulty", 0)._reels[0]["notes"] == {str(moves): f"faulty: {first['cause']}"}
    assert (f"faulty, game 0: {first['cause']}" in repr(table)) == (
        outcome in ("error", "illegal move")
    )


def test_a_game_ends_at_the_move_limit_or_with_no_move_left():
    [row] = evaluate({"a": agents.random}, "spider", games=1, move_limit=9, suits=2).to_records()
    assert (row["outcome"], row["moves"], row["suits"]) == ("move limit", 9, 2)
    records = evaluate({"a": agents.random}, "freecell", games=5, cells=0).to_records()
    assert "no moves" in {row["outcome"] for row in records}


def test_interrupt_keeps_the_deals_that_all_have_played():
    games = []

    def interrupted(known):
        games.append(known)
        if len(games) == 4:
            raise KeyboardInterrupt

    table = evaluate({"first": gives_up, "second": interrupted}, "yukon", games=9)
    assert (table.interrupted, len(table.deals), len(table.to_records())) == (True, 3, 6)
    assert "3 of 9 games each (interrupted)" in table._repr_html_()


def test_a_table_of_no_games_shows():
    table = evaluate({"a": gives_up, "b": gives_up}, "yukon", deals=[])
    assert "0 games" in repr(table)
    assert "0 games" in table._repr_html_()


def test_progress_counts_the_deals(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    evaluate({"a": gives_up}, "yukon", games=7)
    assert "/7 " in capsys.readouterr().err


@pytest.mark.parametrize("language", ["en", "nb"])
def test_names_and_errors_stay_text(language, tmp_path):
    def raises(known):
        raise ValueError(MARKUP)

    set_language(language)
    table = evaluate({MARKUP: raises, "=1+1\0": gives_up}, "yukon", games=1)
    assert "<img src=x" not in table._repr_html_()
    assert ElementTree.fromstring(table.to_svg()).findall(".//{*}circle")[2:]
    table.export(tmp_path / "games.csv")
    rows = csv.DictReader((tmp_path / "games.csv").read_text("utf-8").splitlines())
    assert [row["agent"] for row in rows] == [MARKUP, "'=1+1\0"]


def test_many_agents_are_each_compared_with_the_best():
    many = dict.fromkeys("abcd", gives_up) | {"greedy": agents.greedy}
    lines = repr(evaluate(many, "pyramid", games=9)).splitlines()
    assert [line[:10] for line in lines if " − " in line] == [f"greedy − {n}" for n in "abcd"]


@pytest.mark.parametrize("mode", ["turn3", "freecell", "yukon", "spider1", "pyramid"])
def test_the_hints_agent_makes_the_boards_hints(mode):
    start = MODES[mode].dealt(3)
    table = evaluate({"hints": agents.hints}, start.game, deals=[start], move_limit=12)
    board = load(start)
    for move in table.replay("hints", 0).moves:
        assert board.hint().move == move
        board.move(move)
    assert len(board.moves) == 12


def test_hints_win_freecell_and_give_up_a_lost_deal():
    records = evaluate({"hints": agents.hints}, "freecell", deals=[1, 11982]).to_records()
    assert [row["outcome"] for row in records] == ["won", "gave up"]
    assert agents.greedy(FreeCell(1).knowledge) in freecell.deal(1).legal_moves()


@pytest.mark.parametrize(
    ("changes", "error", "named"),
    [
        ({"agents": gives_up}, TypeError, "dict of names"),
        ({"agents": {}}, TypeError, "dict of names"),
        ({"agents": {"a": "draw"}}, TypeError, "not 'a': 'draw'"),
        ({"game": "penguin"}, ValueError, "penguin"),
        ({"games": 0}, ValueError, "games must be"),
        ({"games": 10**9}, ValueError, "games must be"),
        ({"seed": None}, ValueError, "seed must be"),
        ({"move_limit": 0}, ValueError, "move_limit must be"),
        ({"games": 2, "deals": [1]}, ValueError, "not both"),
        ({"turn": 3}, ValueError, "turn"),
        ({"colour": "red"}, TypeError, "colour"),
        ({"executor": "dask"}, TypeError, "executor"),
    ],
)
def test_a_bad_argument_is_named(changes, error, named):
    with pytest.raises(error, match=named):
        evaluate(**{"agents": {"a": gives_up}, "game": "yukon"} | changes)


def test_a_game_that_was_not_played_is_named(table):
    with pytest.raises(ValueError, match="from 0 to 29, not 30"):
        table.replay("greedy", 30)
    with pytest.raises(ValueError, match="'random', 'numpy', 'python', 'greedy'"):
        table.replay("mine", 0)
