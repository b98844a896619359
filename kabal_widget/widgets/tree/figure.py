"""The whole tree as a still figure. A small tree has its moves and labels written at the nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from kabal_widget.core import charts
from kabal_widget.core.charts import label, line
from kabal_widget.core.figures import figure
from kabal_widget.core.language import Phrase, shortened
from kabal_widget.widgets.tree.drawing import Drawing, label_text
from kabal_widget.widgets.tree.figure_key import COLOURS, SIGNS, Colouring, in_rows, key_of_kinds
from kabal_widget.widgets.tree.nodes import DEAD_END, EXPANDED, OPEN, REPEAT, WINNING

_Spot: TypeAlias = tuple[int, int]


class Room(NamedTuple):
    """What a tree must fit in, in pixels."""

    width: int
    height: int
    #: Nodes that lie close are drawn as one, until so many are left. This bounds the file's size.
    most_marks: int
    #: The most room for a column and for a row, where nothing is written.
    pitch: tuple[int, int] = (40, 44)
    #: Whether a small tree may take the room that its labels need.
    can_grow: bool = False


FILE = Room(1100, 900, 40_000, can_grow=True)
STILL = Room(720, 400, 2000)
#: With a close pitch, so that the smaller of two trees looks the smaller.
HALF = Room(380, 340, 1500, pitch=(10, 24))

_LEFT, _TOP, _MARGIN, _KEY_ROW, _LEAST_WIDTH = 64, 16, 24, 22, 620
#: Of what is written at the nodes.
_MOST_NODES, _MOST_LABELS, _LONGEST_LABEL = 100, 4, 16
_LETTER, _LINE, _ABOVE = 6, 11, 28
_DEPTH_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 100_000)
#: Under this radius a sign's shape can't be seen.
_LEGIBLE = 2.5
_LAYERS = (OPEN, REPEAT, EXPANDED, DEAD_END, WINNING)


class _Writing(NamedTuple):
    """For each node: the move above it, and the labels below it."""

    moves: list[str]
    labels: list[list[str]]

    @property
    def pitch(self) -> tuple[float, float]:
        longest = max(map(len, chain(self.moves, *self.labels)))
        return max(48, _LETTER * longest + 8), _ABOVE + 22 + _LINE * max(map(len, self.labels))


def tree_figure(
    drawing: Drawing, colouring: Colouring, room: Room, title: str, language: str
) -> str:
    nodes = drawing.nodes
    depths = [nodes.depths[node] for node in drawing.shown]
    across, deepest = max(drawing.columns) + 1, max(depths)
    most = room.width / across, room.height / max(1, deepest)
    writing = _writing(drawing, most, room)
    pitch = writing.pitch if writing else tuple(map(min, room.pitch, most))
    inner = max(min(_LEAST_WIDTH, room.width), round(across * pitch[0]))
    left = _LEFT + (inner - (across - 1) * pitch[0]) / 2
    places = zip(drawing.columns, depths, strict=True)
    spots, grain = _snapped([(left + x * pitch[0], _TOP + y * pitch[1]) for x, y in places], room)
    stalk = round(pitch[1] - _ABOVE if writing else pitch[1] / 2)
    radius = round(min(6, pitch[0] * 0.36, pitch[1] * 0.3), 1)
    bottom = round(_TOP + deepest * pitch[1]) + _MARGIN + (stalk if writing else 0)
    keys = key_of_kinds(nodes, language, is_coloured=not colouring.colours), colouring.key
    rows = [row for key in keys for row in in_rows(key, inner)]
    if writing and nodes.expansions:
        rows.append(label(-5, 4, Phrase("tree.numbered").say(language), "start"))
    winning = line(_branches(drawing, spots, drawing.winning, stalk))
    parts = chain(
        _depth_scale(deepest, pitch[1], _LEFT + inner, language),
        [line(_branches(drawing, spots, _one_a_spot(spots), stalk), opacity=0.35)],
        [f'<g color="{COLOURS[WINNING]}" stroke-width="2" stroke-linecap="round">{winning}</g>'],
        _signs(drawing, spots, colouring.colours, radius, grain),
        _written(drawing, writing, spots) if writing else (),
        (
            f'<g transform="translate({_LEFT} {bottom + _KEY_ROW * (index + 0.5)})">{row}</g>'
            for index, row in enumerate(rows)
        ),
    )
    size = _LEFT + inner + _MARGIN, bottom + _KEY_ROW * len(rows) + 10
    return charts.chart(parts, *size, title, title)


def _writing(drawing: Drawing, most: tuple[float, float], room: Room) -> _Writing | None:
    """None if there is no room for it."""
    if len(drawing.shown) > _MOST_NODES:
        return None
    nodes, writing = drawing.nodes, _Writing([], [])
    for node in drawing.shown:
        moves = [str(move).rpartition(":")[2] for _, move in nodes.moves_to(node)]
        writing.moves.append("".join(moves[:1]) + "…" * (len(moves) > 1))
        labels = islice(nodes.labels[node].items(), _MOST_LABELS)
        texts = (f"{name}={label_text(value)}" for name, value in labels)
        writing.labels.append([shortened(text, _LONGEST_LABEL) for text in texts])
    fits = writing.pitch[0] <= most[0] and writing.pitch[1] <= most[1]
    return writing if fits or room.can_grow else None


def _snapped(places: list[tuple[float, float]], room: Room) -> tuple[list[_Spot], int]:
    """The places on the finest grid on which they take few enough spots, and that grid's step."""
    grain = 1 if len(places) <= room.most_marks else 2
    while True:
        spots = [(round(x / grain) * grain, round(y / grain) * grain) for x, y in places]
        if len(set(spots)) <= room.most_marks:
            return spots, grain
        grain += 1 + grain // 3


def _one_a_spot(spots: list[_Spot]) -> Iterable[int]:
    return {spot: node for node, spot in enumerate(spots)}.values()


def _depth_scale(deepest: int, pitch: float, right: int, language: str) -> Iterator[str]:
    step = next(step for step in _DEPTH_STEPS if step * pitch >= _KEY_ROW)
    for depth in range(0, deepest + 1, step):
        y = round(_TOP + depth * pitch)
        yield line(f"M{_LEFT - 6} {y}H{right}", opacity=0.07)
        yield label(_LEFT - 12, y + 4, figure(depth, language), "end")
    name = label(
        -round(_TOP + deepest * pitch / 2), 16, Phrase("tree.depths").say(language), "middle"
    )
    yield f'<g transform="rotate(-90)">{name}</g>'


def _branches(drawing: Drawing, spots: list[_Spot], children: Iterable[int], stalk: int) -> str:
    """A stalk down from each parent, a bar over its children, and a stalk down to each child."""
    bars, strokes = defaultdict[_Spot, list[int]](list), dict[str, None]()
    for child in filter(None, children):
        (x, y), above = spots[child], spots[drawing.parents[child]]
        bars[above].append(x)
        strokes[f"M{x} {above[1] + stalk}V{y}"] = None
    for (x, y), ends in bars.items():
        strokes[f"M{x} {y}v{stalk}H{min(x, *ends)}H{max(x, *ends)}"] = None
    return "".join(strokes)


def _signs(
    drawing: Drawing, spots: list[_Spot], colours: list[str], radius: float, grain: int
) -> Iterator[str]:
    """Each spot shows the node of the uppermost layer."""
    layers = [_LAYERS.index(drawing.nodes.kinds[node]) for node in drawing.shown]
    for node in drawing.winning:
        layers[node] = _LAYERS.index(WINNING)
    uppermost = {spots[node]: node for node in sorted(range(len(spots)), key=layers.__getitem__)}
    groups = defaultdict[tuple[int, str], list[_Spot]](list)
    for spot, node in uppermost.items():
        layer = layers[node]
        groups[layer, colours[node] if colours else COLOURS[_LAYERS[layer]]].append(spot)
    for (layer, colour), group in sorted(groups.items()):
        if radius < _LEGIBLE:
            dots = "".join(f"M{x} {y}h0" for x, y in group)
            pen = f'stroke-width="{max(3, grain)}" stroke-linecap="round"'
            yield f'<path d="{dots}" stroke="{colour}" {pen}/>'
        else:
            # Named by the size too, since several figures may stand on one page.
            name, sign = f"n{layer}-{radius}{colour[1:]}", SIGNS[_LAYERS[layer]]
            look = f'color="{colour}" fill="{colour}" transform="scale({radius})"'
            yield f'<defs><g id="{name}" {look}>{sign}</g></defs>'
            yield from (f'<use href="#{name}" x="{x}" y="{y}"/>' for x, y in group)


def _written(drawing: Drawing, writing: _Writing, spots: list[_Spot]) -> Iterator[str]:
    """On white patches, which hide the stalks."""
    numbers = drawing.nodes.expansion_numbers()
    yield '<g font-size="10">'
    for node, (x, y), move, labels in zip(drawing.shown, spots, *writing, strict=True):
        above, below = f"M{x - 2} {y - 21}h4v12h-4z" * bool(move), _LINE * len(labels)
        yield f'<path d="{above}M{x - 2} {y + 9}h4v{below}h-4z" fill="#fff"/>'
        yield label(x, y - 11, move, "middle")
        yield from (label(x, y + 18 + _LINE * n, text, "middle") for n, text in enumerate(labels))
        if node in numbers:
            yield label(x + 10, y + 4, str(numbers[node]), "start", is_bold=True)
    yield "</g>"
