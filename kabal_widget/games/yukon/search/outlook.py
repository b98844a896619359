"""Looks ahead as if no step could spoil another. What is stuck even then is stuck for good."""

from kabal_widget.games.yukon.search.masks import KINGS, either, next_up
from kabal_widget.games.yukon.search.state import (
    Start,
    State,
    built_in,
    carried,
    clearable,
    hosts_in,
    with_room,
)
from kabal_widget.solver import bits
from kabal_widget.solver.jit import inner

DEAD = -1


@inner
def distance(start: Start, state: State) -> int:
    """How many rounds the loose cards wait in all, if each round makes every step; or DEAD."""
    up, loose, built, hosts = state.up, state.loose, built_in(start, state), hosts_in(state)
    waited = 0
    while loose & start.goal:
        waited += bits.count(loose)
        rising, leaving, bared = one_round(start, up, loose, built, hosts)
        if not rising | leaving:
            return DEAD
        up, loose, built, hosts = up | rising, loose & ~leaving, built & ~rising, hosts | bared
    return waited


@inner
def one_round(start: Start, up: int, loose: int, built: int, hosts: int) -> tuple[int, int, int]:
    """The cards that can go up, the loose ones that can leave, and the cards that those bare."""
    rising = next_up(up) & clearable(built, hosts)
    room = with_room(start, loose, built, hosts) | start.free & either(up) >> 4
    waiting = loose & (hosts | ~start.hidden) & (room | rising)
    leaving = bared = 0
    while waiting:
        card = bits.lowest(waiting)
        waiting &= waiting - 1
        needs_parent = 1 << card & ~(rising | KINGS | start.free)
        if not needs_parent or either(needs_parent) << 4 & hosts & ~carried(start, loose, card):
            leaving |= 1 << card
            bared |= start.below[card]
    return rising, leaving, bared
