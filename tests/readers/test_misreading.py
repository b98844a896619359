"""Whatever people add to a text, it gives the same game or an error, and never another game."""

import json
import re
from contextlib import suppress
from functools import reduce
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kabal_widget import FormatError, FreeCell, Klondike, load
from kabal_widget.core.cards import card_of
from kabal_widget.engine import Position, freecell, klondike
from kabal_widget.formats import to_pyksolve, to_standard_notation
from kabal_widget.readers.reading import read_game, read_line
from kabal_widget.readers.writing import moves_text, position_text
from tests.positions import played, random_line
from tests.readers.texts import BOARD, DEAL_1, TURN_3, error_of, sample, solvitaire_deal, start_of
from tests.replays import DEAL_1 as SOLUTION

RULER = "1  2  3  4  5  6  7  8"
TITLES = [
    *("", "Deal 24", "My game, 12 Oct", "Kabal i timen", "======", "History: 12", "# 1a Turn 2"),
    *("Oppgave 1:", "Deal 2.", "Deal #1"),
]
LABELS = [
    *("", "Moves:", "Løsning:", "Solution by Ada:", "Best try:", "First", "Så:", "1."),
    *("Solution for deal #1:", "Game #1:", "Move #1:"),
]


def position_after(deal, seed, length):
    start = freecell.deal(deal)
    return reduce(Position.after, random_line(start, seed, length), start)


def as_on_the_table(position, separator=" ", ten="T", blank="  ", indent=""):
    tops = [
        card_of(height, suit) if height else None
        for suit, height in enumerate(position.foundations)
    ]
    rows = [[*position.cells, *tops], *zip_longest(*position.columns)]
    lines = [separator.join((card or blank).replace("T", ten) for card in row) for row in rows]
    return [indent + line.rstrip() for line in lines[not any(rows[0]) :]]


LAYOUTS = {
    "columns": lambda p: [line.lstrip(": ") for line in position_text(p).splitlines()],
    "rows": as_on_the_table,
    "wide rows": lambda p: as_on_the_table(p, "   "),
    "indented rows": lambda p: [f"    {line}" for line in as_on_the_table(p)],
    "ragged rows": lambda p: as_on_the_table(p, ten="10"),
    "tabs": lambda p: as_on_the_table(p, "\t", "10", ""),
    "flush right": lambda p: [
        re.sub(r" (10.)", r"\1", line) for line in as_on_the_table(p, "  ", "10", "  ", " ")
    ],
    "pipes": lambda p: as_on_the_table(p, "|", blank=""),
    "a table": lambda p: [f"|{line}|" for line in as_on_the_table(p, "|", blank="")],
    "spreadsheet": lambda p: as_on_the_table(p, ";", "10", ""),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_freecell_board_in_any_layout(layout):
    read = 0
    for deal in range(1, 151):
        position = position_after(deal, deal, deal % 25)
        with suppress(FormatError):
            found = start_of("\n".join([TITLES[deal % len(TITLES)], *LAYOUTS[layout](position)]))
            assert found.key == position.key
            read += 1
    assert read > (0 if layout == "ragged rows" else 140)


@pytest.mark.parametrize("label", ["{}: ", "Row {}: "])
def test_numbered_rows_are_not_taken_for_columns(label):
    for deal in range(1, 151):
        position = position_after(deal, deal, deal % 25)
        head, rows = position_text(position).splitlines()[:2], zip_longest(*position.columns)
        lines = [
            label.format(number) + " ".join(card or "  " for card in row)
            for number, row in enumerate(rows, 1)
        ]
        assert error_of(read_game, "\n".join([*head, *lines]))
        numbered = [f"{n}: {' '.join(cards)}" for n, cards in enumerate(position.columns, 1)]
        assert start_of("\n".join(["Game 1:", *head, *numbered])) == position


def test_rows_are_read_by_each_cards_place():
    position = played(DEAL_1, "6C c1, 8H t2, 3D c2, 2C c4, AC f, AS f")
    lines = as_on_the_table(position)
    assert lines[0] == "6C 3D    2C AC       AS"
    assert start_of("\n".join(lines)) == position
    assert start_of("\n".join([lines[0], RULER, *lines[1:]])) == position
    assert start_of("\n".join([*lines, RULER])) == position


def test_where_rows_and_columns_both_fit_the_error_says_how_to_choose():
    lines = ["Foundations: C-Q D-Q H-Q S-Q", "KC KD", "KH", "KS", *[""] * 5, "The end of a game"]
    error = error_of(read_game, "\n".join(lines[:-1]) + "\n")
    assert (error.code, error.line) == ("formats.error.rows_or_columns", 2)
    assert start_of("\n".join([lines[0], RULER, *lines[1:]])).columns[0] == ("KC", "KH", "KS")
    assert start_of("\n:".join(lines[:-1])).columns[0] == ("KC", "KD")


@settings(max_examples=300)
@given(
    st.integers(),
    st.sampled_from([moves_text, lambda moves: to_standard_notation(DEAL_1, moves)]),
    st.sampled_from(["", BOARD, position_text(DEAL_1), str(DEAL_1), repr(DEAL_1)]),
    st.sampled_from(TITLES),
    st.sampled_from(LABELS),
    st.integers(1, 3),
)
def test_moves_under_any_title_and_label(seed, write, board, title, label, on_first_line):
    moves = tuple(random_line(DEAL_1, seed, 4))
    text = write(moves)
    entries = text.splitlines() if write is moves_text else text.split()
    first = ", ".join(entries[:on_first_line])
    text = "\n".join([title, board, f"{label} {first}", *entries[on_first_line:]])
    with suppress(FormatError):
        line = read_line(text, DEAL_1, files=False)
        assert (line.moves, line.fault) == (moves, None)


@pytest.mark.parametrize("label", ["Moves:", "Løsning:", "Solution by Ada:", "TREKK:"])
def test_a_label_in_front_of_the_first_move(label):
    assert list(map(str, FreeCell(1).replay(f"{label} 1a\n2b").moves)) == ["6S c1", "9C c2"]
    assert read_game(f"{BOARD}{label} 6S c1").history.length == 1


def test_a_count_of_the_moves_is_no_move():
    moves = FreeCell(1).replay(SOLUTION).moves[:11]
    for text in (to_standard_notation(DEAL_1, moves), moves_text(moves)):
        assert read_line(f"Total moves: 11\n{text}", DEAL_1).moves == moves


@pytest.mark.parametrize("text", ["After 1a 2b my moves were: 3c 4d", "1a 2b moves: 3c 4d"])
def test_a_label_swallows_no_move(text):
    assert error_of(read_line, f"{text}\n", DEAL_1).line == 1


@pytest.mark.parametrize(
    "first", ["Best try: 1a", "Moves: 12", "Begin with 6S c1", "Spar 6 til celle"]
)
def test_a_title_that_may_hold_a_move_is_refused(first):
    error = error_of(read_line, f"{first}\n2b", DEAL_1)
    assert (error.code, error.line) == ("formats.error.move_in_title", 1)
    assert error_of(read_game, BOARD + first).line == 9


KLONDIKE_BOARDS = [
    position_text(TURN_3).partition("Foundations")[1]
    + position_text(TURN_3).partition("Foundations")[2],
    to_pyksolve(TURN_3) + "\n",
    sample("deal-1-turn-3-pyksolve.txt").partition("SolveResult")[0],
    json.dumps(solvitaire_deal(TURN_3)) + "\n",
]
RULES = {
    **dict.fromkeys(
        ["Turn 3", "Draw: 3", "Trekk: 3", "Vend 3", "solver /DC 3", "draw three", "3-card draw"],
        klondike.deal(1, turn=3),
    ),
    **dict.fromkeys(
        ["**Turn:** 3", "Turn (3)", "--draw-count 3", "3 kort av gangen", "Three-card Klondike"],
        klondike.deal(1, turn=3),
    ),
    **dict.fromkeys(["Trekk to", "Snu to kort om gangen"], klondike.deal(1, turn=2)),
    **dict.fromkeys(
        [
            "Stilling etter trekk 3",
            "Position after turn 5",
            "My turn to win",
            "When you turn to it",
        ],
        klondike.deal(1),
    ),
    "Klondike(deal=1, turn=3, redeal='reversed')": klondike.deal(1, turn=3, redeal="reversed"),
    "Redeal reversed": klondike.deal(1, redeal="reversed"),
    "Klondike, Turn 2, reversed redeal · Deal 1": klondike.deal(1, turn=2, redeal="reversed"),
    "Klondike, Vend 3, omvendt rekkefølge": klondike.deal(1, turn=3, redeal="reversed"),
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_above_or_below_a_board_is_read(rule):
    for board in KLONDIKE_BOARDS:
        assert load(f"{rule}\n{board}").position == load(board + rule).position == RULES[rule]


def test_a_rule_in_the_label_of_the_moves_is_read():
    assert load(f"{KLONDIKE_BOARDS[1]}Solution (Turn 3): draw, draw").turn == 3


@pytest.mark.parametrize("title", ["Stuck at turn 2", "Deal 3 cards", "Turn 3, reversed"])
def test_a_title_that_may_name_a_rule_is_refused_where_that_matters(title):
    error = error_of(read_game, f"{title}\n{KLONDIKE_BOARDS[1]}")
    assert (error.code, error.line) == ("formats.error.unclear_rule", 1)
    assert start_of(f"{title}\n{position_text(TURN_3)}") == TURN_3
    if title != "Turn 3, reversed":  # which surely names a rule that FreeCell lacks
        assert start_of(f"{title}\n{BOARD}") == DEAL_1


def test_a_rule_that_does_not_fit_is_refused():
    for text in (f"Turn 1\n{position_text(TURN_3)}", f"Draw 2\n{TURN_3!r}"):
        assert error_of(read_game, text).code == "formats.error.other_rule"
    assert "from 1 to 13" in str(error_of(read_game, f"Turn 0\n{KLONDIKE_BOARDS[1]}"))
    assert error_of(Klondike(1).replay, "Turn 3\ndraw").line == 1
    assert len(Klondike(1, turn=3).replay("Turn 3\ndraw").moves) == 1
    assert error_of(Klondike(1, turn=3).replay, "draw\ndraw 3").line == 2
    assert error_of(Klondike(1).replay, "Draw 1\nAH f").line == 1
