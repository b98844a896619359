"""A board's settings. Each is a keyword and a trait, and most are in the Settings dialog."""

from typing import Any

from kabal_widget import solver
from kabal_widget.engine.shortcuts import AUTO_PLAY
from kabal_widget.widgets.base import Widget
from kabal_widget.widgets.intents import malformed
from kabal_widget.widgets.traits import Choice, switch

#: Settings that give the solver's help, and so leave the dialog with `hints=False`.
_HELPERS = ("peek", "mark_moves", "show_verdict")


class Settings(Widget):
    #: A tap sends a card to its place. Off: a tap picks the card, and another the place.
    one_tap = switch(True).tag(keyword=True)
    #: The cards that go up by themselves after a move on the board.
    auto_play = Choice(*AUTO_PLAY).tag(keyword=True)
    four_colour = switch(False).tag(keyword=True)
    show_time = switch(False).tag(keyword=True)
    show_moves = switch(False).tag(keyword=True)
    #: New games are ones that can be won.
    winnable = switch(False).tag(keyword=True)
    #: Off hides Hint and Review, for exercises.
    hints = switch(True).tag(keyword=True)
    #: Hints may use the face-down cards.
    peek = switch(False).tag(keyword=True)
    #: Mark each legal move as keeping or losing the win.
    mark_moves = switch(False).tag(keyword=True)
    #: Show whether the game can still be won.
    show_verdict = switch(False).tag(keyword=True)

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.observe(lambda _: self._refresh(), self.trait_names(keyword=True))

    def _settings(self) -> dict[str, Any]:
        """The keywords that give another board the same settings."""
        return {name: getattr(self, name) for name in self.trait_names(keyword=True)}

    def _offered_settings(self) -> list[str]:
        names = ["language", "one_tap", "auto_play", "four_colour", "show_time", "show_moves"]
        if solver.is_available():
            names += ["winnable", *(_HELPERS if self.hints else ())]
        return names

    def _describe_settings(self) -> list[dict[str, Any]]:
        described = []
        for name in self._offered_settings():
            value = getattr(self, name)
            choices = None if isinstance(value, bool) else list(getattr(type(self), name).choices)
            described.append({"name": name, "value": value, "choices": choices})
        return described

    def _intent_set(self, name: str, value: str | bool) -> None:
        if name not in self._offered_settings() or value not in getattr(type(self), name).choices:
            raise malformed({name: value})
        setattr(self, name, value)
