"""Pyramid's deals and positions."""

from kabal_widget.games.pyramid.rules import LAST_DEAL, PyramidPosition, deal

__all__ = ["LAST_DEAL", "PyramidPosition", "deal"]
