"""The complete search: depth first, starting over now and then in another order.

The table of lost states outlives each start, so starting over wastes next to nothing, and a
bad first choice can't hold the search for long.
"""

import numpy as np

from kabal_widget.games.klondike.search.choices import (
    CHOICES,
    ROOM,
    forced_step,
    is_favour,
    push_choices,
    settled,
)
from kabal_widget.games.klondike.search.masks import ALL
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
    chosen,
    is_progress,
    key,
    load,
    store,
    unmoved,
    with_up,
)
from kabal_widget.solver.bits import count
from kabal_widget.solver.jit import Array, inner, kernel
from kabal_widget.solver.table import scrambled, slot

PAUSED, WON, LOST, FULL = range(4)

# Each card leaves its first place once, and at most one other step follows each time.
_DEEPEST = 2 * 52 + 1

#: How much chance may add to a merit, once the search has started over.
_NOISE = 200

#: A search in progress. The arrays by depth describe the path to the present state.
SEARCH = np.dtype(
    [
        ("choices", CHOICES),
        ("merits", np.int64, ROOM),  # of each stacked choice
        ("states", np.int64, (_DEEPEST, STATE_SIZE)),
        ("keys", np.int64, _DEEPEST),  # 0 after a favour: such a state is not searched in full
        ("floors", np.int64, _DEEPEST),  # where the state's choices begin on the stack
        ("taken", np.int64, _DEEPEST),  # the choice being followed
        ("depth", np.int64),  # -1 before the start
        ("visited", np.int64),
        ("lost", np.int64),  # how many keys the table holds
        ("started_over", np.int64),  # the effort when that last happened
    ]
)


@inner
def _merit(state: State, layout: Record, choice: int) -> int:
    """How promising a choice looks to a player who can't see the face-down cards."""
    card = choice & CARD
    bit = 1 << card
    if bit & state.bases and layout.buried[card]:
        merit = 100 + 4 * layout.buried[card]
    elif bit & state.deck:
        # A late card shifts few others.
        merit = (40 if choice & PLACE else 50) + 2 * count(state.deck & layout.earlier[card])
    else:
        merit = 60
    merit -= 3 * (card >> 2)
    return int(merit if choice >> STEP_BITS == state.up else merit - 30)


@inner
def _enter(search: Record, layout: Record, state: State, state_key: int, favour: int) -> None:
    search.depth += 1
    store(search.states[search.depth], state)
    search.keys[search.depth] = state_key
    floor = search.floors[search.depth] = search.choices.size
    push_choices(search.choices, state, layout, favour)
    noise = _NOISE if search.started_over else 0
    for index in range(floor, search.choices.size):
        chance = scrambled(search.visited << 16 | index) * noise >> 32
        search.merits[index] = _merit(state, layout, search.choices.stack[index]) + chance


@inner
def _pop_best(search: Record) -> int:
    stack, merits = search.choices.stack, search.merits
    best = last = search.choices.size - 1
    for index in range(search.floors[search.depth], last):
        if merits[index] > merits[best]:
            best = index
    choice: int = stack[best]
    stack[best], merits[best] = stack[last], merits[last]
    search.choices.size = last
    return choice


@inner
def effort(search: Record) -> int:
    """The states looked at so far."""
    return int(search.visited + search.choices.family.seen)


@kernel
def advance(search: Record, layout: Record, table: Array, until: int, patience: int) -> int:
    """Search on from `states[0]` until the effort reaches a figure or the table is half full.

    The search starts over at the first loss that it notes after `patience` states.
    """
    while effort(search) < until and 2 * search.lost < len(table):
        favour = NO_STEP
        if search.depth < 0:
            search.choices.size = 0
            state = load(search.states[0])
        elif search.choices.size > search.floors[search.depth]:
            choice = search.taken[search.depth] = _pop_best(search)
            member = with_up(load(search.states[search.depth]), choice >> STEP_BITS)
            step = choice & STEP
            state = after(member, layout, step)
            if is_favour(member, step):
                favour = step
        else:
            lost_key = search.keys[search.depth]
            if lost_key:
                table[slot(table, lost_key)] = lost_key
                search.lost += 1
            search.depth -= 1
            if search.depth < 0:
                return LOST
            if lost_key and effort(search) > search.started_over + patience:
                search.depth, search.started_over = -1, effort(search)
            continue

        search.visited += 1
        state_key = 0
        if favour == NO_STEP:
            state = settled(state, layout, ALL)
            if not (state.hidden | state.deck and unmoved(state) & layout.goal):
                return WON
            state_key = key(state)
            if table[slot(table, state_key)]:
                if search.depth < 0:
                    return LOST
                continue
        _enter(search, layout, state, state_key, favour)
        if search.choices.size == ROOM:
            return FULL
    return PAUSED


@kernel
def trace(search: Record, layout: Record, state: State, line: Array, length: int) -> int:
    """Write down the first `length` choices taken, with the forced ones, and count them all."""
    size = 0
    for depth in range(length + 1):
        is_settled = depth > search.depth or search.keys[depth] != 0
        while is_settled:
            step = forced_step(state, layout, ALL)
            if step == NO_STEP:
                break
            line[size] = state.up << STEP_BITS | step
            size += is_progress(state, step)
            state = after(state, layout, step)
        if depth < length:
            line[size] = search.taken[depth]
            size += is_progress(state, line[size])
            state = chosen(state, layout, search.taken[depth])
    return size
