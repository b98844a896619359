"""How much the readers take. Below these limits, time and memory grow linearly."""

from kabal_widget.core.errors import FormatError
from kabal_widget.core.history import MAX_MOVES
from kabal_widget.core.language import Phrase

#: Lines of a text. fc-solve's trace takes 18 for a position.
MAX_LINES = 2_000_000
#: Steps that may be tried, beyond one try of each, where a notation leaves something open.
SPARE_TRIES = 20_000
#: A board, with its title, lies within so many lines of so many characters.
BOARD_LINES = 200
BOARD_WIDTH = 1000


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise FormatError(Phrase("formats.limit.lines", most=MAX_LINES))


def check_length(count: int) -> None:
    if count > MAX_MOVES:
        raise FormatError(Phrase("formats.limit.moves", most=MAX_MOVES))
