"""A still: the pictures and words that a notebook shows where it shows no widget.

The markup keeps to what an untrusted notebook lets through: images, and a few inline styles.
"""

from collections.abc import Container
from html import escape
from typing import NamedTuple

from kabal_widget.core.marks import Marks
from kabal_widget.core.picture import Drawable, image_tag, picture


class Still(NamedTuple):
    """The same content as plain text and as HTML."""

    text: str
    html: str

    def bundle(self) -> dict[str, str]:
        return {"text/plain": self.text, "text/html": self.html}


def words(*texts: str, bold: str = "") -> Still:
    """One line of texts with dots between them, after a `bold` one. Empty texts are left out."""
    rest = list(filter(None, texts))
    marked_up = [f"<b>{escape(bold)}</b>"] * bool(bold) + list(map(escape, rest))
    html = f'<p style="margin:0.3em 0;max-width:50em">{" · ".join(marked_up)}</p>'
    return Still(" · ".join(filter(None, [bold, *rest])), html if marked_up else "")


def image(svg: str, description: str) -> Still:
    return Still("", f"<div>{image_tag(svg, description)}</div>")


def table(position: Drawable, *, four_colour: bool = False, marks: Marks | None = None) -> Still:
    text, svg = str(position), picture(position, four_colour=four_colour, marks=marks)
    return Still(text, image(svg, text).html)


def grid(rows: list[list[str]], left: Container[int] = (0,)) -> Still:
    """A table of texts, whose first row is the heading. The columns in `left` hold words."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def as_text(cells: list[str]) -> str:
        padded = (f"{cell:{'<' if n in left else '>'}{widths[n]}}" for n, cell in enumerate(cells))
        return "  ".join(padded).rstrip()

    def as_html(cells: list[str], tag: str) -> str:
        styles = ("text-align:" + ("left" if n in left else "right") for n in range(len(cells)))
        wrap = ";white-space:nowrap" * (tag == "td")
        return "".join(
            f'<{tag} style="{style}{wrap}">{escape(cell)}</{tag}>'
            for style, cell in zip(styles, cells, strict=True)
        )

    body = "".join(f"<tr>{as_html(cells, 'td')}</tr>" for cells in rows[1:])
    return Still(
        "\n".join(map(as_text, rows)),
        '<div style="overflow-x:auto"><table style="margin:0;table-layout:auto">'
        f"<thead><tr>{as_html(rows[0], 'th')}</tr></thead><tbody>{body}</tbody></table></div>",
    )


def stacked(*parts: Still) -> Still:
    texts = (part.text for part in parts if part.text)
    return Still("\n".join(texts), "".join(part.html for part in parts))


def side_by_side(*parts: Still, width: int) -> Still:
    """Each part is at most `width` pixels wide. A narrow page stacks the parts."""
    style = f"display:inline-block;vertical-align:top;margin:6px 12px 0 0;max-width:{width}px"
    html = "".join(f'<div style="{style}">{part.html}</div>' for part in parts)
    return Still("\n\n".join(part.text for part in parts), f"<div>{html}</div>")
