"""Klondike's deals and positions."""

from kabal_widget.games.klondike.rules import deal

__all__ = ["deal"]
