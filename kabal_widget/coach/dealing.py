"""Choosing a deal."""

from collections.abc import Callable

from kabal_widget.core.deals import random_deal
from kabal_widget.core.errors import WordedError
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.position import Position
from kabal_widget.runtime import Work
from kabal_widget.solver.solving import affordable, solving

#: A deal that takes longer to win is passed over; another is quicker to find.
_STATES_A_DEAL = 500_000


def dealing(dealt: Callable[[int], Position], deal: int | None, winnable: bool) -> Work[History]:
    """The numbered deal, or a random one. If `winnable`, never one that is proven lost."""
    if deal is None:
        deal = random_deal()
        while winnable and not (yield from _is_soon_won(dealt(deal))):
            deal = random_deal()
    elif winnable and (yield from solving(dealt(deal))).verdict == "unwinnable":
        raise WordedError(Phrase("errors.unwinnable", deal=deal))
    return History.new(dealt(deal), int(deal))


def _is_soon_won(start: Position) -> Work[bool]:
    yield None
    result = yield from solving(start, states=affordable(start, _STATES_A_DEAL))
    return result.verdict == "winnable"
