"""The states that differ only in which built cards are up.

A built card can go up and come down again at will, so such states are one *family*, and each
member is known by its foundations.
"""

import numpy as np

from kabal_widget.games.klondike.search import masks
from kabal_widget.games.klondike.search.state import (
    Record,
    State,
    built,
    fitting,
    rising,
    with_up,
)
from kabal_widget.solver.jit import inner, kernel

_MOST_MEMBERS = 14**4

FAMILY = np.dtype(
    [
        ("seen", np.int64),  # the members of all families gathered so far
        ("is_member", np.int64, 1 << 10),  # a bit for each value of `masks.heights`
        ("members", np.int64, _MOST_MEMBERS),
        ("came_from", np.int64, _MOST_MEMBERS),  # the index of the member one move nearer
    ]
)


@inner
def lowerable(state: State) -> int:
    """The cards that there could be a reason to bring down."""
    return masks.foundation_tops(state.up) & ~masks.safe(state.up)


@inner
def _join(family: Record, size: int, up: int, came_from: int) -> int:
    """Add a member to a family of this size, unless it is there. Gives the new size."""
    index = masks.heights(up)
    if family.is_member[index >> 6] >> (index & 63) & 1:
        return size
    family.is_member[index >> 6] |= 1 << (index & 63)
    family.members[size], family.came_from[size] = up, came_from
    return size + 1


@inner
def gather(family: Record, state: State) -> int:
    """List the members of a state's family, nearest first, and count them."""
    size, done = _join(family, 0, state.up, 0), 0
    while done < size:
        member = with_up(state, family.members[done])
        movers = rising(member) & built(member) | lowerable(member) & fitting(member)
        while movers:
            size = _join(family, size, member.up ^ movers & -movers, done)
            movers &= movers - 1
        done += 1
    for index in range(size):
        family.is_member[masks.heights(family.members[index]) >> 6] = 0
    family.seen += size
    return size


@kernel
def _highest_member(family: Record, state: State) -> int:
    highest = 0
    for index in range(gather(family, state)):
        highest = max(highest, family.members[index])
    return highest


def head(state: State) -> State:
    """The member that stands for its whole family."""
    return state._replace(up=_highest_member(np.zeros(1, FAMILY)[0], state))
