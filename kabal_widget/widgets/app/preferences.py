"""The settings that go from one board to the next, and are remembered."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kabal_widget.coach.difficulty import rated_deals
from kabal_widget.core.errors import WordedError
from kabal_widget.core.language import LANGUAGES, Phrase, chosen_language, spoken_language
from kabal_widget.core.registry import MODES, Mode, all_keywords, read_mode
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
        modes = [m for m in MODES.values() if name in m.game.modes.get(m.name, ())]
        modes = [m for m in modes if name not in m.game.changeable]
        if modes:
            meant = next((m for m in modes if str(m.options[name]) == str(value)), modes[-1])
            raise TypeError(Phrase("app.errors.option", name=name, mode=meant.name).say())
        if name in all_keywords():
            example = f"play(game, {name}=...)"
            raise TypeError(f"{name} is a rule, so name a game that has it first, as in {example}")
    if "deal" in keywords:
        deal = keywords["deal"]
        raise TypeError(Phrase("app.errors.deal", deal=deal if type(deal) is int else 617).say())
    check_keywords("play()", keywords, _settings(), all_keywords())
    for name, value in keywords.items():
        if (name, value) != ("language", None):
            _settings()[name].validate(None, value)


class Preferences:
    """A keyword holds for this app, before what is remembered. A change is remembered."""

    def __init__(self, store: Store, keywords: Mapping[str, Any]) -> None:
        self._store = store
        self._stored, self._changed = store.settings(), dict[str, Any]()
        given = {**keywords, "language": keywords.get("language") or chosen_language()}
        self._given = {
            name: given[name] for name in given if (name, given[name]) != ("language", None)
        }

    @property
    def last_mode(self) -> Mode:
        """As it is stored now, since another tab may have played since."""
        with suppress(WordedError):  # never set, or a game in code that isn't registered now
            return read_mode(self._store.settings().get("mode"))
        return next(iter(MODES.values()))

    def choose_mode(self, mode: Mode) -> None:
        if mode != self.last_mode:
            self._store.remember("mode", mode.name)

    def of(self, mode: Mode) -> dict[str, Any]:
        """The keywords for a mode's board."""
        settings: dict[str, Any] = _DEFAULTS | _next_options(mode)
        for name, trait in _settings().items():
            with suppress(KeyError, SettingError):  # never set, or by a release that knew more
                settings[name] = trait.validate(None, self._value(mode, name))
        if not rated_deals(mode.sample):
            settings.pop("difficulty", None)
        return settings if mode.is_standard else settings | _next_options(mode)

    def _value(self, mode: Mode, name: str) -> Any:
        key = _key(mode, name)
        if key in self._changed:
            return self._changed[key]
        return self._given[name] if name in self._given else self._stored[key]

    def change(self, mode: Mode, name: str, value: object) -> None:
        with suppress(KeyError):
            if self._value(mode, name) == value:
                return
        self._changed[_key(mode, name)] = value
        if name != "hints":  # Settings has no way to turn that on again
            self._store.remember(_key(mode, name), value)

    def suggest_language(self, tags: list[object]) -> str:
        """The language to use, given the browser's, which count only if none has been chosen."""
        if (self._stored | self._given | self._changed).get("language") not in LANGUAGES:
            self._changed["language"] = spoken_language(tags)
        return str((self._stored | self._given | self._changed)["language"])


def _key(mode: Mode, name: str) -> str:
    """Most settings hold everywhere; those whose defaults differ, for a game or a mode."""
    if name == "auto_play":
        return f"{mode.game.name}.{name}"
    return f"{mode.name}.{name}" if name.startswith("next_") else name


def _next_options(mode: Mode) -> dict[str, Any]:
    return {f"next_{name}": mode.sample.terms[name] for name in mode.game.changeable}
