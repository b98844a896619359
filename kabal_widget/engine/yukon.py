"""Yukon's deals and positions."""

from kabal_widget.games.yukon.rules import LAST_DEAL, YukonPosition, deal

__all__ = ["LAST_DEAL", "YukonPosition", "deal"]
