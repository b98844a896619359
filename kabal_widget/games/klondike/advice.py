"""What makes a Klondike position good, and a move worth making."""

from collections.abc import Iterator

from kabal_widget.coach import reasons
from kabal_widget.coach.reasons import Plan, because
from kabal_widget.core.cards import CHILDREN, DECK, SUITS, Card
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import COLUMNS, DRAW, FOUNDATION, Move, move_of
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import drawn_positions
from kabal_widget.games.klondike.rules import KlondikePosition


def estimate(position: KlondikePosition) -> int:
    """A hidden card counts for more in a deep column."""
    return (
        4 * (len(DECK) - sum(position.foundations))
        + sum(hidden * (12 + 2 * hidden) for hidden in position.face_down)
        + 3 * (len(position.stock) + len(position.waste))
    )


def ways(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """A draw changes nothing on the table, so it is made only on the way to playing a card."""
    assert isinstance(position, KlondikePosition)
    yield from (((move,), position.after(move)) for move in position.legal_moves() if move.card)
    places: dict[Card, list[str]] = {}
    for place, column in zip(COLUMNS, position.columns, strict=False):
        for card in CHILDREN[column[-1]] if column else DECK[-len(SUITS) :]:
            places.setdefault(card, []).append(place)
    for draws, drawn in enumerate(drawn_positions(position)):
        for card in drawn.waste[-1:] if draws else ():
            for place in [FOUNDATION] * position.fits_foundation(card) + places.get(card, []):
                yield (*[DRAW] * draws, move_of(card, place)), drawn.after(move_of(card, place))


def _comes_down(plan: Plan) -> Phrase | None:
    return because("comes_down") if plan.source.kind == "foundation" else None


def _plays_from_the_waste(plan: Plan) -> Phrase | None:
    if plan.source.kind != "waste":
        return None
    if plan.left_behind:
        return because("next_waste")
    return None if plan.target.kind == "foundation" else because("into_play")


REASONS = (
    reasons.takes_a_queen,
    reasons.makes_room_for_a_king,
    reasons.frees_a_low_card,
    reasons.makes_way,
    _comes_down,
    _plays_from_the_waste,
)
