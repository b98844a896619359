"""What the browser is told that a player can do, so that it needs no rules of its own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from kabal_widget.core.cards import Card
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.moves import FOUNDATION, Move, move_of
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import is_legal
from kabal_widget.widgets.live.frames import frame

NO_OFFERS: Mapping[str, Any] = {"targets": {}, "drops": {}, "taps": {}, "verdicts": {}}


def offers(position: Position, analysis: Mapping[Move, str] | None = None) -> dict[str, Any]:
    """See `Offers` in js/src/board/view.ts."""
    piles, legal = position.piles(), [move for move in position.legal_moves() if move.card]
    by_outcome = {position.after(move).key: verdict for move, verdict in (analysis or {}).items()}
    # Of several empty places, only one is among the legal moves.
    empty = {place_of(pile) for pile in piles if not pile.cards and pile.kind in ("column", "cell")}
    targets: dict[Card, list[str]] = {card: [] for card in _free_cards(position, piles)}
    drops: dict[Card, dict[str, str]] = defaultdict(dict)
    verdicts: dict[Card, dict[str, str]] = defaultdict(dict)
    for card, its_targets in targets.items():
        places = empty | {move.to for move in legal if move.card == card}
        for pile in (pile for pile in piles if place_of(pile) in places):
            if is_legal(position, move := move_of(card, place_of(pile))):
                after = position.after(move)
                drops[card][pile.id] = frame(after, hiding=piles)
                if pile.id == position.pile_for(move):
                    its_targets.append(pile.id)
                    if by_outcome and after.key in by_outcome:
                        verdicts[card][pile.id] = by_outcome[after.key]
    taps = {move.card: position.pile_for(move) for move in reversed(legal)}
    return {"targets": targets, "drops": dict(drops), "taps": taps, "verdicts": dict(verdicts)}


def place_of(pile: Pile) -> str:
    """Where a card that is dropped on a pile is meant to go: any foundation stands for its own."""
    return FOUNDATION if pile.kind == "foundation" else pile.id


def _free_cards(position: Position, piles: Sequence[Pile]) -> Iterator[Card]:
    """A run that is too long can still be picked up; the refusal then says why it can't move."""
    for pile in piles:
        with suppress(IllegalMove):
            for card in reversed(pile.face_up):
                position.lift(card)
                yield card
