"""What plots share. Text and lines take the page's colour, so that they suit light and dark."""

import re
from collections.abc import Iterable
from html import escape

#: They stand out from both white and black.
BLUE, ORANGE, GREY = "#2b8cce", "#d9660a", "#8a8a8a"
#: The last three are for a PNG's renderer, which knows only fonts that it can find by name.
FONTS = "sans-serif,Arial,'DejaVu Sans','Liberation Sans'"
_TITLE_ROOM, _TITLE_LETTER = 34, 7.5
_SHRINKS = 'style="max-width:100%;height:auto"'


def chart(
    parts: Iterable[str], width: int, height: int, description: str, title: str | None = None
) -> str:
    """An `<svg>` element. With a `title` it stands alone, black on white."""
    body = "".join(parts)
    if title is not None:
        width, height = max(width, round(32 + _TITLE_LETTER * len(title))), height + _TITLE_ROOM
        body = (
            f'<g color="#1c1f26" fill="#1c1f26"><rect width="{width}" height="{height}" '
            f'fill="#fff"/>{label(16, 24, title, "start", is_bold=True)}'
            f'<g transform="translate(0 {_TITLE_ROOM})">{body}</g></g>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" {_SHRINKS} role="img" '
        f'aria-label="{escape(description)}" fill="currentColor" font-family="{FONTS}" '
        f'font-size="12">{body}</svg>'
    )


def in_a_row(figures: Iterable[str]) -> str:
    """Several SVG documents side by side in one, on white."""
    parts, left, tallest = [], 0, 0
    for svg in figures:
        width, height = map(int, re.findall(r'width="(\d+)" height="(\d+)"', svg)[0])
        fixed = svg.replace(_SHRINKS, "", 1)
        parts.append(f'<g transform="translate({left} 0)">{fixed}</g>')
        left, tallest = left + width, max(tallest, height)
    return chart([f'<path d="M0 0H{left}V{tallest}H0z" fill="#fff"/>', *parts], left, tallest, "")


def label(x: float, y: float, text: str, anchor: str, *, is_bold: bool = False) -> str:
    weight = ' font-weight="bold"' * is_bold
    shown = escape("".join(each if each.isprintable() else " " for each in text))  # or it's no XML
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}"{weight}>{shown}</text>'


def line(path: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="none" stroke="currentColor" opacity="{opacity}"/>'
