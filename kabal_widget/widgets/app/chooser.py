"""The games and their modes, as the chooser gets them. See js/src/app/chooser.ts."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from kabal_widget.core.language import Phrase, capitalised
from kabal_widget.core.picture import data_address
from kabal_widget.core.registry import MODES, Mode, readable_modes

#: Of the other rules that have been played, so many of the latest are listed.
_MOST_OWN = 12


def games(language: str, played: Iterable[str] = ()) -> list[dict[str, Any]]:
    """Own games come first, and a game's house rules after its modes. `played` has modes' names."""
    latest = islice((name for name in played if name not in MODES), _MOST_OWN)
    own = [*(mode for mode in MODES.values() if not mode.is_standard), *readable_modes(latest)]
    groups: dict[object, list[Mode]] = {}
    for mode in dict.fromkeys([*(mode for mode in MODES.values() if mode.is_standard), *own]):
        rules = mode.sample.rules
        groups.setdefault(rules.usual if rules else mode.game, []).append(mode)
    ordered = sorted(groups.values(), key=lambda modes: modes[0].is_standard)
    return [entry(modes, language) for modes in ordered]


def entry(modes: Sequence[Mode], language: str) -> dict[str, Any]:
    standard = [mode for mode in modes if mode.is_standard]
    sample = (standard or modes)[-1].sample
    has_texts = standard and standard[0].game.folder
    about = (Phrase(f"{sample.game}.about") if has_texts else sample.overview()[0]).say(language)
    return {
        "name": sample.name.say(language),
        "about": about if has_texts else about.partition(". ")[0].removesuffix(".") + ".",
        "picture": data_address(sample.to_svg()),
        "modes": [
            [mode.name, _choice(mode, language), full_name(mode).say(language)] for mode in modes
        ],
    }


def full_name(mode: Mode) -> Phrase:
    if not mode.is_standard:
        return mode.sample.title
    if len(mode.game.modes) == 1:
        return mode.sample.name
    choice = Phrase(f"{mode.game.name}.choice.{mode.name}")
    return Phrase("narration.comma", first=mode.sample.name, second=choice)


def _choice(mode: Mode, language: str) -> str:
    """The full name without the game's own, which stands above the button."""
    rest = full_name(mode).say(language).removeprefix(mode.sample.name.say(language))
    return capitalised(rest.removeprefix(", ")) or Phrase("app.play").say(language)
