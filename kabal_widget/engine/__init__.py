"""Cards, moves, deals and the rules of each game."""

from kabal_widget.core.errors import FormatError, IllegalMove
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import from_dict
from kabal_widget.engine import freecell, klondike, pyramid, spider, yukon

__all__ = [
    "FormatError",
    "IllegalMove",
    "Move",
    "Position",
    "freecell",
    "from_dict",
    "klondike",
    "pyramid",
    "spider",
    "yukon",
]
