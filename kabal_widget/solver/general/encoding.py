"""Turns rules and a position into the search's numbers. The engine says what fits on what."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from kabal_widget.core.cards import SUITS, Card
from kabal_widget.core.moves import CELLS, COLUMNS
from kabal_widget.core.rules.layout import foundation_ids, reserve_ids
from kabal_widget.core.rules.order import order_of
from kabal_widget.core.rules.outlook import safety_conditions
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.rules import Rules
from kabal_widget.solver.general import layout
from kabal_widget.solver.general.best_first import NEW_PILE, ON_HIDDEN
from kabal_widget.solver.general.talon import CARDS_PER_WORD, ENDLESS
from kabal_widget.solver.jit import Array

#: In a position for a blind search, in place of each card that the player hasn't seen.
UNSEEN_CARD = "??"
_DRAWS = {"waste": layout.TO_WASTE, "columns": layout.TO_COLUMNS}


class Encoding:
    """All that follows from the rules, and the rank that the foundations start with."""

    def __init__(self, rules: Rules, lowest: int) -> None:
        self._rules, self._order = rules, order_of(rules, lowest)
        ignores_suits = rules.foundations == "one" and (
            rules.build == "none" or (rules.build == "any" and rules.move != "suit run")
        )
        self._codes = {
            card: 4 * (level - 1) + (layout.SPADES if ignores_suits else SUITS.index(card[1]))
            for card, level in self._order.level.items()
        } | {UNSEEN_CARD: layout.BLANK}
        foundations = foundation_ids(rules) if rules.foundations != "runs" else []
        #: The id of each pile in a row.
        self.pile_ids = [
            *COLUMNS[: len(rules.columns)],
            *CELLS[: rules.cells],
            *reserve_ids(rules),
            *foundations,
        ]
        self.cards = self._describe_cards()
        self._record = self._describe_rules(len(foundations))

    def _set_of(self, cards: Iterable[Card]) -> int:
        return sum({1 << self._codes[card] for card in cards})

    def _describe_cards(self) -> Array:
        order, table = self._order, np.zeros(layout.NO_CARD + 1, layout.CARD)
        for card in order.level:
            conditions = [
                self._set_of(each) for each in safety_conditions(self._rules, order, card)
            ]
            table[self._codes[card]] = (
                self._set_of(order.children[card]),
                self._set_of(each for each in order.level if card in order.children[each]),
                self._set_of(order.in_a_run[card]),
                self._set_of(order.in_suit[card]),
                self._set_of(order.neighbours[card]),
                conditions[0],
                conditions[-1],
            )
        return table

    def _describe_rules(self, foundations: int) -> Array:
        rules, level = self._rules, self._order.level
        least_in_gap = {"king": rules.ranks, "none": rules.ranks + 1}.get(rules.empty, 1)
        moves_runs = rules.move == "run" or (rules.move, rules.build) == ("suit run", "suit")
        values = {
            "ranks": rules.ranks,
            "columns": len(rules.columns),
            "cells_end": len(rules.columns) + rules.cells,
            "reserve_end": len(self.pile_ids) - foundations,
            "width": len(self.pile_ids),
            "gaps_take": self._set_of(card for card in level if level[card] >= least_in_gap),
            "draw": _DRAWS.get(rules.draw, layout.TO_FOUNDATION),
            "turn": rules.turn,
            "moves_anything": rules.move == "any",
            "moves_one": rules.move == "one",
            "gaps_help": rules.gaps_take_any,
            "fills_gaps": rules.empty == "reserve",
            "suits_leave": rules.foundations == "runs",
            "clears_all": rules.foundations != "one",
            "come_back": rules.come_back and foundations > 0,
            "deal_on_gaps": rules.deal_on_gaps,
            "reverses": rules.redeal == "reversed",
            # The pruning rules, each with the keywords that its proof holds for.
            "sends_safe_cards": rules.foundations == "suits",
            "merges_runs": moves_runs and rules.foundations == "suits" and not rules.cells,
            "defers_spares": rules.foundations != "runs",
            "folds_draws": rules.draw == "foundation" and not rules.come_back,
        }
        record = np.zeros(1, layout.RULES)
        for name, value in values.items():
            record[name] = value
        return record

    def rules_from(self, position: RulesPosition) -> Array:
        """The rules, with what is left of the stock and the passes."""
        record, rules = self._record.copy(), self._rules
        size = len(position.waste) + len(position.stock)
        redeals = ENDLESS if rules.passes is None else rules.passes - position.passes_used
        record["talon_size"] = size
        # Any card that drawing can show, it shows within two redeals.
        record["redeals"] = ENDLESS if redeals >= 2 * size else redeals
        if UNSEEN_CARD in position.stock:
            record["hides_stock"], record["folds_draws"] = True, False
        if rules.deals_rows and position.stock:
            record["merges_runs"] = False
        return record

    def talon_of(self, position: RulesPosition) -> Array:
        return np.array([self._codes[card] for card in position.waste + position.stock], np.uint8)

    def root_of(self, position: RulesPosition, redeals: int) -> Array:
        root, size = np.zeros(1, layout.NODE), len(position.waste) + len(position.stock)
        if self._rules.draw == "waste":
            root["more_talon"], root["talon"] = divmod((1 << size) - 1, 1 << CARDS_PER_WORD)
            root["cursor"], root["left"], root["redeals"] = len(position.waste), size, redeals
        return root

    def piles_of(self, position: RulesPosition) -> Array:
        """The piles, as `add_root` takes them."""
        codes = []
        for kind, cards, hidden in self._piles(position):
            codes.append(NEW_PILE + kind)
            for depth, card in enumerate(filter(None, cards)):
                codes.append(self._codes[card] + ON_HIDDEN * (0 < depth <= hidden))
        return np.array(codes, np.int64)

    def _piles(self, position: RulesPosition) -> Iterator[tuple[int, Iterable[Card | None], int]]:
        rules = self._rules
        for column, hidden in zip(position.columns, position.face_down, strict=True):
            yield layout.COLUMN, column, hidden
        yield from ((layout.CELL, [card], 0) for card in position.cells)
        if rules.open_reserve:
            yield from ((layout.RESERVE, [card], 0) for card in position.reserve)
        elif rules.reserve:
            yield layout.RESERVE, position.reserve, len(position.reserve)
        if rules.foundations == "one":
            yield layout.SINGLE, position.played, 0
        elif rules.foundations == "suits":
            for suit, cards in zip(
                rules.foundation_suits, position.foundation_cards(), strict=True
            ):
                yield layout.SUIT + SUITS.index(suit), cards, 0


encoding_of = lru_cache(maxsize=64)(Encoding)
