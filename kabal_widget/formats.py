"""Boards and moves as other programs take them."""

from kabal_widget.games.freecell.formats.boards import to_fc_solve
from kabal_widget.games.freecell.formats.standard_notation import to_standard_notation
from kabal_widget.games.klondike.formats.klondike_solver import to_pyksolve

__all__ = ["to_fc_solve", "to_pyksolve", "to_standard_notation"]
