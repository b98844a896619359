"""Two searches side by side, as `SearchTree.compare` gives them."""

from collections.abc import Sequence
from typing import Any

from kabal_widget.core import charts, still
from kabal_widget.core.figures import figure
from kabal_widget.core.language import Phrase
from kabal_widget.core.report import Report
from kabal_widget.widgets.tree.drawing import Drawing
from kabal_widget.widgets.tree.figure import HALF, tree_figure
from kabal_widget.widgets.tree.figure_key import colourings, count_texts, kind_name
from kabal_widget.widgets.tree.nodes import KINDS, WINNING, Nodes

_FIGURE_PIXELS = 420


class TreeComparison(Report):
    """The counts and the trees of two searches, as the trees were when they were compared."""

    def __init__(
        self, drawings: Sequence[Drawing], names: Sequence[str], colour_by: str, language: str
    ) -> None:
        self._language, self._names = language, names
        self._counts = [_counts(drawing.nodes) for drawing in drawings]
        self._table = _table([drawing.nodes for drawing in drawings], names, language)
        coloured = zip(drawings, colourings(drawings, colour_by, language), names, strict=True)
        self._figures = [
            tree_figure(drawing, colouring, HALF, _title(drawing, name, language), language)
            for drawing, colouring, name in coloured
        ]

    def to_records(self) -> list[dict[str, Any]]:
        """For each search: name, nodes, expanded, open, repeat, dead_end and win_depth."""
        named = zip(self._names, self._counts, strict=True)
        return [{"name": name, **counts} for name, counts in named]

    def to_svg(self) -> str:
        """Both trees in one figure, black on white."""
        return charts.in_a_row(self._figures)

    def _still(self) -> still.Still:
        figures = map(still.image, self._figures, self._names)
        return still.stacked(
            still.grid(self._table), still.side_by_side(*figures, width=_FIGURE_PIXELS)
        )


def _title(drawing: Drawing, name: str, language: str) -> str:
    drawn, count = (figure(len(each), language) for each in (drawing.shown, drawing.nodes))
    cut = Phrase("tree.drawn", name=name, drawn=drawn, count=count)
    return name if drawn == count else cut.say(language)


def _counts(nodes: Nodes) -> dict[str, int | None]:
    depth = None if nodes.won is None else nodes.depths[nodes.won]
    kinds = zip(KINDS, nodes.counts(), strict=False)
    return {"nodes": len(nodes), **dict(kinds), "win_depth": depth}


def _table(searches: Sequence[Nodes], names: Sequence[str], language: str) -> list[list[str]]:
    least_told = min(searches, key=lambda nodes: len(nodes.expansions))
    kinds = [kind_name(kind, least_told) for kind in range(WINNING)]
    headings = [Phrase("tree.heading.nodes"), *kinds, Phrase("tree.heading.win_depth")]
    rows = [["", *(heading.say(language) for heading in headings)]]
    for name, nodes in zip(names, searches, strict=True):
        depth = "–" if nodes.won is None else figure(nodes.depths[nodes.won], language)
        counts = count_texts(nodes, language)
        rows.append([name, figure(len(nodes), language), *counts, depth])
    return rows
