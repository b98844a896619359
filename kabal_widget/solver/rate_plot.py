"""A survey's first plot: the win rate as it settles, deal by deal, with its interval."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil, floor

from kabal_widget.core import charts
from kabal_widget.core.charts import label, line
from kabal_widget.core.figures import figure
from kabal_widget.core.language import Phrase
from kabal_widget.solver.interval import wilson_interval

_WIDTH, _HEIGHT = 460, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 435, 12, 185
_MOST_POINTS = 150
#: The scale of shares fits the interval from this part of the deals on.
_SETTLED = 0.1
_TICKS = (1, 2, 5, 10, 20, 25)


def rate_plot(wins: Sequence[bool]) -> str:
    """An `<svg>` element, from each decided deal in turn; nothing for fewer than two."""
    if len(wins) < 2:
        return ""
    so_far = [0, *accumulate(wins)]
    counts = sorted({ceil(len(wins) * step / _MOST_POINTS) for step in range(1, _MOST_POINTS + 1)})
    bands = {count: wilson_interval(so_far[count], count) for count in counts}
    ends = [100 * end for count in counts if count >= _SETTLED * len(wins) for end in bands[count]]
    tick = next(tick for tick in _TICKS if max(ends) - min(ends) <= 4 * tick)
    shares = range(floor(min(ends) / tick) * tick, ceil(max(ends) / tick) * tick + 1, tick)

    def point(count: float, share: float) -> str:
        return f"{_x(count / len(wins))} {_y(100 * share, shares)}"

    edge = [point(count, bands[count][1]) for count in counts]
    edge += [point(count, bands[count][0]) for count in reversed(counts)]
    rate = "L".join(point(count, so_far[count] / count) for count in counts)
    parts = [
        *_axes(shares, len(wins)),
        f'<path d="M{"L".join(edge)}z" fill="{charts.BLUE}" opacity="0.22"/>',
        f'<path d="M{rate}" fill="none" stroke="{charts.BLUE}" stroke-width="2"/>',
    ]
    return charts.chart(parts, _WIDTH, _HEIGHT, Phrase("solver.survey.settling").say())


def _x(part: float) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * part, 1)


def _y(percent: float, shares: range) -> float:
    part = (percent - shares[0]) / (shares[-1] - shares[0])
    return round(_BOTTOM - (_BOTTOM - _TOP) * min(1, max(0, part)), 1)


def _axes(shares: range, deals: int) -> Iterator[str]:
    for percent in shares:
        y = _y(percent, shares)
        yield line(f"M{_LEFT} {y}H{_RIGHT}", opacity=0.2)
        yield label(_LEFT - 6, y + 4, Phrase("solver.marks.percent", figure=percent).say(), "end")
    for count in (0, deals // 2, deals):
        yield line(f"M{_x(count / deals)} {_BOTTOM}v4")
        yield label(_x(count / deals), _BOTTOM + 18, figure(count, None), "middle")
    caption = Phrase("solver.survey.decided").say()
    yield label((_LEFT + _RIGHT) / 2, _HEIGHT - 7, caption, "middle")
