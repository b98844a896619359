"""FreeCell's deals and positions."""

from kabal_widget.games.freecell.rules import LAST_DEAL, FreeCellPosition, deal

__all__ = ["LAST_DEAL", "FreeCellPosition", "deal"]
