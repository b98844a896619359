"""Klondike as PySolFC, Klondike-Solver, pyksolve and Solvitaire write it."""

from kabal_widget.games.klondike.formats import boards, klondike_solver, solvitaire, titles
from kabal_widget.games.klondike.rules import REDEALS
from kabal_widget.readers.formats import Formats, Notation

FORMATS = Formats(
    boards=[klondike_solver.read_deck, klondike_solver.read_diagram],
    typed=[boards.read_typed],
    headings={"talon": "stock", "stock": "stock", "waste": "waste"},
    data={solvitaire.COLUMNS_KEY: solvitaire.read_deal},
    solutions={solvitaire.begins: solvitaire.read_solution},
    notations=[
        Notation(
            klondike_solver.MOVE,
            klondike_solver.read_moves,
            klondike_solver.read_announced,
            klondike_solver.SUCCESS,
        )
    ],
    reports=[*klondike_solver.REPORTS, *solvitaire.REPORTS],
    rule_patterns=titles.PATTERNS,
    rule_words=titles.WORDS,
    likeliest={"redeal": REDEALS, "turn": (1, 3, 2)},
    write=boards.write,
)
