"""Gives a lesson, a review or a player a board, although boards open those in their turn."""

from collections.abc import Mapping
from typing import Any

from kabal_widget.core.position import Position
from kabal_widget.core.rules.rules import OWN
from kabal_widget.widgets.live.game import LiveGame

#: The subclasses of `Board`, which enter themselves here. The one for own rules takes any game.
BOARDS: dict[str, Any] = {}


def board_class(position: Position) -> Any:
    return BOARDS.get(position.game, BOARDS[OWN])


def board_for(live: LiveGame, settings: Mapping[str, Any]) -> Any:
    """The right board for a game, with those of another board's settings that it has."""
    kind = board_class(live.position)
    known = kind.class_trait_names(keyword=True)
    return kind(live, **{name: settings[name] for name in known if name in settings})


def settings_of(board: Any, for_game: str | None = None) -> dict[str, Any]:
    """What goes up by itself is chosen for one game, and doesn't carry over to another."""
    settings = {name: getattr(board, name) for name in board.trait_names(keyword=True)}
    if for_game not in (None, board.position.game):
        del settings["auto_play"]
    return settings
