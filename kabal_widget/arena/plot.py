"""An evaluation's plot: each win rate, and each paired difference, as a dot within its interval."""

import math
from collections.abc import Iterator
from typing import TypeAlias

from kabal_widget.arena.scores import Plays, differences, win_interval, wins
from kabal_widget.core import charts
from kabal_widget.core.charts import label, line
from kabal_widget.core.figures import figure
from kabal_widget.core.language import Phrase, shortened

#: In percent: a value, and the ends of its interval.
_Rows: TypeAlias = dict[str, tuple[float, ...]]

_SCALE_WIDTH, _ROW, _MARGIN = 300, 24, 16
#: Of a panel's heading and its scale.
_ABOVE, _BELOW = 26, 34
_LETTER, _LONGEST_NAME = 8, 36
_STEPS, _MOST_STEPS = (1, 2, 5, 10, 20, 25, 50), 5


def plot(plays: Plays, title: str | None = None) -> str:
    """An `<svg>` element; see `charts.chart` for the title."""
    rates = {name: (wins(own) / len(own), *win_interval(own)) for name, own in plays.items() if own}
    pairs = {names: (d.share, *d.interval) for names, d in differences(plays).items() if rates}
    left = _MARGIN + _LETTER * max(map(len, map(_shortened, [*rates, *pairs, ""]))) + 10
    parts, top = list[str](), 0
    for heading, shares, colour in (("rates", rates, charts.BLUE), ("pairs", pairs, charts.ORANGE)):
        if rows := {name: tuple(100 * share for share in row) for name, row in shares.items()}:
            panel = "".join(_panel(heading, rows, left, colour))
            parts.append(f'<g transform="translate(0 {top})">{panel}</g>')
            top += _ABOVE + _ROW * len(rows) + _BELOW
    description = Phrase("arena.plot.description").say()
    return charts.chart(parts, left + _SCALE_WIDTH + 2 * _MARGIN, top, description, title)


def _panel(heading: str, rows: _Rows, left: int, colour: str) -> Iterator[str]:
    ticks = _ticks([0, *(value for row in rows.values() for value in row)])
    bottom = _ABOVE + _ROW * len(rows)

    def x(value: float) -> float:
        return round(left + _SCALE_WIDTH * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    yield label(_MARGIN, 16, Phrase(f"arena.plot.{heading}").say(), "start", is_bold=True)
    for tick in ticks:
        yield line(f"M{x(tick)} {_ABOVE}V{bottom}", opacity=0.2 if tick else 0.8)
        yield label(x(tick), bottom + 16, figure(tick, None).replace("-", "−"), "middle")
    for index, (name, (value, low, high)) in enumerate(rows.items()):
        y = _ABOVE + _ROW * index + _ROW // 2
        whiskers = f"M{x(low)} {y - 4}v8m0 -4H{x(high)}m0 -4v8"
        yield label(left - 10, y + 4, _shortened(name), "end")
        yield f'<g color="{colour}" stroke-width="2">{line(whiskers)}'
        yield f'<circle cx="{x(value)}" cy="{y}" r="5" fill="{colour}"/></g>'


def _ticks(values: list[float]) -> range:
    step = next(step for step in _STEPS if max(values) - min(values) <= step * _MOST_STEPS)
    first, last = math.floor(min(values) / step), math.ceil(max(values) / step)
    return range(first * step, last * step + 1, step)


def _shortened(name: str) -> str:
    return shortened(name, _LONGEST_NAME)
