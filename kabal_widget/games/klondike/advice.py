"""What makes a Klondike position good, and a move worth making."""

from collections.abc import Iterator

from kabal_widget.coach import reasons
from kabal_widget.coach.reasons import Plan, because
from kabal_widget.core.cards import CHILDREN, DECK, RANK, RANKS
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import drawn_positions
from kabal_widget.games.klondike.rules import KlondikePosition


def estimate(position: KlondikePosition) -> int:
    return (
        4 * (len(DECK) - sum(position.foundations))
        + 12 * sum(position.face_down)
        + 3 * (len(position.stock) + len(position.waste))
    )


def ways(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """A draw changes nothing on the table, so it is made only on the way to playing a card."""
    assert isinstance(position, KlondikePosition)
    yield from (((move,), position.after(move)) for move in position.legal_moves() if move.card)
    wanted = {child for column in position.columns if column for child in CHILDREN[column[-1]]}
    has_gap = () in position.columns
    for draws, drawn in enumerate(drawn_positions(position)):
        for card in drawn.waste[-1:] if draws else ():
            is_king_wanted = has_gap and RANK[card] == len(RANKS)
            if card in wanted or is_king_wanted or position.fits_foundation(card):
                for move in (move for move in drawn.legal_moves() if move.card == card):
                    yield (*[DRAW] * draws, move), drawn.after(move)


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
