"""The account of a loss: what is now impossible, what was better, and the kind of mistake."""

from collections.abc import Sequence
from typing import NamedTuple

from kabal_widget.coach.better_line import BetterLine, IsWinnable, finding_better_line
from kabal_widget.coach.causes import Cause, cause_of
from kabal_widget.coach.knots import finding_knot, in_order_of_win, plainest_first
from kabal_widget.coach.patterns import Pattern, pattern_of
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.runtime import Work
from kabal_widget.solver.dead_ends import CanFree


class Account(NamedTuple):
    """A part is None where nothing could be proved."""

    cause: Cause | None = None
    better: BetterLine | None = None
    pattern: Pattern | None = None


def explaining_move(
    before: Position,
    move: Move,
    win: Sequence[Move],
    can_free: CanFree | None,
    is_winnable: IsWinnable | None = None,
) -> Work[Account]:
    """Of a losing move, given a win from before the move, and the dead end after it.

    Without `is_winnable`, the better line shows the difference, but may not keep the win.
    """
    after = before.after(move)
    cards = in_order_of_win(before, after, win) if can_free else ()
    knot = yield from finding_knot(after, cards, can_free)
    better = yield from finding_better_line(before, move, win, knot, is_winnable)
    cause = cause_of(after, knot, is_deal=False) if knot else None
    return Account(cause, better, pattern_of(move, better))


def explaining_deal(deal: Position, can_free: CanFree | None) -> Work[Account]:
    """Of a first position that can't be won."""
    knot = yield from finding_knot(deal, plainest_first(deal) if can_free else (), can_free)
    return Account(cause_of(deal, knot, is_deal=True) if knot else None)
