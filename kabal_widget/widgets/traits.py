"""Kinds of trait that the widgets share."""

from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import Any

import traitlets

from kabal_widget.core.errors import quoted
from kabal_widget.core.language import Phrase


class SettingError(ValueError, traitlets.TraitError):
    """Caught by those who expect either kind."""


class Checked(traitlets.Any):
    """A trait with a `validate` of its own. Colab's traitlets has no generic `TraitType`."""

    allow_none = False


class Choice(Checked):
    """One of a few values; the first, unless `default` names another."""

    def __init__(self, *choices: object, default: object = None) -> None:
        super().__init__(choices[0] if default is None else default)
        self.choices = choices

    def validate(self, owner: object, value: object) -> object:
        # By type too, since 1 == True.
        if any(isinstance(value, type(choice)) and value == choice for choice in self.choices):
            return value
        allowed = ", ".join(map(repr, self.choices))
        phrase = Phrase("errors.choice", name=self.name, allowed=allowed, text=quoted(value))
        raise SettingError(phrase.say(getattr(owner, "language", None)))


def check_keywords(
    owner: str, given: Iterable[str], known: Collection[str], others: Iterable[str] = ()
) -> None:
    """ipywidgets would let a misspelt keyword pass. `others` are the constructor's own."""
    for name in given:
        if name not in known:
            names = [each for each in dict.fromkeys((*others, *known)) if each != name]
            advice = "".join(f" Did you mean {x!r}?" for x in get_close_matches(name, names, 1))
            raise TypeError(
                f"{owner} has no keyword {name!r}.{advice} It takes {', '.join(names)}."
            )


def switch(default: bool) -> Choice:
    return Choice(default, not default)


def read_only() -> Any:
    """A trait that users read and observe, and that the widget sets with `set_trait`."""
    return traitlets.Any(read_only=True)


def computed(compute: Callable[[Any], object]) -> Any:
    """A trait for the browser that is worked out when it is sent, and so is never stale."""
    return traitlets.Any().tag(sync=True, to_json=lambda _, widget: compute(widget))
