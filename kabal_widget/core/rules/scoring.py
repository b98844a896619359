"""The three ways to keep a score."""

from typing import TYPE_CHECKING

from kabal_widget.core.moves import FOUNDATION, WASTE, Move

if TYPE_CHECKING:
    from kabal_widget.core.rules.position import RulesPosition

_STAKE, _CARD_PAYS = 52, 5
_FIRST_SCORES = {None: None, "klondike": 0, "spider": 500}


def first_score(position: "RulesPosition") -> int | None:
    scoring = position.rules.scoring
    return _vegas_score(position) if scoring == "vegas" else _FIRST_SCORES[scoring]


def scored(position: "RulesPosition", score: int, move: Move) -> int:
    scoring = position.rules.scoring
    if scoring is None:
        return score
    after = position.after(move)
    if scoring == "vegas":
        return _vegas_score(after)
    if scoring == "spider":
        return max(0, score + 100 * (_whole_suits(after) - _whole_suits(position)) - 1)
    if move.origin is None:
        return max(0, score - 20 * (position.rules.turn == 3 and not position.stock))
    from_waste = position.lift(move.origin)[0] == WASTE
    turned = sum(position.face_down) - sum(after.face_down)
    return score + 10 * (move.to == FOUNDATION) + 5 * from_waste + 5 * turned


def _vegas_score(position: "RulesPosition") -> int:
    return _CARD_PAYS * sum(map(len, position.foundation_cards())) - _STAKE


def _whole_suits(position: "RulesPosition") -> int:
    return len(position.completed) + position.foundations.count(position.rules.ranks)
