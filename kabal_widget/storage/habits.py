"""The kind of mistake in each lost game that a player has reviewed.

Each game is a row of the settings, so that a second review, or one in another tab, counts once.
"""

from kabal_widget.core.history import History
from kabal_widget.core.language import LANGUAGES, texts
from kabal_widget.storage.rows import habit_prefix
from kabal_widget.storage.store import Store


def note_pattern(store: Store, mode: str, game: History, code: str | None) -> None:
    store.remember(f"{habit_prefix(mode)}{game.deal}", code)


def noted_patterns(store: Store, mode: str) -> tuple[str | None, ...]:
    """None stands for a game with no pattern, or with one that only a later release knows."""
    known = list(texts("patterns", LANGUAGES[0]))
    noted = (code for key, code in store.settings().items() if key.startswith(habit_prefix(mode)))
    return tuple(code if code in known else None for code in noted)
