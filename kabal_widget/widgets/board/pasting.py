"""What a text that is pasted on a board holds."""

from kabal_widget.core.errors import FormatError
from kabal_widget.core.history import History
from kabal_widget.readers.playing import best
from kabal_widget.readers.reading import read_game_like, read_line
from kabal_widget.readers.results import Line, Reading


def read_pasted(text: str, history: History) -> Reading | Line:
    """A game to play on with, or a solution to watch."""
    starts = [history.start, history.position]
    try:
        reading = read_game_like(text, history.start, files=False)
        if reading.history.played or not reading.history.length:
            return reading
        starts.append(reading.history.start)
    except FormatError as error:
        if error.code not in ("formats.error.no_board", "formats.error.illegal"):
            raise
    # Moves that come without a board are of this deal, the present position, or a deal they name.
    return best(read_line(text, start, files=False) for start in starts)
