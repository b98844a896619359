"""Yukon's deals and positions."""

from kabal_widget.games.yukon.rules import deal

__all__ = ["deal"]
