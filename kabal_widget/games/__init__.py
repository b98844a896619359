"""The games: a folder for each main one, and one for the rest.

Adding a game here is all that the rest of the package needs.
"""

from kabal_widget.games import freecell, klondike, more, pyramid, spider, yukon

klondike.add()
freecell.add()
yukon.add()
spider.add()
pyramid.add()
more.add()
