"""The ways to turn the next card, which take no knowledge of what lies face down.

A *prospect* is the state just before a card is turned. In the layouts used here nothing is known
to lie beneath any card; `turned` supplies a card when its time comes.
"""

import numpy as np

from kabal_widget.games.klondike.fair.network import WORKINGS, chance
from kabal_widget.games.klondike.search.choices import (
    CHOICES,
    forced_step,
    is_favour,
    push_choices,
    settled,
)
from kabal_widget.games.klondike.search.masks import KINGS
from kabal_widget.games.klondike.search.state import (
    CARD,
    NO_STEP,
    PLACE,
    STATE_SIZE,
    STEP,
    STEP_BITS,
    Record,
    State,
    after,
    built,
    fitting,
    key,
    load,
    rising,
    store,
    with_up,
)
from kabal_widget.solver.jit import Array, inner, kernel
from kabal_widget.solver.table import scrambled

MOST_NODES = 1 << 16
_MOST_PROSPECTS = 256
_SLOTS = 4 * MOST_NODES

_NODE = np.dtype(
    [
        ("state", np.int64, STATE_SIZE),
        ("parent", np.int64),
        ("choice", np.int64),
        ("favour", np.int64),
        # The bases that could have gone up, or to a column, before the last choice.
        ("old_raises", np.int64),
        ("old_places", np.int64),
    ]
)

PROSPECT = np.dtype(
    [
        ("state", np.int64, STATE_SIZE),
        ("parent", np.int64),
        ("choice", np.int64),
        ("face_down", np.int64),  # in the column that the choice uncovers
        ("chance", np.float64),
    ]
)

#: A breadth-first search for prospects.
OUTLOOK = np.dtype(
    [
        ("choices", CHOICES),
        ("nodes", _NODE, MOST_NODES),
        ("prospects", PROSPECT, _MOST_PROSPECTS),
        ("size", np.int64),
        ("found", np.int64),
        ("effort", np.int64),  # of all searches so far
        ("round", np.int64),
        ("keys", np.int64, (_SLOTS, 2)),  # each with the round that it belongs to
        ("workings", WORKINGS),
    ]
)

#: Estimating a prospect's chance takes as long as this many states.
_EFFORT_OF_ESTIMATE = 5


@inner
def _is_new(outlook: Record, state_key: int, last_slot: int) -> bool:
    slot = scrambled(state_key) & last_slot
    while outlook.keys[slot, 1] == outlook.round:
        if outlook.keys[slot, 0] == state_key:
            return False
        slot = slot + 1 & last_slot
    outlook.keys[slot, 0], outlook.keys[slot, 1] = state_key, outlook.round
    return True


@inner
def _coverers(state: State, layout: Record) -> int:
    return int(state.bases & ~layout.bottoms)


@inner
def _add_node(outlook: Record, state: State, parent: int, choice: int, favour: int) -> Record:
    node = outlook.nodes[outlook.size]
    store(node.state, state)
    node.parent, node.choice, node.favour = parent, choice, favour
    node.old_raises = node.old_places = 0
    outlook.size += 1
    return node


@inner
def _list_choices(choices: Record, node: Record, layout: Record) -> tuple[State, bool]:
    """Stack a node's choices. Gives its state, and whether its only choice is forced."""
    state, step = load(node.state), NO_STEP
    if node.favour == NO_STEP:
        state = settled(state, layout, built(state))
        step = forced_step(state, layout, ~state.reserve)  # the reserve can wait
    choices.size = 0
    if step == NO_STEP:
        push_choices(choices, state, layout, node.favour)
    else:
        choices.stack[0], choices.size = state.up << STEP_BITS | step, 1
    return state, step != NO_STEP


@inner
def _expand(outlook: Record, layout: Record, index: int, most: int) -> None:
    node, choices = outlook.nodes[index], outlook.choices
    state, is_forced = _list_choices(choices, node, layout)
    coverers, last_slot = _coverers(state, layout), min(8 * most, _SLOTS) - 1
    raises, places = node.old_raises, node.old_places
    for at in range(choices.size):
        choice = choices.stack[at]
        bit = coverers & 1 << (choice & CARD)
        places, raises = (places | bit, raises) if choice & PLACE else (places, raises | bit)

    for at in range(choices.size):
        choice = choices.stack[at]
        member, bit = with_up(state, choice >> STEP_BITS), 1 << (choice & CARD)
        # Turning a card first and making the last choice later is at least as good.
        if bit & (node.old_places if choice & PLACE else node.old_raises):
            continue
        child = after(member, layout, choice & STEP)
        if bit & coverers:
            child = settled(child, layout, ~coverers)
            if outlook.found < _MOST_PROSPECTS and _is_new(outlook, key(child), last_slot):
                prospect = outlook.prospects[outlook.found]
                store(prospect.state, child)
                prospect.parent, prospect.choice = index, choice
                prospect.face_down = layout.buried[choice & CARD]
                outlook.found += 1
            continue
        step = choice & STEP
        favour = step if not is_forced and is_favour(member, step) else NO_STEP
        child_key = key(child) if favour == NO_STEP else ~(key(child) ^ (choice & CARD) << 56)
        if outlook.size < most and _is_new(outlook, child_key, last_slot):
            added = _add_node(outlook, child, index, choice, favour)
            added.old_raises, added.old_places = raises & rising(member), places & fitting(member)


@kernel
def look_ahead(
    outlook: Record, weights: Array, state: State, layout: Record, enough: int, most: int
) -> int:
    """Find prospects and their chances, and give the index of the best; -1 if there is none.

    The search ends after `enough` states if it has found any, and else after `most`, which is a
    power of two from 64 up.
    """
    outlook.round += 1
    outlook.size = outlook.found = done = 0
    _add_node(outlook, state, -1, 0, NO_STEP)
    while done < outlook.size and (done < enough or not outlook.found):
        _expand(outlook, layout, done, most)
        done += 1
    outlook.effort += done + _EFFORT_OF_ESTIMATE * outlook.found

    best = -1
    for index in range(outlook.found):
        prospect = outlook.prospects[index]
        prospect.chance = chance(
            outlook.workings, weights, load(prospect.state), layout, prospect.face_down
        )
        if best < 0 or prospect.chance > outlook.prospects[best].chance:
            best = index
    return best


@inner
def turned(prospect: Record, layout: Record, card: int) -> State:
    """The state in which the prospect's card proves to be this one, which the layout notes."""
    up, hidden, bases, reserve, deck, cursor = load(prospect.state)
    bit = 1 << card
    layout.buried[card] = prospect.face_down - 1
    layout.bottoms = layout.bottoms & ~bit if layout.buried[card] else layout.bottoms | bit
    bases |= bit & ~(KINGS & layout.bottoms)
    return State(up, hidden ^ bit, bases, reserve, deck, cursor)
