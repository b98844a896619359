"""The games and their modes, as the chooser gets them. See js/src/app/chooser.ts."""

from typing import Any

from kabal_widget.core.language import Phrase
from kabal_widget.core.picture import data_address
from kabal_widget.core.registry import GAMES, MODES, Mode


def games(language: str) -> list[dict[str, Any]]:
    return [
        {
            "name": Phrase(f"{name}.name").say(language),
            "about": Phrase(f"{name}.about").say(language),
            "picture": data_address(MODES[[*game.modes][-1]].dealt(1).to_svg()),
            "modes": [
                [mode, _choice(MODES[mode]).say(language), full_name(MODES[mode]).say(language)]
                for mode in game.modes
            ],
        }
        for name, game in GAMES.items()
    ]


def full_name(mode: Mode) -> Phrase:
    name = Phrase(f"{mode.game.name}.name")
    return (
        Phrase("narration.comma", first=name, second=_choice(mode))
        if _is_one_of_several(mode)
        else name
    )


def _choice(mode: Mode) -> Phrase:
    return Phrase(
        f"{mode.game.name}.choice.{mode.name}" if _is_one_of_several(mode) else "app.play"
    )


def _is_one_of_several(mode: Mode) -> bool:
    return len(mode.game.modes) > 1
