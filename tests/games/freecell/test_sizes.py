"""FreeCell with other numbers of cells, columns and ranks."""

import shutil
import subprocess
from itertools import product, zip_longest

import pytest

from benchmarks.freecell_cells import compare
from kabal_widget import FormatError, FreeCell, IllegalMove, SearchTree, load, solve, survey
from kabal_widget.coach import dealing
from kabal_widget.engine import freecell, from_dict
from kabal_widget.formats import to_fc_solve, to_standard_notation
from tests.games.freecell.search.unpruned import plain_verdict
from tests.positions import random_line
from tests.readers.pasted import course_board
from tests.readers.texts import BOARD, DEAL_1, error_of, positions_along, start_of

SIZES = [
    {"cells": 2, "columns": 6, "ranks": 7},
    {"cells": 0, "columns": 7},
    {"cells": 8, "columns": 4, "ranks": 3},
    {"cells": 1, "columns": 10},
    {"cells": 6},
]


def test_the_usual_size_is_written_as_ever():
    position = freecell.deal(1, cells=4, columns=8, ranks=13)
    assert (position, position.options) == (DEAL_1, {})
    assert list(position.to_dict()) == ["game", "columns", "cells", "foundations"]


def test_a_board_has_its_size():
    game = FreeCell(1, cells=2, columns=6, ranks=7)
    assert (game.cells, game.columns, game.ranks, FreeCell(1).cells) == (2, 6, 7, 4)
    assert [len(column) for column in game.position.columns] == [5, 5, 5, 5, 4, 4]
    assert game._describe()["title"] == "FreeCell, 2 cells, 6 columns, 7 ranks · Deal 1"
    assert "from ace to 7" in game._gather_texts()["rules.text"]
    assert game.position.run_limit() == 3
    game.new_game(2)
    assert repr(game) == "FreeCell(deal=2, cells=2, columns=6, ranks=7)"


@pytest.mark.parametrize(
    ("name", "value", "span"),
    [
        ("cells", 9, "0 to 8"),
        ("columns", 3, "4 to 10"),
        ("ranks", 2, "3 to 13"),
        ("cells", True, "0 to 8"),
    ],
)
def test_a_size_out_of_range_is_refused_with_the_range(name, value, span):
    allowed = f"{name} must be a whole number from {span}"
    with pytest.raises(FormatError, match=allowed):
        FreeCell(1, **{name: value})
    with pytest.raises(FormatError, match="this game has 8" if name == "columns" else allowed):
        load(BOARD, **{name: value})


@pytest.mark.parametrize(
    ("sizes", "place", "code"),
    [
        ({"cells": 2}, "c3", "no_such_cell"),
        ({"cells": 0}, "cell", "no_cells"),
        ({"columns": 6}, "t7", "no_such_column"),
    ],
)
def test_a_place_that_is_not_there(sizes, place, code):
    position = freecell.deal(1, **sizes)
    with pytest.raises(IllegalMove) as caught:
        position.after(position.columns[0][-1], place)
    assert caught.value.code == f"refusals.{code}"


@pytest.mark.parametrize("sizes", SIZES, ids=str)
def test_every_way_of_writing_keeps_the_size(sizes, tmp_path):
    start = freecell.deal(5, **sizes)
    moves = random_line(start, 1, 12)
    for position in positions_along(start, moves)[::4]:
        assert from_dict(position.to_dict()) == position
        assert start_of(str(position)) == start_of(to_fc_solve(position)) == position
        assert len({(pile.x, pile.y) for pile in position.piles()}) == len(position.piles())
    game = FreeCell(5, **sizes).replay(moves).take_over()
    game.save(tmp_path / "game.json")
    assert repr(load(tmp_path / "game.json")) == repr(game)


def test_a_typed_board_decides_its_size_unless_that_is_in_doubt():
    start = freecell.deal(1, columns=6)
    typed = "".join(" ".join(column) + "\n" for column in start.columns)
    rows = "".join(" ".join(filter(None, row)) + "\n" for row in zip_longest(*start.columns))
    assert start_of(typed) == start_of("1 2 3 4 5 6\n" + rows) == start
    assert len(start_of("Freecells: - -\n" + typed).cells) == 2
    assert len(start_of("Freecells: -\n" + typed).cells) == 4
    assert len(start_of(typed, cells=1).cells) == len(start_of("Cells: 1\n" + typed).cells) == 1
    begun = f"Freecells: {typed[-3:]}{typed[:-4]}"
    assert error_of(load, begun).code == "formats.error.column_count"
    assert len(start_of("Columns: 6\n" + begun).columns) == 6
    assert start_of(begun, columns=8).columns[6:] == ((), ())
    assert "has cards in 1" in str(error_of(load, begun, columns=6, cells=0))


@pytest.mark.parametrize("title", ["2 cells", "Cells = 2", "Freecells: 2", "FreeCell, 2 friceller"])
def test_a_title_gives_the_cells(title):
    assert start_of(f"{title}\n{BOARD}") == freecell.deal(1, cells=2)
    assert start_of(f"I have 2 cells left\n{BOARD}") == DEAL_1


@pytest.mark.parametrize(
    "sizes", [{"columns": 13}, {"columns": 26}, {"columns": 6, "ranks": 7}], ids=str
)
def test_rows_and_wrapped_decks_are_not_taken_for_columns(sizes):
    cards, width = freecell.deal(1, ranks=sizes.get("ranks", 13)).cards(), sizes["columns"]
    text = "\n".join(" ".join(cards[at : at + width]) for at in range(0, len(cards), width))
    assert error_of(load, text, columns=6).code == "formats.error.rows_or_columns"


def test_a_size_that_contradicts_the_board_is_refused():
    assert str(error_of(load, BOARD, columns=10)) == "columns is given as 10, but this game has 8"
    assert error_of(load, f"Ranks: 6\n{BOARD}").line == 1
    assert error_of(load, DEAL_1.to_dict(), cells=2).code == "formats.error.other_size"


@pytest.mark.parametrize("ranks", [3, 4, 5])
def test_a_small_board_is_told_from_its_moves(ranks):
    start = freecell.deal(1, ranks=ranks)
    board = "".join(" ".join(column) + "\n" for column in start.columns)
    moves = solve(start, shorten=False).moves
    for text, count in product((board, course_board(start, 1)), (2, len(moves))):
        game = load(text + to_standard_notation(start, moves[:count]))
        assert (game.position, game.replay().moves[:count]) == (start, moves[:count])


def test_a_pasted_board_keeps_its_own_columns_and_ranks():
    game = FreeCell(1, cells=2, columns=6, ranks=7)
    game._intent_import(BOARD)
    assert game.position == freecell.deal(1, cells=2)


def test_standard_notation_has_no_fifth_cell():
    with pytest.raises(FormatError, match="move 1 uses c5"):
        to_standard_notation(freecell.deal(1, cells=5), ["6S c5"])


def test_verdicts_are_those_of_a_search_without_pruning():
    verdicts = set()
    for deal in range(1, 61):
        start = freecell.deal(deal, cells=deal % 3, columns=4 + deal % 2, ranks=5)
        verdicts.add(verdict := solve(start, shorten=False).verdict)
        assert plain_verdict(start, lambda each: each.key) == verdict
    assert verdicts == {"winnable", "unwinnable"}


def test_a_survey_searches_the_size_that_it_is_given():
    assert set(survey("freecell", range(1, 21), cells=0).verdicts.values()) == {"unwinnable"}


def test_hints_win_a_small_game_and_review_finds_where_it_was_lost():
    game = FreeCell(2, cells=1, columns=5, ranks=6)
    losing = next(move for move, verdict in game.analyse().items() if verdict == "unwinnable")
    game.move(losing)
    assert game.review().losing_move == 1
    game.undo()
    while not game.is_won:
        game.move(game.hint().move)
    assert sum(game.position.foundations) == 24


def test_the_search_for_a_winnable_deal_ends(monkeypatch):
    monkeypatch.setattr(dealing, "_MOST_TRIES", 20)
    with pytest.raises(ValueError, match="none of 20 random deals"):
        FreeCell(cells=0, columns=4, winnable=True)


@pytest.fixture
def fc_solve(lacking):
    if not shutil.which("fc-solve"):
        lacking("fc-solve is not installed (Debian: freecell-solver-bin)")

    def run(position, flags):
        board = to_fc_solve(position)
        command = f"fc-solve {board.splitlines()[-1]} {flags}".split()
        return subprocess.run(command, input=board, capture_output=True, text=True).stdout

    return run


@pytest.mark.usefixtures("fc_solve")
@pytest.mark.parametrize("cells", range(3))
def test_verdicts_with_few_cells_are_fc_solves(cells):
    assert all(ours == theirs for ours, theirs in compare(range(1, 7), cells=cells))


@pytest.mark.parametrize(
    "sizes", [{"cells": 3}, {"cells": 6, "columns": 7}, {"cells": 0, "columns": 10}], ids=str
)
def test_fc_solves_output_for_another_size(fc_solve, sizes):
    game = FreeCell(3, **sizes)
    for flags in ("", "-p -t -sam", "-m"):
        positions = game.replay(fc_solve(game.position, flags)).positions
        assert (positions[0], positions[-1].is_won) == (game.position, True)
    if game.cells <= 4:
        assert len(SearchTree.from_trace(fc_solve(game.position, "-s -i -p -t -pi -mi 30"))) > 20
