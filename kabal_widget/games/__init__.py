"""The games, a folder each. Adding one here is all that the rest of the package needs."""

from kabal_widget.games import freecell, klondike, pyramid, spider, yukon

klondike.add()
freecell.add()
yukon.add()
spider.add()
pyramid.add()
