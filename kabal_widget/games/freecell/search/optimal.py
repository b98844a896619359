"""FreeCell's shortest win in single-card moves: a beam for a good one, and then a proof."""

from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.freecell.rules import deal
from kabal_widget.games.freecell.search import WEIGHT_SETS, bounded, shortened
from kabal_widget.games.freecell.search.best_first import EXHAUSTED, SEARCHING, WON
from kabal_widget.games.freecell.search.runner import moves_along
from kabal_widget.games.freecell.search.starts import start_of
from kabal_widget.runtime import Work, finish
from kabal_widget.solver.search import Budget, Outcome

_SLICE_STATES = 10_000
#: One more move multiplies the positions by less than this.
_GROWTH = 30
_FEWEST_SLOTS = 2**16


def prepare() -> None:
    finish(_win_within(deal(1), 0, _FEWEST_SLOTS, Budget()))


def shortest(start: Position, win: tuple[Move, ...], budget: Budget) -> Work[Outcome]:
    assert isinstance(start, RulesPosition)
    win = yield from shortened(start, win, budget, single_cards=True)
    cards_down = len(start.deck) - sum(start.foundations)
    slots, most_slots = _FEWEST_SLOTS, budget.memory_bytes // bounded.BYTES_A_SLOT
    for length in range(cards_down, len(win)):
        before, slots = budget.states, min(slots, most_slots)
        status, moves = yield from _win_within(start, length - cards_down, slots, budget)
        if status != EXHAUSTED:
            return Outcome("winnable", moves if status == WON else win, length)
        slots = max(slots, _GROWTH * (budget.states - before))
    return Outcome("winnable", win, len(win))


def _win_within(
    start: RulesPosition, most: int, slots: int, budget: Budget
) -> Work[tuple[int, tuple[Move, ...]]]:
    tables = bounded.Tables.for_search(len(start.cells), len(start.columns), most, slots)
    run, placings, status = tables.run[0], start_of(start), SEARCHING
    may_go_on = budget.spend(0)
    while status == SEARCHING and may_go_on:
        before = int(run["searched"])
        until = before + budget.next_slice(_SLICE_STATES)
        status = bounded.advance(placings, WEIGHT_SETS["short"], until, *tables)
        may_go_on = budget.spend(int(run["searched"]) - before)
        yield None
    return status, moves_along(tables.path[: run["depth"] + 1], start) if status == WON else ()
