"""A part of a recording as a GIF, with a caption and the move's number under the table."""

from typing import Any, NamedTuple

from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.fields import read_count
from kabal_widget.core.language import Phrase
from kabal_widget.core.picture import collage
from kabal_widget.core.raster import Frame, gif
from kabal_widget.widgets.player.recording import Recording
from kabal_widget.widgets.player.reel import marks_at, what_is_ahead

#: All the frames are in memory at once.
_MOST_MOVES = 500


class Clip(NamedTuple):
    """The options of `Player.to_gif`, as the user gave them."""

    start: int
    end: int | None
    caption: str
    scale: float


def animation(
    recording: Recording,
    reel: dict[str, Any],
    clip: Clip,
    *,
    speed: int,
    four_colour: bool,
    language: str,
) -> bytes:
    last = len(recording)
    start = read_count("start", clip.start, last)
    end = last if clip.end is None else read_count("end", clip.end, last, start)
    if end - start > _MOST_MOVES:
        raise WordedError(Phrase("export.errors.long_gif", most=_MOST_MOVES, found=end - start))
    if not isinstance(clip.caption, str):
        raise TypeError(Phrase("export.errors.caption", text=quoted(clip.caption)).say(language))

    def frame(step: int) -> Frame:
        marks = marks_at(recording, step)
        table = collage(recording.position(step), four_colour=four_colour, marks=marks)
        place = Phrase("export.place", step=step, last=last).say(language)
        words = filter(None, (what_is_ahead(reel, step, language), recording.notes.get(step)))
        return Frame(table, clip.caption, place, " · ".join(words))

    return gif([frame(step) for step in range(start, end + 1)], 1 / speed, clip.scale)
