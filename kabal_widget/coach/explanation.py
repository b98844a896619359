"""Why the rules allow a move, or refuse it."""

from kabal_widget.coach.narration import paragraph
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position


class Explanation(str):
    """A text that displays without quotes, and knows whether the move `is_legal`."""

    is_legal: bool

    def __repr__(self) -> str:
        return str(self)


def _explanation(phrase: Phrase, language: str, *, is_legal: bool) -> Explanation:
    explanation = Explanation(phrase.say(language))
    explanation.is_legal = is_legal
    return explanation


def refused(error: IllegalMove, language: str) -> Explanation:
    phrase = paragraph(Phrase("explanation.illegal", reason=error.phrase))
    return _explanation(phrase, language, is_legal=False)


def explain(position: Position, move: Move, language: str) -> Explanation:
    """Raises IllegalMove if the move is not legal."""
    rule, *more = position.rules_for(position.resolve(move))
    phrase = paragraph(Phrase("explanation.legal", reason=rule), *more)
    return _explanation(phrase, language, is_legal=True)
