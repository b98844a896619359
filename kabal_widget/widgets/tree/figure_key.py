"""The signs and colours of the tree's still figure, and the key that explains them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from kabal_widget.core import charts
from kabal_widget.core.figures import figure
from kabal_widget.core.language import Phrase
from kabal_widget.widgets.tree.drawing import Drawing, as_numbers, label_text
from kabal_widget.widgets.tree.nodes import DEAD_END, EXPANDED, KINDS, OPEN, REPEAT, WINNING, Nodes

#: A kind's sign, its colour and its words.
Entry: TypeAlias = tuple[int, str, str]

_LETTER = 6.8
#: In the order of `KINDS`: colours, and signs with a radius of 1 around the origin.
COLOURS = (charts.BLUE, charts.GREY, "#8a55d6", "#d6341f", "#d99100")
SIGNS = (
    '<circle r="1"/>',
    '<path d="M-.7-.7h1.4v1.4h-1.4z"/>',
    '<circle r=".8" fill="#fff" stroke="currentColor" stroke-width=".4"/>',
    '<path d="M-.8-.8.8.8M-.8.8.8-.8" stroke="currentColor" stroke-width=".5"/>',
    '<path d="M0-1.3 1.3 0 0 1.3-1.3 0z"/>',
)
_OF_TEXTS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#6a4cc0", "#333")
#: From dark to light, so that the order shows in grey too.
_RAMP = ("#3b1a6b", "#3d4a9e", "#2477a6", "#139a91", "#43b565", "#9cc42f", "#e0c200")
_NO_VALUE = "#c4c4c4"


class Colouring(NamedTuple):
    #: Of each drawn node. Empty where the kinds' own colours are wanted.
    colours: list[str]
    key: list[Entry]


def kind_name(kind: int, nodes: Nodes) -> Phrase:
    """Without `expand`, a leaf may be on the open list or not."""
    is_frontier = kind == OPEN and not nodes.expansions
    return Phrase(f"tree.kind.{'frontier' if is_frontier else KINDS[kind]}")


def count_texts(nodes: Nodes, language: str) -> list[str]:
    """In the order of `KINDS`. Without `expand`, only nodes with children are known as expanded."""
    texts = [figure(count, language) for count in nodes.counts()]
    texts[EXPANDED] += "" if nodes.expansions else "+"
    return texts


def key_of_kinds(nodes: Nodes, language: str, *, is_coloured: bool) -> list[Entry]:
    counts = [*count_texts(nodes, language), ""]
    return [
        (
            kind,
            COLOURS[kind] if is_coloured else "#555",
            f"{kind_name(kind, nodes).say(language)} {counts[kind]}".strip(),
        )
        for kind in (EXPANDED, OPEN, REPEAT, DEAD_END, WINNING)
    ]


def colourings(drawings: Sequence[Drawing], name: str | None, language: str) -> list[Colouring]:
    """One scale for all the drawings, by a label or by the nodes' numbers."""
    if name and any(name in each.nodes.names for each in drawings):
        values = [value for each in drawings for value in each.values(name)]
        heading = label_text(name)
    elif name == "order":
        values = [node for each in drawings for node in each.shown]
        heading = Phrase("tree.order").say(language)
    else:
        return [Colouring([], [])] * len(drawings)
    colours, key = _scale(values, language)
    left, key = iter(colours), [(EXPANDED, "none", f"{heading}:"), *key]
    return [Colouring(list(islice(left, len(each.shown))), key) for each in drawings]


def _scale(values: list[object], language: str) -> Colouring:
    numbers, texts = as_numbers(values)
    known = {place: number for place, number in enumerate(numbers) if math.isfinite(number)}
    palette: tuple[str, ...]
    if texts is None:
        low, high = min(known.values(), default=0), max(known.values(), default=0)
        palette, last = _RAMP, len(_RAMP) - 1
        shades = {n: round((value - low) / (high - low or 1) * last) for n, value in known.items()}
        words = {shade: _span(of, language) for shade, of in _grouped(known, shades).items()}
    else:
        palette, shades = _OF_TEXTS, {place: int(code) for place, code in known.items()}
        words = dict(enumerate([*texts, Phrase("tree.other").say(language)]))
    key = [(EXPANDED, palette[shade], words[shade][:40]) for shade in sorted({*shades.values()})]
    if len(known) < len(values):
        key.append((EXPANDED, _NO_VALUE, Phrase("tree.no_value").say(language)))
    places = range(len(values))
    return Colouring([palette[shades[n]] if n in shades else _NO_VALUE for n in places], key)


def _grouped(values: dict[int, float], shades: dict[int, int]) -> dict[int, list[float]]:
    groups = defaultdict(list)
    for node, value in values.items():
        groups[shades[node]].append(value)
    return groups


def _span(values: list[float], language: str) -> str:
    ends = dict.fromkeys((min(values), max(values)))
    return " – ".join(figure(end, language) if end.is_integer() else f"{end:.3g}" for end in ends)


def in_rows(entries: Iterable[Entry], width: int) -> Iterator[str]:
    """The markup of each row, which is centred on y = 0."""
    row, x = "", 0
    for kind, colour, words in entries:
        room = 36 + round(_LETTER * len(words))
        if row and x + room > width:
            yield row
            row, x = "", 0
        look = f'color="{colour}" fill="{colour}" transform="matrix(5 0 0 5 {x} 0)"'
        row += f"<g {look}>{SIGNS[kind]}</g>{charts.label(x + 11, 4, words, 'start')}"
        x += room
    if row:
        yield row
