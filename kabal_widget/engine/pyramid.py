"""Pyramid's deals and positions."""

from kabal_widget.games.pyramid.rules import deal

__all__ = ["deal"]
