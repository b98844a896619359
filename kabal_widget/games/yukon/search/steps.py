"""A step is a move that can't be taken back: a card goes up, or a loose one is built.

It is written as a number: the card's, plus UP, STRAIGHT or CROSSED. A king's is STRAIGHT.
"""

from typing import TypeAlias

from kabal_widget.games.yukon.search.masks import (
    ALL,
    KINGS,
    across,
    either,
    next_up,
    straight,
    twins,
)
from kabal_widget.games.yukon.search.state import (
    Start,
    State,
    built_in,
    clearable,
    footings,
    hosts_in,
    with_room,
)
from kabal_widget.solver import bits
from kabal_widget.solver.jit import Array, inner

Steps: TypeAlias = tuple[int, ...]

UP, STRAIGHT, CROSSED = 0, 64, 128
#: The bits of a step that name its card.
CARD = 63
#: Four cards up, four kings, and two cards for the top of each column and for its twin.
MOST_STEPS = 4 + 4 + 4 * 7


@inner
def list_steps(start: Start, state: State, steps: Array) -> int:
    """Writes the steps that have room, and counts them. Each has yet to pass `is_possible`."""
    built, hosts = built_in(start, state), hosts_in(state)
    rising = next_up(state.up) & clearable(built, hosts)
    safe = rising & ~(either(ALL & ~state.up & ~start.free) << 4)
    if safe:
        steps[0] = UP + bits.lowest(safe)
        return 1
    face_up = state.loose & ~(start.hidden & state.covered)
    room = with_room(start, state.loose, built, hosts)
    aside = face_up & start.free & (room | either(state.up) >> 4)
    if aside:
        steps[0] = STRAIGHT + bits.lowest(aside)
        return 1
    count = _write(steps, 0, UP, rising)
    count = _write(steps, count, STRAIGHT, face_up & room & (straight(hosts) >> 4 | KINGS))
    return _write(steps, count, CROSSED, face_up & room & across(hosts) >> 4)


@inner
def _write(steps: Array, count: int, way: int, cards: int) -> int:
    while cards:
        steps[count] = way + bits.lowest(cards)
        cards &= cards - 1
        count += 1
    return count


@inner
def parent_of(step: int) -> int:
    """The card that a step builds on, as a set; empty for an empty column."""
    card = 1 << (step & CARD)
    return (across(card) if step & CROSSED else straight(card)) << 4 & ALL


@inner
def is_possible(start: Start, state: State, step: int) -> bool:
    """Whether shifts can bare the card that the step needs on top, outside the pile that moves.

    The columns are put together from the bottom, with nothing on that card, and the pile last.
    """
    card, built = 1 << (step & CARD), built_in(start, state)
    if step < STRAIGHT:
        top, pile, is_plain = card, 0, not either(built) << 4 & card
    else:
        top, pile, is_plain = parent_of(step), card, card & (KINGS | start.free) != 0
    if is_plain:
        return True
    on_straight = built & ~state.crossed
    on_crossed = built & ~twins(built) | state.crossed
    placed = state.up
    waiting = footings(start, state.loose, built) | start.free & ~state.loose & ~state.up
    while waiting:
        if waiting == pile and not placed & top:
            return False
        layer = pile if waiting == pile else waiting & ~pile
        placed |= layer
        hosts, under = layer & ~state.covered & ~top, layer & state.covered
        waiting |= straight(hosts) >> 4 & on_straight | across(hosts) >> 4 & on_crossed
        while under:
            waiting |= start.above[bits.lowest(under)]
            under &= under - 1
        waiting &= ~placed
    return placed == ALL


@inner
def after(start: Start, state: State, step: int) -> State:
    card = 1 << (step & CARD)
    pair = card | twins(card)
    covered = state.covered & ~start.below[step & CARD]
    if step < STRAIGHT:
        return State(state.up | card, state.loose & ~card, state.crossed & ~pair, covered)
    crossed = pair if step & CROSSED and built_in(start, state) & pair else 0
    return State(state.up, state.loose & ~card, state.crossed | crossed, covered)
