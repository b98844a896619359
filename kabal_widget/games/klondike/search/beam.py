"""Looks for a short win with a beam search, given any win as a guide.

Every win moves each unmoved card once, so a layer holds the states that have moved equally many.
A state's cost is its moves beyond the one that takes each card up: draws, cards placed, and cards
brought down and sent up again. The guide is always kept, so the beam never dies out.
"""

import numpy as np

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.search import masks
from kabal_widget.games.klondike.search.family import FAMILY, gather
from kabal_widget.games.klondike.search.masks import NUMBER
from kabal_widget.games.klondike.search.state import (
    BACKWARDS,
    CARD,
    PLACE,
    STATE_SIZE,
    STEP,
    STEP_BITS,
    Record,
    State,
    after,
    built,
    drawable,
    encode,
    fitting,
    key,
    load,
    rising,
    runs_backwards,
    store,
    unmoved,
    with_cursor,
    with_up,
)
from kabal_widget.runtime import Work
from kabal_widget.solver.bits import count, lowest
from kabal_widget.solver.jit import Array, inner, kernel
from kabal_widget.solver.search import Budget
from kabal_widget.solver.table import scrambled

_NODE = np.dtype(
    [
        ("state", np.int64, STATE_SIZE),
        ("cursor", np.int64),  # as a state's, but counting the reserve too, and never reset
        ("key", np.int64),
        ("cost", np.int64),
        ("score", np.int64),
        ("branch", np.int64),  # the layer of its last ancestor on the guide
        ("parent", np.int64),
        ("choice", np.int64),
    ]
)

_BEAM = np.dtype(
    [
        ("family", FAMILY),
        ("burdens", np.int64, 52),  # what each card adds to the score while it is unmoved
        ("size", np.int64),  # of the layer being made
    ]
)

_BYTES_PER_WIDTH = 10_000
_CHILDREN_PER_NODE = 12
_PER_BRANCH = 10

# A node's score is its cost plus a guess at what is to come, in hundredths of a move.
_MOVE = 100
_IN_OWN_SUITS_WAY = 100  # such a card has to be placed before it can go up
_OVER_A_LOWER_CARD = 60
_PER_CARD_BENEATH = 25
_IN_STOCK, _PER_RANK_IN_STOCK = 20, 3
_PER_DRAW_MADE = -30  # in the present pass
_PER_CARD_UP = -10


@inner
def _draws(layout: Record, size: int, cursor: int, target: int) -> int:
    """How many draws lead from one cursor to another in a deck of this size."""
    start, end, turn = cursor & CARD, target & CARD, layout.turn
    same_way = (cursor ^ target) & BACKWARDS == 0
    if same_way and end >= start and (end == size or layout.stride >> end - start & 1):
        return int((end - start + turn - 1) // turn)
    other_pass = (size + turn - 1) // turn if same_way and layout.reverses else 0
    return int((size - start + turn - 1) // turn + other_pass + (end + turn - 1) // turn)


@inner
def _tidied(state: State) -> State:
    """With the built cards up that no column can need."""
    while True:
        ready = rising(state) & built(state) & masks.safe(state.up)
        if not ready:
            return state
        state = with_up(state, state.up | ready & -ready)


@inner
def _guess(beam: Record, state: State, draws_made: int) -> int:
    guess, cards = _PER_DRAW_MADE * draws_made + _PER_CARD_UP * count(state.up), unmoved(state)
    while cards:
        guess += beam.burdens[lowest(cards)]
        cards &= cards - 1
    return guess


@inner
def _make(child: Record, parent: Record, beam: Record, layout: Record, choice: int) -> None:
    state, card = load(parent.state), choice & CARD
    member = with_up(state, choice >> STEP_BITS)
    cost = 2 * count(state.up & ~member.up) + (1 if choice & PLACE else 0)
    cursor, stock = parent.cursor, state.deck | state.reserve
    if stock >> card & 1:
        before = count(stock & layout.earlier[card])
        target = count(stock) - before | BACKWARDS if choice & BACKWARDS else before + 1
        cost += _draws(layout, count(stock), cursor, target)
        cursor = target - 1
    state = _tidied(after(member, layout, choice & STEP))
    store(child.state, state)
    child.cursor, child.cost, child.choice = cursor, parent.cost + cost, choice
    child.branch = parent.branch
    child.key = key(with_cursor(state, cursor))
    child.score = _MOVE * child.cost + _guess(beam, state, (cursor & CARD) // layout.turn)


@inner
def _admit(beam: Record, layer: Array, slots: Array) -> None:
    """Keep the node made just past the layer's end, unless its state is there at no more cost."""
    node = layer[beam.size]
    slot = scrambled(node.key) & len(slots) - 1
    while slots[slot] and layer[slots[slot]].key != node.key:
        slot = slot + 1 & len(slots) - 1
    if not slots[slot]:
        slots[slot] = beam.size
        beam.size += 1
    elif node.cost < layer[slots[slot]].cost:
        layer[slots[slot]] = node


@kernel
def _expand(
    beam: Record, layout: Record, parents: Array, guide: int, layer: Array, slots: Array
) -> None:
    """Make the next layer. Each layer's first node is the guide's."""
    _make(layer[0], parents[0], beam, layout, guide)
    layer[0].parent, beam.size = 0, 1
    layer[0].branch += 1
    for parent in range(len(parents)):
        state = load(parents[parent].state)
        forwards = drawable(state, layout, 0) | state.reserve | state.bases
        backwards = drawable(state, layout, BACKWARDS) | state.reserve * layout.reverses
        placed = raised = 0
        # Only the nearest member that offers a step takes it, so no card moves without a reason.
        for index in range(gather(beam.family, state)):
            member = with_up(state, beam.family.members[index])
            places, raises = fitting(member) & ~placed, rising(member) & ~raised
            placed, raised = placed | places, raised | raises
            for kind in (0, PLACE, BACKWARDS, PLACE | BACKWARDS):
                cards = places if kind & PLACE else raises
                cards &= backwards if kind & BACKWARDS else forwards
                while cards and beam.size < len(layer):
                    choice = member.up << STEP_BITS | kind | lowest(cards)
                    _make(layer[beam.size], parents[parent], beam, layout, choice)
                    layer[beam.size].parent = parent
                    _admit(beam, layer, slots)
                    cards &= cards - 1


def _burdens(position: RulesPosition) -> list[int]:
    burdens = [0] * 52
    for column, face_down in zip(position.columns, position.face_down, strict=True):
        cards = [NUMBER[card] for card in column[: face_down + 1]]
        for depth, card in enumerate(cards):
            lower = [other for other in cards[:depth] if other >> 2 < card >> 2]
            burdens[card] = (
                _IN_OWN_SUITS_WAY * any(other & 3 == card & 3 for other in lower)
                + _OVER_A_LOWER_CARD * bool(lower)
                + _PER_CARD_BENEATH * depth
            )
    for name in position.waste + position.stock:
        burdens[NUMBER[name]] = _IN_STOCK + _PER_RANK_IN_STOCK * (NUMBER[name] >> 2)
    return burdens


def _survivors(layer: Array, width: int) -> Array:
    """The guide, the best nodes, and the best few of each branch, in case the rest are lost."""
    # A stable sort settles ties alike on all processors, and on 16 bits it takes linear time.
    scores = (layer["score"] - layer["score"].min()).clip(max=2**16 - 1).astype(np.uint16)
    order = 1 + np.argsort(scores[1:], kind="stable")
    rest = order[width:]
    rest = rest[np.argsort(layer["branch"][rest].astype(np.int8), kind="stable")]
    branches = layer["branch"][rest]
    is_early = np.arange(len(rest)) - np.searchsorted(branches, branches) < _PER_BRANCH
    return np.concatenate(([0], order[:width], rest[is_early]))


def shortened(
    position: RulesPosition,
    choices: list[int],
    budget: Budget,
    widths: tuple[int, ...] = (100, 1500),
) -> Work[list[int]]:
    """The choices of a win that costs no more than the one given, as far as the budget goes."""
    for width in widths:
        if width * _BYTES_PER_WIDTH < budget.memory_bytes:
            choices = yield from _best_in_beam(position, choices, width, budget)
    return choices


def _best_in_beam(
    position: RulesPosition, guide: list[int], width: int, budget: Budget
) -> Work[list[int]]:
    state, layout = encode(position)
    beam = np.zeros(1, _BEAM)[0]
    beam["burdens"] = _burdens(position)
    nodes = np.zeros(1, _NODE)
    nodes["state"], nodes["cursor"] = state, len(position.waste) | runs_backwards(position)
    room = np.empty(_CHILDREN_PER_NODE * (width + len(guide) * _PER_BRANCH), _NODE)
    trail = []
    for choice in guide:
        yield None
        if not budget.spend(0):
            return guide
        slots = np.zeros(2 << len(room).bit_length(), np.int32)
        _expand(beam, layout, nodes, choice, room, slots)
        size = int(beam["size"])
        budget.spend(size)
        nodes = room[_survivors(room[:size], width)]
        trail.append((nodes["parent"].copy(), nodes["choice"].copy()))
    index, choices = int(nodes["cost"].argmin()), []
    for parents, made in reversed(trail):
        choices.append(int(made[index]))
        index = parents[index]
    return choices[::-1]
