"""The frames of a recording's GIF, with a caption and the move's number under the table."""

from typing import Any

from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.fields import read_count
from kabal_widget.core.language import Phrase
from kabal_widget.core.picture import collage
from kabal_widget.core.raster import Frame
from kabal_widget.widgets.player.recording import Recording
from kabal_widget.widgets.player.reel import marks_at, what_is_ahead

#: All the frames are in memory at once.
_MOST_MOVES = 500


def frames_of(
    recording: Recording,
    reel: dict[str, Any],
    start: int,
    end: int | None,
    caption: str,
    *,
    four_colour: bool,
    language: str,
) -> list[Frame]:
    """`start`, `end` and `caption` are as the user gave them, and are checked here."""
    last = len(recording)
    start = read_count("start", start, last)
    end = last if end is None else read_count("end", end, last, start)
    if end - start > _MOST_MOVES:
        raise WordedError(Phrase("export.errors.long_gif", most=_MOST_MOVES, found=end - start))
    if not isinstance(caption, str):
        raise TypeError(Phrase("export.errors.caption", text=quoted(caption)).say(language))

    def frame(step: int) -> Frame:
        marks = marks_at(recording, step)
        table = collage(recording.position(step), four_colour=four_colour, marks=marks)
        place = Phrase("export.place", step=step, last=last).say(language)
        words = filter(None, (what_is_ahead(reel, step, language), recording.notes.get(step)))
        return Frame(table, caption, place, " · ".join(words))

    return [frame(step) for step in range(start, end + 1)]
