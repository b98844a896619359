"""Spider's deals and positions."""

from kabal_widget.games.spider.rules import LAST_DEAL, SpiderPosition, deal

__all__ = ["LAST_DEAL", "SpiderPosition", "deal"]
