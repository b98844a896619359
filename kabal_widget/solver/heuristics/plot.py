"""A heuristic's values against the true distances. A larger disc holds more positions."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from kabal_widget.core import charts
from kabal_widget.core.charts import label, line
from kabal_widget.core.figures import figure
from kabal_widget.core.language import Phrase

_WIDTH, _HEIGHT = 440, 330
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 424, 34, 284
#: Values that lie closer than this, in pixels, share a disc.
_GRAIN = 4
_LEAST_RADIUS, _MOST_RADIUS = 2, 9
_MOST_TICKS = 8


class _Scale:
    def __init__(self, low: float, high: float, first: int, last: int) -> None:
        self.low, self.high, self._first, self._last = low, max(high, low + 1), first, last

    def __call__(self, value: float) -> int:
        """An infinite value lies on the edge."""
        share = min(1, max(0, (value - self.low) / (self.high - self.low)))
        return round(self._first + (self._last - self._first) * share)

    def ticks(self) -> range:
        least = max(1, (self.high - self.low) / _MOST_TICKS)
        power = 10 ** int(math.log10(least))
        step = next(size * power for size in (1, 2, 5, 10) if size * power >= least)
        return range(math.ceil(self.low / step) * step, math.floor(self.high) + 1, step)


def plot(counts: Mapping[tuple[float, float, bool], int], title: str, language: str) -> str:
    """`counts` is by true distance, value, and whether the value is too high."""
    longest = max((distance for distance, _, _ in counts), default=1)
    values = [0, longest, *(value for _, value, _ in counts if math.isfinite(value))]
    x, y = _Scale(0, longest, _LEFT + 10, _RIGHT), _Scale(min(values), max(values), _BOTTOM, _TOP)
    discs, heights = Counter[tuple[int, int, bool]](), dict[tuple[int, int, bool], int]()
    for (distance, value, is_over), count in counts.items():
        spot = x(distance), y(value) // _GRAIN, is_over
        discs[spot] += count
        heights.setdefault(spot, y(value))
    most = max(discs.values(), default=1)
    parts = [
        *_axes(x, y, language),
        f'<g stroke-dasharray="4 3">{line(f"M{x(0)} {y(0)}L{x(longest)} {y(longest)}")}</g>',
        *(_disc(spot[0], heights[spot], n / most, spot[2]) for spot, n in discs.items()),
        _disc(_LEFT, 12, 0.3, is_over=False),
        label(_LEFT + 10, 16, _say("within", language), "start"),
        _disc(_LEFT + 210, 12, 0.3, is_over=True),
        label(_LEFT + 220, 16, _say("over", language), "start"),
    ]
    return charts.chart(parts, _WIDTH, _HEIGHT, title, title)


def _disc(x: int, y: int, share: float, is_over: bool) -> str:
    radius = max(_LEAST_RADIUS, _MOST_RADIUS * math.sqrt(share))
    colour = charts.ORANGE if is_over else charts.BLUE
    return f'<circle cx="{x}" cy="{y}" r="{radius:.1f}" fill="{colour}" opacity=".8"/>'


def _axes(x: _Scale, y: _Scale, language: str) -> Iterator[str]:
    for value in y.ticks():
        yield line(f"M{_LEFT} {y(value)}H{_RIGHT}", opacity=0.12)
        yield label(_LEFT - 6, y(value) + 4, figure(value, language), "end")
    for distance in x.ticks():
        yield line(f"M{x(distance)} {_TOP}V{_BOTTOM}", opacity=0.12)
        yield label(x(distance), _BOTTOM + 20, figure(distance, language), "middle")
    yield label((_LEFT + _RIGHT) / 2, _HEIGHT - 8, _say("distance", language), "middle")
    name = label(-(_TOP + _BOTTOM) / 2, 18, _say("value", language), "middle")
    yield f'<g transform="rotate(-90)">{name}</g>'


def _say(key: str, language: str) -> str:
    return Phrase(f"heuristic.plot.{key}").say(language)
