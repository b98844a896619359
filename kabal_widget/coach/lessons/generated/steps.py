"""The kinds of step that a generated lesson has. The engine decides what is right in each."""

from collections.abc import Sequence
from itertools import accumulate

from kabal_widget.coach.lessons.course import Choice, Play, Question, Step
from kabal_widget.coach.lessons.goals import reaching
from kabal_widget.coach.lessons.prose import Prose
from kabal_widget.coach.narration import paragraph
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.history import History
from kabal_widget.core.language import LANGUAGES, Phrase
from kabal_widget.core.moves import Move, MoveLike
from kabal_widget.core.position import Position
from kabal_widget.core.rules.wording import column_words


def say(key: str, **arguments: object) -> Phrase:
    return Phrase(f"generated.{key}", **arguments)


def prose(*paragraphs: Phrase) -> Prose:
    return Prose({at: "\n\n".join(each.say(at) for each in paragraphs) for at in LANGUAGES})


def playing(
    topic: str,
    text: Sequence[Phrase],
    start: Position,
    moves: Sequence[MoveLike],
    *,
    is_to_win: bool = False,
) -> Step:
    """The pupil makes these moves, or any that win. Raises IllegalMove if the rules refuse one."""
    first, *answer = accumulate(moves, History.after, initial=History.new(start))
    move = answer[0].moves[0]
    if is_to_win:
        task = Play(lambda history: history.position.is_won, tuple(answer), None)
    else:
        task = Play(reaching(answer[-1].position), tuple(answer), len(answer))
    return Step(
        _title(topic, start),
        prose(*text),
        first,
        task,
        on_screen=prose(say("how_to_move")) if topic in ("foundation", "first_move") else None,
        arrows=((move.origin, start.pile_for(move)),) if is_to_win and move.origin else (),
        figures=topic in ("score", "shortcut"),
        success=prose(say("win.success")) if is_to_win else None,
    )


def asking(topic: str, text: Sequence[Phrase], start: Position, move: Move) -> Step:
    """The pupil says whether a move is allowed."""
    try:
        is_allowed, reasons = True, start.rules_for(start.resolve(move))
    except IllegalMove as error:
        is_allowed, reasons = False, [error.phrase]
    reply = prose(say("right", reason=paragraph(*reasons)))
    choices = (
        Choice(prose(say(word)), is_right, reply if is_right else None)
        for word, is_right in (("yes", is_allowed), ("no", not is_allowed))
    )
    return Step(_title(topic, start), prose(*text), History.new(start), Question(tuple(choices)))


def telling(topic: str, text: Sequence[Phrase], start: Position) -> Step:
    return Step(_title(topic, start), prose(*text), History.new(start), None)


def _title(topic: str, start: Position) -> Prose:
    return prose(say(f"{topic}.title", **column_words(start.rules)))
