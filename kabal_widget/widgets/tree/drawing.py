"""The part of a tree that is drawn, and the columns of numbers that js/src/tree/shape.ts gets."""

import math
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple, Self

from kabal_widget.core.language import shortened
from kabal_widget.widgets.tree.layout import tidy_columns
from kabal_widget.widgets.tree.nodes import Nodes

#: So many labels can be coloured by, and so many of a label's texts get a colour of their own.
_MOST_LABELS = 16
_MOST_TEXTS = 7
_LONGEST_TEXT = 200


class Drawing(NamedTuple):
    """The first `limit` nodes, and then the late ones: the winning path's, beyond the limit."""

    nodes: Nodes
    #: The drawn nodes. The lists below are in this order, and refer to a node by its place here.
    shown: list[int]
    late: list[int]
    parents: list[int]
    columns: list[float]
    winning: list[int]

    @classmethod
    def of(cls, nodes: Nodes, limit: int) -> Self:
        path = nodes.path(nodes.won)
        late = [node for node in path if node >= limit]
        shown = [*range(min(len(nodes), limit)), *late]
        places = {node: place for place, node in enumerate(late, limit)}
        parents = [places.get(parent := nodes.parents[node], parent) for node in shown]
        winning = [places.get(node, node) for node in path]
        return cls(nodes, shown, late, parents, tidy_columns(parents), winning)

    def values(self, name: str) -> list[Any]:
        """Each node's label of this name, or None."""
        return [self.nodes.labels[node].get(name) for node in self.shown]

    def for_browser(self) -> dict[str, Any]:
        nodes = self.nodes
        steps = bisect_right(nodes.reached, len(self.shown) - len(self.late))
        return {
            "parents": array("i", self.parents).tobytes(),
            "columns": array("f", self.columns).tobytes(),
            "kinds": bytes(map(nodes.kinds.__getitem__, self.shown)),
            "closed_at": array("i", map(nodes.closed_at.__getitem__, self.shown)).tobytes(),
            "expansions": nodes.expansions[:steps].tobytes(),
            "reached": nodes.reached[:steps].tobytes(),
            "won": self.winning[-1] if self.winning else -1,
            "late": self.late,
            "counts": nodes.counts(),
            "labels": [
                {"name": name, **_sent(self.values(name))}
                for name in islice(nodes.names, _MOST_LABELS)
            ],
        }


def label_text(value: object) -> str:
    return shortened(f"{value:.6g}" if isinstance(value, float) else str(value), _LONGEST_TEXT)


def _sent(values: list[Any]) -> dict[str, Any]:
    numbers, texts = as_numbers(values)
    return {"values": numbers.tobytes(), "texts": texts}


def as_numbers(values: Sequence[Any]) -> tuple["array[float]", list[str] | None]:
    """Numbers as they are; anything else as its place among the texts, or one past. NaN: none."""
    kinds = set(map(type, values)) - {type(None)}
    if bool not in kinds and all(issubclass(kind, Real) for kind in kinds):
        with suppress(OverflowError):
            return array("d", [math.nan if value is None else value for value in values]), None
    texts = [None if value is None else label_text(value) for value in values]
    counts = Counter(text for text in texts if text is not None)
    commonest = sorted(text for text, _ in counts.most_common(_MOST_TEXTS))
    codes: dict[str | None, float] = {text: code for code, text in enumerate(commonest)}
    codes[None] = math.nan
    return array("d", [codes.get(text, len(commonest)) for text in texts]), commonest
