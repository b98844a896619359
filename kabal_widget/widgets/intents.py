"""Finds the method that a message from the browser asks for, trusting nothing in it."""

import inspect
from collections.abc import Callable
from functools import partial

from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.language import Phrase

_ENVELOPE = ("intent", "id", "confirmed")


class UnconfirmedError(Exception):
    """An intent would throw away what someone has played, and they have not been asked."""


def bound_intent(widget: object, message: object) -> Callable[[], object]:
    """`{"intent": "move", "card": "7H"}` is `widget._intent_move(card="7H")`.

    The fields must be the method's parameters, each of the class that it is annotated with.
    """
    if not isinstance(message, dict):
        raise malformed(message)
    fields = {name: value for name, value in message.items() if name not in _ENVELOPE}
    method = getattr(widget, f"_intent_{message.get('intent')}", None)
    if method is None:
        raise malformed(message)
    signature = inspect.signature(method)
    try:
        signature.bind(**fields)
    except TypeError:
        raise malformed(message) from None
    for name, value in fields.items():
        kind = signature.parameters[name].annotation
        if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
            raise malformed(message)
    return partial(method, **fields)


def malformed(message: object) -> WordedError:
    return WordedError(Phrase("common.malformed", text=quoted(message)))
