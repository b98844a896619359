"""Spider's deals and positions."""

from kabal_widget.games.spider.rules import deal

__all__ = ["deal"]
