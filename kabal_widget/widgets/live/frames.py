"""A position as the browser's table gets it. Its other half is js/src/table/frame.ts."""

from collections.abc import Sequence
from typing import Any

from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Position

FACE_DOWN = "##"


def layout(position: Position, language: str) -> list[dict[str, Any]]:
    """The piles without their cards, which is the same all through a game."""
    return [
        {"id": pile.id, "kind": pile.kind, "x": pile.x, "y": pile.y, "fanned": pile.fanned}
        | {"name": pile.name.say(language)}
        for pile in position.piles()
    ]


def frame(position: Position, hiding: Sequence[Pile] = ()) -> str:
    """The cards of the layout's piles: "####7H,,8S".

    It names no card that is face down, here or in the piles that it is `hiding`.
    """
    hidden = {card for pile in hiding for card in pile.cards[: pile.face_down]}
    return ",".join(
        FACE_DOWN * pile.face_down
        + "".join(FACE_DOWN if card in hidden else card for card in pile.face_up)
        for pile in position.piles()
    )
