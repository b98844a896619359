"""How far a Klondike position is from a win, and why a move is worth making."""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import zip_longest

from kabal_widget.coach import reasons
from kabal_widget.coach.reasons import Plan, because
from kabal_widget.core.cards import CHILDREN, DECK, SUITS, Card, blockers, card_of, run_length
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import COLUMNS, DRAW, FOUNDATION, Move, move_of
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.shortcuts import drawn_positions

_KINGS = DECK[-len(SUITS) :]


def fewest_moves(position: RulesPosition) -> int:
    """Each card goes up, the stock is drawn, and each run with a blocker must go elsewhere."""
    runs = {
        (index, place - run_length(column[: place + 1]))
        for index, column in enumerate(position.columns)
        for place in blockers(column)
    }
    draws = math.ceil(len(position.stock) / position.turn)
    return len(DECK) - sum(position.foundations) + draws + len(runs)


def ways(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """A draw is made only on the way to playing a card, and a run is split only to send one up.

    Of two places for a card, one will do. docs/study/solver.md says why no win is lost by this.
    """
    assert isinstance(position, RulesPosition)
    places = {
        card: place
        for place, column in zip(COLUMNS, position.columns, strict=False)
        for card in (CHILDREN[column[-1]] if column else _KINGS)
    }
    for moves in _on_the_table(position, places):
        yield moves, reduce(Position.after, moves, position)
    for draws, drawn in enumerate(drawn_positions(position)):
        for card in drawn.waste[-1:]:
            up = FOUNDATION if card in position.wanted_up else None
            for move in (move_of(card, to) for to in (up, places.get(card)) if to):
                yield (*[DRAW] * draws, move), drawn.after(move)


def _on_the_table(position: RulesPosition, places: dict[Card, str]) -> Iterator[tuple[Move, ...]]:
    for column, hidden in zip(position.columns, position.face_down, strict=True):
        run = column[hidden:]
        if run and run[0] in places and (hidden or run[0] not in _KINGS):
            yield (move_of(run[0], places[run[0]]),)
        for card, cover in zip_longest(run, run[1:]):
            if card in position.wanted_up and (cover is None or cover in places):
                shift = [move_of(cover, places[cover])] if cover else []
                yield *shift, move_of(card, FOUNDATION)
    for suit, height in enumerate(position.foundations):
        if height and (card := card_of(height, suit)) in places:
            yield (move_of(card, places[card]),)


def _frees_the_waste(plan: Plan) -> Phrase | None:
    is_freeing = plan.source.kind == "waste" and plan.left_behind and plan.target.kind != "column"
    return because("next_waste", card=plan.left_behind[-1]) if is_freeing else None


REASONS = (
    reasons.turns_a_card,
    reasons.is_safe,
    reasons.takes_a_queen,
    reasons.makes_room_for_a_king,
    reasons.frees_a_low_card,
    reasons.makes_way,
    _frees_the_waste,
)
