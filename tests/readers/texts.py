"""Texts for the readers' tests. The samples are real output of fc-solve 5.0.0 and pyksolve."""

from itertools import zip_longest
from pathlib import Path

import pytest

from kabal_widget import FormatError
from kabal_widget.engine import freecell, klondike
from kabal_widget.readers.reading import read_game, read_line

SAMPLES = Path(__file__).parent / "samples"
DEAL_1 = freecell.deal(1)
TURN_3 = klondike.deal(1, turn=3)
BOARD = "".join(" ".join(column) + "\n" for column in DEAL_1.columns)
ENDGAME_BOARD = (
    "Foundations: H-Q C-J D-10 S-Q\nFreecells: - KH - -\n:QC KS\n:\n:JD KC QD\n:\n:KD\n:\n:\n:\n"
)
ENDGAME = read_game(ENDGAME_BOARD).history.start


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def start_of(text, **options):
    return read_game(text, **options).history.start


def error_of(read, *arguments, **keywords):
    """The FormatError that a reader raises, which must have words in both languages."""
    with pytest.raises(FormatError) as caught:
        read(*arguments, **keywords)
    assert str(caught.value) != str(caught.value.in_language("nb"))
    return caught.value


def positions_along(start, moves):
    positions = [start]
    for move in moves:
        positions.append(positions[-1].after(move))
    return positions


def turn_3_win():
    return read_line(sample("deal-1-turn-3-pyksolve.txt"), TURN_3).moves


def solvitaire_deal(position):
    columns = [
        [_ten(card).lower() if at < hidden else _ten(card) for at, card in enumerate(column)]
        for column, hidden in zip(position.columns, position.face_down, strict=True)
    ]
    return {"tableau piles": columns, "stock": [_ten(card) for card in position.stock[::-1]]}


def solvitaire_solution(start, moves):
    """Boards in Solvitaire's layout, with none for a draw."""
    after = zip(moves, positions_along(start, moves)[1:], strict=True)
    shown = [start, *(position for move, position in after if move.card)]
    return "Solution:\n" + "".join(map(_solvitaire_board, shown)) + "\nSolution Type: solved\n"


def _solvitaire_board(position):
    piles = {pile.id: pile for pile in position.piles()}
    columns = [["##"] * p.face_down + list(p.face_up) for p in piles.values() if p.kind == "column"]
    return (
        f"--- Foundations ---------\n{_grid(piles['f' + suit].cards[-1:] for suit in 'CHSD')}"
        f"--- Tableau Piles -------\n{_grid(columns)}"
        f"--- Stock | Waste -------\n{_grid([position.stock[::-1], position.waste])}{'=' * 35}\n"
    )


def _grid(piles):
    rows = zip_longest(*(pile or ["[]"] for pile in piles), fillvalue="")
    return "".join("\t".join(map(_ten, row)).rstrip() + "\n" for row in rows)


def _ten(card):
    return card.replace("T", "10")
