"""A review's graph as a still figure. The live graph is js/src/review/graph.ts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from kabal_widget.coach.chances import Tally
from kabal_widget.coach.judging import Grade
from kabal_widget.core import charts
from kabal_widget.core.charts import label, line
from kabal_widget.core.figures import share_text
from kabal_widget.core.language import Phrase
from kabal_widget.solver import Verdict

_WIDTH, _HEIGHT = 560, 156
_LEFT, _RIGHT, _TOP, _BOTTOM, _STRIP = 52, 544, 14, 94, 8
#: A longer game is drawn by evenly spaced positions, so that the figure doesn't grow with it.
_MOST_POINTS = 100
_VERDICTS = {"winnable": "#12804a", "unwinnable": "#c2342b", "unknown": "#6b7280"}
_GRADES = {"mistake": ("??", "#c2342b"), "risk": ("?!", "#a85a00"), "bad luck": ("×", "#2563b8")}


def review_graph(
    tallies: Sequence[Tally],
    verdicts: Sequence[Verdict],
    marked: Mapping[int, Grade],
    step: int,
    title: str,
    language: str,
) -> str:
    """The chance after each move, over a strip of the true verdicts. A line stands at `step`."""
    count = len(tallies)
    picked = sorted({index * count // _MOST_POINTS for index in range(_MOST_POINTS)} | {count - 1})
    points = [(_x(index + 0.5, count), tallies[index]) for index in picked]
    parts = [
        *_curves(points),
        *_strip(verdicts, language),
        *_axes(count, language),
        line(f"M{_x(step + 0.5, count)} {_TOP}V{_BOTTOM + _STRIP}"),
        *(
            _mark(_x(number - 0.5, count), tallies[number - 1].share, grade)
            for number, grade in marked.items()
        ),
    ]
    return charts.chart(parts, _WIDTH, _HEIGHT, title, title)


def _x(place: float, count: int) -> int:
    return round(_LEFT + (_RIGHT - _LEFT) * place / count)


def _y(share: float) -> int:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share)


def _curves(points: list[tuple[int, Tally]]) -> Iterator[str]:
    """The samples that were won or are undecided, and on top of that area the won ones."""
    for colour, with_unknown in (("#c9c9c9", 1), ("#9fd8b9", 0)):
        heights = [_y((t.won + with_unknown * t.unknown) / (sum(t) or 1)) for _, t in points]
        edge = " ".join(f"{x} {y}" for (x, _), y in zip(points, heights, strict=True))
        path = f"M{_LEFT} {_BOTTOM}V{heights[0]}L{edge}H{_RIGHT}V{_BOTTOM}z"
        yield f'<path d="{path}" fill="{colour}"/>'


def _strip(verdicts: Sequence[Verdict], language: str) -> Iterator[str]:
    first = 0
    for place, (verdict, run) in enumerate(groupby(verdicts)):
        end, key = first + len(list(run)), _LEFT + 130 * (place + 1)
        left, right = _x(first, len(verdicts)), _x(end, len(verdicts))
        path = f"M{left} {_BOTTOM}H{right}v{_STRIP}H{left}zM{key} {_HEIGHT - 20}h10v10h-10z"
        yield f'<path d="{path}" fill="{_VERDICTS[verdict]}"/>'
        yield label(key + 14, _HEIGHT - 11, _say(f"verdict.{verdict}", language), "start")
        first = end
    yield label(_LEFT, _HEIGHT - 11, _say("true_deal", language), "start")


def _axes(count: int, language: str) -> Iterator[str]:
    for share in (0, 0.5, 1):
        yield line(f"M{_LEFT} {_y(share)}H{_RIGHT}", opacity=0.15)
        yield label(_LEFT - 6, _y(share) + 4, share_text(share, language, 0), "end")
    below = _BOTTOM + _STRIP + 16
    yield label(_LEFT, below, _say("at_start", language), "start")
    if count > 1:
        last = Phrase("review.still.last", number=count - 1).say(language)
        yield label(_RIGHT, below, last, "end")


def _mark(x: int, share: float | None, grade: Grade) -> str:
    (sign, colour), y = _GRADES[grade], _y(0.5 if share is None else share)
    disc = f'<circle cx="{x}" cy="{y}" r="10" fill="{colour}"/>'
    return f'<g fill="#fff">{disc}{label(x, y + 4, sign, "middle", is_bold=True)}</g>'


def _say(key: str, language: str) -> str:
    return Phrase(f"review.{key}").say(language)
