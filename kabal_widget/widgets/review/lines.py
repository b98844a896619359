"""The line that was played beside the better one, to step through."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from kabal_widget.coach.account import Account
from kabal_widget.coach.narration import listed
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.marks import Marks
from kabal_widget.core.moves import Move
from kabal_widget.widgets.player.comparison import Comparison
from kabal_widget.widgets.player.recording import Recording, record


def two_lines(account: Account, played: Sequence[Move], settings: Mapping[str, Any]) -> Comparison:
    """`played` has the game's moves from the losing one on. Both lines end with a note."""
    assert account.better is not None
    (start, moves, freed, _), language = account.better, settings["language"]
    own = History.new(start).extended([move] for move in played[: len(moves)])
    better = History.new(start).extended([move] for move in moves)

    def ended(history: History, key: str, marks: Marks) -> Recording:
        note = Phrase(f"review.lines.{key}_end")
        if freed:
            note = Phrase(f"review.lines.{key}_cards", cards=listed(freed), count=len(freed))
        return replace(
            record(history, notes={history.length: note.sentence(language)}), ending=marks
        )

    stuck = account.cause.marks(own.position) if account.cause and len(freed) == 1 else Marks()
    return Comparison(
        ended(own, "played", stuck),
        ended(better, "better", Marks.of_cards(better.position.piles(), freed)),
        [Phrase(f"review.lines.{key}").say(language) for key in ("played", "better")],
        language=language,
        four_colour=settings["four_colour"],
    )
