"""Klondike as other games and solvers write it."""

from kabal_widget.games.klondike.formats import boards, klondike_solver, letters, solvitaire
from kabal_widget.games.klondike.rules import REDEALS
from kabal_widget.readers.formats import (
    DataBoard,
    Formats,
    Notation,
    Output,
    Picture,
    Report,
    Respelling,
    Typed,
)
from kabal_widget.readers.solvitaire import COLUMNS

FORMATS = Formats(
    readers=[
        Respelling(klondike_solver.respelled),
        Respelling(letters.respelled),
        Picture(klondike_solver.read_deck),
        Picture(klondike_solver.read_diagram),
        Typed("klondike", boards.read_typed, takes_any_shape=True),
        DataBoard(COLUMNS, solvitaire.read_deal),
        Output(solvitaire.begins, solvitaire.read_solution),
        Output(letters.begins, letters.read_solution),
        klondike_solver.REPLAY,
        Notation(
            klondike_solver.MOVE,
            klondike_solver.read_moves,
            klondike_solver.read_announced,
            klondike_solver.SUCCESS,
        ),
        Notation(letters.MOVE, letters.read_moves),
        *(*klondike_solver.REPORTS, *solvitaire.REPORTS, *letters.REPORTS),
        Report(r"TABLEAUS\b", "OpenSpiel", "undecided"),
    ],
    also_called="(?:sjuer|syver|7-?er-?)kabal",
    kpat={"talon": "stock", "pile": "waste", **{f"play{index}": "column" for index in range(7)}},
    likeliest={"redeal": REDEALS, "turn": (1, 3, 2)},
    write=boards.write,
)
