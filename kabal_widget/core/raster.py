"""Pictures as pixels. The libraries are an optional extra, and are imported when first needed."""

import io
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from numbers import Real
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from kabal_widget.core.charts import FONTS, label
from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.language import Phrase, shortened
from kabal_widget.core.picture import FELT, Collage

if TYPE_CHECKING:
    from PIL.Image import Image

#: A GIF has all its frames in memory at once.
_LEAST_SCALE, _MOST_SCALE, _MOST_GIF_SCALE = 0.1, 8, 2
_GIF_COLOURS = 96
_LAST_FRAME_MS = 2500
#: Of the band of words under a GIF's table, in pixels at scale 1.
_BAND, _MARGIN, _LETTER = 50, 12, 7.6
_BAND_COLOUR = "#12281e"
#: So many bands are drawn at a time, since each drawing must look for fonts.
_BANDS_A_SHEET = 60


class MissingExtra(WordedError, ImportError):
    """Its phrase gives the command that installs what is missing."""


class Frame(NamedTuple):
    """A GIF's table, and under it a caption with a number to its right, and a line of words."""

    table: Collage
    caption: str
    number: str
    words: str


def png(svg: str, scale: float = 2) -> bytes:
    """With `scale` pixels for each of the drawing's."""
    zoom = _read_scale(scale, _MOST_SCALE)
    is_wordless = "<text" not in svg  # looking for fonts takes long
    return bytes(_library("resvg_py").svg_to_bytes(svg, zoom=zoom, skip_system_fonts=is_wordless))


def painted(collage: Collage, size: tuple[int, int], scale: float) -> "Image":
    """On a table of this size."""
    table: Image = _library("PIL.Image").new("RGB", size, FELT)
    for svg, left, top in collage.pieces:
        piece = _piece(svg, scale)
        table.paste(piece, (round(left * scale), round(top * scale)), piece)
    return table


@lru_cache(maxsize=96)
def _piece(svg: str, scale: float) -> "Image":
    """Drawing a card takes far longer than pasting it."""
    return _drawn(svg, scale)


def _drawn(svg: str, scale: float) -> "Image":
    image: Image = _library("PIL.Image").open(io.BytesIO(png(svg, scale))).convert("RGBA")
    return image


def gif(frames: Sequence[Frame], seconds: float, scale: float) -> bytes:
    """Each frame for so many seconds, over and over. All have the room of the largest."""
    images, scale = _library("PIL.Image"), _read_scale(scale, _MOST_GIF_SCALE)
    width = round(scale * max(each.table.width for each in frames))
    height = round(scale * max(each.table.height for each in frames))

    def paint(some: Sequence[Frame]) -> Iterator["Image"]:
        for frame, band in zip(some, _bands(some, width, scale), strict=True):
            image = painted(frame.table, (width, height + band.height), scale)
            image.paste(band, (0, height))
            yield image

    # One palette, and no dithering, so that a frame need hold only what has moved.
    some = list(paint([frames[0], frames[len(frames) // 2], frames[-1]]))
    samples = images.new("RGB", (width, len(some) * some[0].height))
    for row, image in enumerate(some):
        samples.paste(image, (0, row * image.height))
    palette = samples.quantize(_GIF_COLOURS, images.Quantize.MAXCOVERAGE, kmeans=1)
    pictures = (each.quantize(palette=palette, dither=images.Dither.NONE) for each in paint(frames))

    file, times = io.BytesIO(), [round(1000 * seconds)] * (len(frames) - 1) + [_LAST_FRAME_MS]
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=times, loop=0)
    return file.getvalue()


def _bands(frames: Sequence[Frame], width: int, scale: float) -> Iterator["Image"]:
    height = round(_BAND * scale)
    for first in range(0, len(frames), _BANDS_A_SHEET):
        some = frames[first : first + _BANDS_A_SHEET]
        bands = "".join(
            f'<g transform="translate(0 {row * height}) scale({scale})">'
            f"{_band(frame, width / scale)}</g>"
            for row, frame in enumerate(some)
        )
        size = f'width="{width}" height="{height * len(some)}"'
        sheet = _drawn(
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONTS}" font-size="13" '
            f'fill="#fff"><rect {size} fill="{_BAND_COLOUR}"/>{bands}</svg>',
            1,
        )
        yield from (sheet.crop((0, n * height, width, (n + 1) * height)) for n in range(len(some)))


def _band(frame: Frame, width: float) -> str:
    letters = int((width - 2 * _MARGIN) / _LETTER)
    caption = shortened(frame.caption, letters - len(frame.number) - 2)
    return (
        label(_MARGIN, 20, caption, "start", is_bold=True)
        + label(width - _MARGIN, 20, frame.number, "end")
        + label(_MARGIN, 40, shortened(frame.words, letters + letters // 8), "start")
    )


def _read_scale(scale: object, most: float) -> float:
    if not (isinstance(scale, Real) and _LEAST_SCALE <= float(scale) <= most):
        limits = {"least": _LEAST_SCALE, "most": most}
        raise WordedError(Phrase("export.errors.scale", text=quoted(scale), **limits))
    return float(scale)


def _library(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        raise MissingExtra(Phrase("export.errors.no_library")) from error
