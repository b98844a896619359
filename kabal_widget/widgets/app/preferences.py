"""The settings that go from one board to the next, and are remembered."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kabal_widget.core.language import LANGUAGES, Phrase, chosen_language, spoken_language
from kabal_widget.core.registry import MODES, Mode
from kabal_widget.storage.store import Store
from kabal_widget.widgets.live.boards import BOARDS
from kabal_widget.widgets.traits import SettingError, check_keywords

#: Statistics keep the time and the moves, so here they show unless they are switched off.
_DEFAULTS = {"show_time": True, "show_moves": True}


def _settings() -> dict[str, Any]:
    """The traits of every kind of board."""
    kinds = (kind.class_traits(keyword=True) for kind in BOARDS.values())
    return {name: trait for traits in kinds for name, trait in traits.items()}


def check_settings(keywords: Mapping[str, object]) -> None:
    for name, value in keywords.items():
        modes = [m for m in MODES.values() if name in m.options and name not in m.game.changeable]
        if modes:
            meant = next((m for m in modes if str(m.options[name]) == str(value)), modes[-1])
            raise TypeError(Phrase("app.errors.option", name=name, mode=meant.name).say())
    if "deal" in keywords:
        deal = keywords["deal"]
        raise TypeError(Phrase("app.errors.deal", deal=deal if type(deal) is int else 617).say())
    check_keywords("play()", keywords, _settings())
    for name, value in keywords.items():
        if (name, value) != ("language", None):
            _settings()[name].validate(None, value)


class Preferences:
    """A keyword holds for this app, before what is remembered. A change is remembered."""

    def __init__(self, store: Store, keywords: Mapping[str, Any]) -> None:
        self._store = store
        self._values = store.settings()
        given = {**keywords, "language": keywords.get("language") or chosen_language()}
        for name, value in given.items():
            if (name, value) != ("language", None):
                self._values |= {_key(mode, name): value for mode in MODES.values()}

    @property
    def last_mode(self) -> Mode:
        """As it is stored now, since another tab may have played since."""
        return MODES.get(str(self._store.settings().get("mode"))) or next(iter(MODES.values()))

    def choose_mode(self, mode: Mode) -> None:
        if mode is not self.last_mode:
            self._store.remember("mode", mode.name)

    def of(self, mode: Mode) -> dict[str, Any]:
        """The keywords for a mode's board."""
        settings: dict[str, Any] = _DEFAULTS | _next_options(mode)
        for name, trait in _settings().items():
            with suppress(KeyError, SettingError):  # never set, or by a release that knew more
                settings[name] = trait.validate(None, self._values[_key(mode, name)])
        return settings

    def change(self, mode: Mode, name: str, value: object) -> None:
        key = _key(mode, name)
        if self._values.get(key) != value:
            self._values[key] = value
            if name != "hints":  # Settings has no way to turn that on again
                self._store.remember(key, value)

    def suggest_language(self, tags: list[object]) -> str:
        """The language to use, given the browser's, which count only if none has been chosen."""
        if self._values.get("language") not in LANGUAGES:
            self._values["language"] = spoken_language(tags)
        return str(self._values["language"])


def _key(mode: Mode, name: str) -> str:
    """Most settings hold everywhere; those whose defaults differ, for a game or a mode."""
    if name == "auto_play":
        return f"{mode.game.name}.{name}"
    return f"{mode.name}.{name}" if name.startswith("next_") else name


def _next_options(mode: Mode) -> dict[str, Any]:
    return {f"next_{name}": mode.options[name] for name in mode.game.changeable}
