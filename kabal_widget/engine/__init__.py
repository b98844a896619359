"""Cards, moves, deals and the rules of each game."""

from kabal_widget.core.errors import FormatError, IllegalMove
from kabal_widget.core.moves import Move
from kabal_widget.core.piles import Place
from kabal_widget.core.position import Position
from kabal_widget.core.registry import from_dict, register
from kabal_widget.core.solitaire import Solitaire
from kabal_widget.engine import freecell, klondike, pyramid, spider, yukon

__all__ = [
    "FormatError",
    "IllegalMove",
    "Move",
    "Place",
    "Position",
    "Solitaire",
    "freecell",
    "from_dict",
    "klondike",
    "pyramid",
    "register",
    "spider",
    "yukon",
]
