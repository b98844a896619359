"""The steps worth trying in a state. docs/study/klondike-search.md proves each rule.

A *choice* is a member of the state's family and a step from it that can't be taken back. The
search therefore never meets a cycle, and a state that it has left is lost for good.

A reserve card is best left where it is until another card needs it. Moving one is a *favour*, and
the very next step must make use of it.
"""

import numpy as np

from kabal_widget.games.klondike.search import masks
from kabal_widget.games.klondike.search.family import FAMILY, gather, lowerable
from kabal_widget.games.klondike.search.state import (
    BACKWARDS,
    CARD,
    NO_STEP,
    PLACE,
    STEP_BITS,
    Record,
    State,
    after,
    built,
    drawable,
    fitting,
    rising,
    uncovered,
    with_up,
)
from kabal_widget.solver.bits import lowest
from kabal_widget.solver.jit import inner

ROOM = 1 << 15

#: A stack of choices, and room to work them out.
CHOICES = np.dtype(
    [
        ("family", FAMILY),
        ("size", np.int64),
        ("stack", np.int64, ROOM),  # a member's foundations << STEP_BITS | a step
    ]
)


@inner
def forced_step(state: State, layout: Record, cards: int) -> int:
    """A step up that can't lose the game, of one of these cards: a safe one, or a built one."""
    sure = cards & rising(state) & (masks.safe(state.up) | built(state))
    if sure & ~state.deck:
        return lowest(sure & ~state.deck)
    # Taking any deck card but the last would shift the cards that later draws show.
    while sure and state.cursor == 0 and not layout.reverses:
        card = lowest(sure)
        if state.deck & ~layout.earlier[card] == 1 << card:
            return card
        sure &= sure - 1
    return NO_STEP


@inner
def settled(state: State, layout: Record, cards: int) -> State:
    while True:
        step = forced_step(state, layout, cards)
        if step == NO_STEP:
            return state
        state = after(state, layout, step)


@inner
def is_favour(state: State, step: int) -> bool:
    return state.reserve >> (step & CARD) & 1 != 0


@inner
def favours(state: State, to_place: int, to_raise: int) -> tuple[int, int]:
    """The cards to place, and those to raise, as the first favour for one of the cards given."""
    first = masks.next_up(state.up)
    climb = more = first
    while more:
        more = (more & state.reserve) << 4
        climb |= more
    ends = climb & to_raise
    covered = ends & ~state.deck & ~uncovered(state)
    raises = first & state.reserve & masks.whole_suits(ends & ~covered)

    fits = fitting(state)
    wanted = masks.twins(covered) & state.reserve  # to take over the covering card
    homeless = (to_place | wanted) & ~fits
    while homeless:
        hosts = masks.parents(homeless) & state.reserve
        homeless = hosts & ~fits
        wanted |= hosts
    return wanted & fits, raises


@inner
def _push(choices: Record, up: int, cards: int, kind: int) -> None:
    while cards and choices.size < ROOM:
        choices.stack[choices.size] = up << STEP_BITS | kind | lowest(cards)
        choices.size += 1
        cards &= cards - 1


@inner
def _push_steps(
    choices: Record, state: State, places: int, raises: int, forwards: int, backwards: int
) -> None:
    # A card that can go either way ends in the same family, so one way will do.
    places &= ~(raises & masks.safe(state.up) & ~state.reserve)
    raises &= ~(places & state.deck)
    at_hand = ~state.deck | forwards
    _push(choices, state.up, places & at_hand, PLACE)
    _push(choices, state.up, raises & at_hand, 0)
    if backwards:
        _push(choices, state.up, places & backwards, PLACE | BACKWARDS)
        _push(choices, state.up, raises & backwards, BACKWARDS)


@inner
def _fresh_steps(member: State, drawn: int) -> tuple[int, int]:
    """The cards to place and to raise: the first favours, and what no higher member offers."""
    free = member.bases | drawn
    places, raises = fitting(member) & free, rising(member) & free
    lifts = rising(member) & built(member)
    while lifts:
        higher = with_up(member, member.up | lifts & -lifts)
        places &= ~fitting(higher)
        raises &= ~rising(higher)
        lifts &= lifts - 1
    asked = favours(member, free | lowerable(member), free | built(member))
    return places | asked[0], raises | asked[1]


@inner
def _steps_after_favour(state: State, drawn: int, favour: int) -> tuple[int, int]:
    card = 1 << (favour & CARD)
    face_up = built(state) | state.bases
    if favour & PLACE:
        may_place, may_raise = masks.children(card), masks.whole_suits(masks.twins(card) & face_up)
    else:
        may_place, may_raise = 0, card << 4
    to_place, to_raise = state.bases | drawn | lowerable(state), face_up | drawn
    places, raises = favours(state, to_place, to_raise)
    return (
        may_place & (to_place & fitting(state) | places),
        may_raise & (to_raise & rising(state) | raises),
    )


@inner
def push_choices(choices: Record, state: State, layout: Record, favour: int) -> None:
    """Stack a state's choices. `favour` is the step that led here if it was one, or NO_STEP."""
    forwards = drawable(state, layout, 0)
    backwards = drawable(state, layout, BACKWARDS)
    if favour != NO_STEP:
        places, raises = _steps_after_favour(state, forwards | backwards, favour)
        _push_steps(choices, state, places, raises, forwards, backwards)
        return
    for index in range(gather(choices.family, state)):
        member = with_up(state, choices.family.members[index])
        places, raises = _fresh_steps(member, forwards | backwards)
        _push_steps(choices, member, places, raises, forwards, backwards)
