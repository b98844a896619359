"""Where each node stands, in the widget and in figures.

This is Reingold and Tilford's tidy tree: subtrees are pushed together until their outlines touch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import sub


@dataclass(slots=True)
class _Outline:
    """The outermost nodes of each row, from the deepest up, and how far all of them are moved."""

    left: list[float]
    right: list[float]
    shift: float = 0


def tidy_columns(parents: Sequence[int]) -> list[float]:
    """Each node's column, from 0. A parent comes before its children, and stands over them."""
    places, middles = [0.0] * len(parents), [0.0] * len(parents)
    below: dict[int, _Outline] = {}
    for node in reversed(range(len(parents))):
        if outline := below.pop(node, None):
            top = (outline.left[-1] + outline.right[-1]) / 2
            middles[node], outline.shift = top + outline.shift, -top
            outline.left.append(top)
            outline.right.append(top)
        else:
            outline = _Outline([0], [0])
        if later_siblings := below.get(parents[node]):
            places[node] = _gap(outline, later_siblings) - 1
            outline.shift += places[node]
            outline = _joined(outline, later_siblings)
        below[parents[node]] = outline
    for node in range(1, len(parents)):  # from places among siblings to places in the whole
        places[node] += places[parents[node]] - middles[parents[node]]
    leftmost = min(places)
    return [place - leftmost for place in places]


def _gap(first: _Outline, second: _Outline) -> float:
    """The least room between two outlines, over the rows that both have."""
    least: float = min(map(sub, reversed(second.left), reversed(first.right)))
    return least + second.shift - first.shift


def _joined(first: _Outline, second: _Outline) -> _Outline:
    """The shorter outline is written into the taller, which keeps the layout linear in time."""
    if len(first.left) > len(second.left):
        first.right[-len(second.right) :] = [x + second.shift - first.shift for x in second.right]
        return first
    second.left[-len(first.left) :] = [x + first.shift - second.shift for x in first.left]
    return second
