"""Klondike's deals and positions."""

from kabal_widget.games.klondike.rules import LAST_DEAL, REDEALS, TURNS, KlondikePosition, deal

__all__ = ["LAST_DEAL", "REDEALS", "TURNS", "KlondikePosition", "deal"]
