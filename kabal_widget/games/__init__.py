"""The games, a folder each. Registering one here is all that the rest of the package needs."""

from kabal_widget.core.registry import register
from kabal_widget.games import freecell, klondike, pyramid, spider, yukon

register(klondike.GAME)
register(freecell.GAME)
register(yukon.GAME)
register(spider.GAME)
register(pyramid.GAME)
