"""Lists the steps from a node. docs/study/general-search.md proves that no win is left out."""

from typing import NamedTuple

from kabal_widget.solver.general import talon
from kabal_widget.solver.general.layout import NO_CARD, TO_COLUMNS, TO_WASTE, Record, Tables
from kabal_widget.solver.general.moving import (
    DRAW,
    FROM_WASTE,
    NO_STEP,
    after_draws,
    foundation_for,
    has_rows_left,
    is_shift,
    is_spare,
    safe_cards,
    safe_step,
    step_of,
)
from kabal_widget.solver.jit import Array, inner, wide

#: More than any position has: each of 104 cards, in three passes, to 20 places.
MOST_STEPS = 6400
_NONE = -1


class Openings(NamedTuple):
    """Where cards can go. The first three are sets of cards."""

    up: int
    onto_cards: int
    into_gaps: int
    cell: int
    #: How many cards can move as one onto a card, and into a gap.
    longest: int
    longest_to_gap: int


class _Lift(NamedTuple):
    """Cards that can be picked up, and the lowest of them."""

    source: int
    size: int
    card: int
    draws: int


@inner
def list_steps(tables: Tables, node: Record, row: Array) -> None:
    """Fill in `steps`, and set `progress.listed` to their number."""
    rules, tables.progress[0].listed = tables.rules[0], 0
    if rules.draw == TO_WASTE:
        talon.spread_out(tables, node)
    # Any other node has had its safe cards sent up.
    safe = safe_step(tables, node, row) if node.parent < 0 else wide(NO_STEP)
    if safe != NO_STEP:
        _add(tables, safe)
        return
    openings = _openings(tables, node, row)
    if rules.draw == TO_WASTE and _add_talon_steps(tables, node, row, openings):
        return
    for source in range(rules.width if rules.come_back else rules.reserve_end):
        if tables.piles[row[source]].height:
            _add_pile_steps(tables, node, row, openings, source)
    if node.host == NO_CARD and rules.folds_draws:
        _add_steps_after_draws(tables, node, row, openings)
    elif node.host == NO_CARD and _can_draw(tables, node, row):
        _add(tables, wide(DRAW))


@inner
def _add(tables: Tables, step: int) -> None:
    tables.steps[tables.progress[0].listed] = step
    tables.progress[0].listed += 1


@inner
def _add_move(tables: Tables, lift: _Lift, target: int) -> None:
    _add(tables, after_draws(step_of(lift.source, lift.size, target), lift.draws))


@inner
def _openings(tables: Tables, node: Record, row: Array) -> Openings:
    rules, piles = tables.rules[0], tables.piles
    up = onto_cards = gaps = cells = wide(0)
    cell = wide(_NONE)
    for index in range(rules.width - 1, -1, -1):
        pile = piles[row[index]]
        if index >= rules.reserve_end:
            up |= pile.takes
        elif index < rules.columns:
            onto_cards |= pile.takes if pile.height else 0
            gaps += not pile.height
        elif index < rules.cells_end and not pile.height:
            cell, cells = index, cells + 1
    longest = longest_to_gap = wide(MOST_STEPS)
    if rules.moves_one:
        longest = 1 + cells << (gaps if rules.gaps_help else 0)
        longest_to_gap = longest >> 1 if rules.gaps_help else longest
    into_gaps = rules.gaps_take if gaps else wide(0)
    if node.host != NO_CARD:
        onto_cards, into_gaps, cell = onto_cards & tables.cards[node.host].children, 0, _NONE
    return Openings(up, onto_cards, into_gaps, cell, longest, longest_to_gap)


@inner
def _can_draw(tables: Tables, node: Record, row: Array) -> bool:
    """A draw to the waste is a step only where it shows a card that the player hasn't seen."""
    rules = tables.rules[0]
    if rules.draw == TO_WASTE:
        return bool(rules.hides_stock)
    for index in range(rules.columns if rules.draw == TO_COLUMNS else 0):
        if not (rules.deal_on_gaps or tables.piles[row[index]].height):
            return False
    return bool(node.cursor < rules.talon_size)


@inner
def _add_pile_steps(
    tables: Tables, node: Record, row: Array, openings: Openings, source: int
) -> None:
    rules, pile = tables.rules[0], tables.piles[row[source]]
    if source < rules.reserve_end:
        top = _Lift(source, wide(1), wide(pile.card), wide(0))
        _add_single_card_steps(tables, node, row, openings, top)
    if not pile.liftable & (openings.onto_cards | openings.into_gaps):
        return
    for count in range(1, min(wide(pile.run), openings.longest) + 1):
        lift, pile = _Lift(source, count, wide(pile.card), wide(0)), tables.piles[pile.below]
        if is_shift(tables, row, source, count) and not openings.up >> pile.card & 1:
            continue
        is_whole_column = source < rules.columns and not pile.height
        gap_is_useful = has_rows_left(rules, node) or not is_whole_column
        may_take_gap = gap_is_useful and count <= openings.longest_to_gap
        _add_column_steps(tables, node, row, openings, lift, may_take_gap)


@inner
def _add_talon_steps(tables: Tables, node: Record, row: Array, openings: Openings) -> bool:
    """For each card that drawing brings to the top. Says if a safe one leaves no other choice."""
    rules = tables.rules[0]
    safe = safe_cards(tables, node, row) if rules.turn == 1 else wide(0)
    cursor, is_reversed, draws = wide(node.cursor), wide(node.is_reversed), wide(0)
    redeals, end = min(wide(node.redeals), 1 + rules.reverses), wide(node.left) + 1
    while cursor < end:
        if cursor:
            card = wide(tables.talon[talon.top_place(tables, node, cursor, is_reversed)])
            lift = _Lift(wide(FROM_WASTE), wide(1), card, draws)
            if safe >> card & 1:
                is_forced = not draws or rules.redeals == talon.ENDLESS
                tables.progress[0].listed *= not is_forced
                _add_move(tables, lift, foundation_for(tables, row, card))
                return is_forced
            _add_single_card_steps(tables, node, row, openings, lift)
            _add_column_steps(tables, node, row, openings, lift, cursor > 0)
        if rules.hides_stock or not node.left or (cursor == node.left and not redeals):
            break
        if cursor == node.left:
            cursor, redeals, is_reversed = 0, redeals - 1, is_reversed ^ rules.reverses
            if node.cursor % rules.turn == 0 and not rules.reverses:  # the rest has been shown
                end = node.cursor
        cursor, draws = min(cursor + rules.turn, node.left), draws + 1
    return False


@inner
def _add_steps_after_draws(tables: Tables, node: Record, row: Array, openings: Openings) -> None:
    """Each free card that can't go up now, onto the first card of the stock that takes it."""
    rules = tables.rules[0]
    for source in range(rules.reserve_end):
        pile = tables.piles[row[source]]
        if pile.height and not openings.up >> pile.card & 1:
            for place in range(node.cursor, rules.talon_size):
                if tables.cards[tables.talon[place]].neighbours >> pile.card & 1:
                    lift = _Lift(source, wide(1), wide(pile.card), place + 1 - node.cursor)
                    _add_move(tables, lift, rules.reserve_end)
                    break


@inner
def _add_single_card_steps(
    tables: Tables, node: Record, row: Array, openings: Openings, lift: _Lift
) -> None:
    """To a foundation, and to a cell."""
    rules = tables.rules[0]
    if openings.up >> lift.card & 1 and node.host == NO_CARD:
        _add_move(tables, lift, foundation_for(tables, row, lift.card))
    is_in_cell = rules.columns <= lift.source < rules.cells_end
    if openings.cell != _NONE and not (is_in_cell or is_spare(rules, node, lift.source)):
        _add_move(tables, lift, openings.cell)


@inner
def _add_column_steps(
    tables: Tables, node: Record, row: Array, openings: Openings, lift: _Lift, may_take_gap: bool
) -> None:
    rules = tables.rules[0]
    for target in range(rules.columns if openings.onto_cards >> lift.card & 1 else 0):
        pile = tables.piles[row[target]]
        if pile.height and pile.takes >> lift.card & 1 and target != lift.source:
            _add_move(tables, lift, target)
            if rules.merges_runs:
                return
    if may_take_gap and openings.into_gaps >> lift.card & 1:
        for target in range(rules.columns):
            if not tables.piles[row[target]].height:
                _add_move(tables, lift, target)
                if not has_rows_left(rules, node):
                    return
