"""FreeCell's deals and positions."""

from kabal_widget.games.freecell.rules import deal

__all__ = ["deal"]
