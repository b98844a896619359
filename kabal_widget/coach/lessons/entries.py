"""Reads the entries of a lesson's tables, so that each error says where it is."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from kabal_widget.coach.lessons.prose import Prose
from kabal_widget.core import fields
from kabal_widget.core.errors import FormatError, IllegalMove, WordedError, quoted
from kabal_widget.core.language import Phrase

_Value = TypeVar("_Value")
#: The lists of tables, and what stands between the double brackets above each table.
_HEADERS = {"steps": "steps", "mistakes": "steps.mistakes", "choices": "steps.choices"}


def fault(code: str, **arguments: object) -> FormatError:
    return FormatError(Phrase(f"lesson_file.{code}", **arguments))


@contextmanager
def within(place: Phrase | str) -> Iterator[None]:
    """Makes every error a FormatError that begins with this place."""
    try:
        yield
    except WordedError as error:
        reason = error.phrase
        if isinstance(error, IllegalMove) and error.step:
            reason = Phrase("errors.at_step", number=error.step, reason=reason)
        raise fault("within", place=place, reason=reason) from None


def trail(fault: Phrase) -> Iterator[tuple[str, int]]:
    """The keys that lead to a fault, each with the number of its table in a list, from 1."""
    arguments: Mapping[str, Any] = fault.arguments
    match arguments:
        case {"place": Phrase(arguments=item), "reason": reason}:
            yield str(item.get("key", "steps")), int(str(item["number"]))
            yield from trail(reason)
        case {"place": key, "reason": reason}:
            yield key, 1
            yield from trail(reason)
        case {"text": key} if fault.key in ("lesson_file.misspelt", "errors.field"):
            yield key.strip("'"), 1
        case {"key": key} | {"name": key}:
            yield key, 1


class Entries:
    """A table of a lesson, whose keys are all known."""

    def __init__(self, table: object, keys: Sequence[str]) -> None:
        self._table = read_table(table)
        for key in self._table:
            if key not in keys and (meant := get_close_matches(str(key).lower(), keys, 1, 0.7)):
                raise fault("misspelt", text=quoted(key), key=meant[0])
        fields.check_keys(self._table, keys)

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def get(self, key: str, read: Callable[[Any], _Value]) -> _Value | None:
        return self.need(key, read) if key in self else None

    def need(self, key: str, read: Callable[[Any], _Value]) -> _Value:
        if key not in self:
            raise fault("missing", key=key)
        with within(key):
            return read(self._table[key])

    def prose(self, key: str) -> Prose | None:
        return self.get(key, Prose.read)

    def flag(self, key: str) -> bool:
        return bool(self.get(key, _read_flag))

    def choice(self, key: str, choices: Sequence[_Value]) -> _Value:
        """By default the first."""
        return fields.read_choice(key, self._table.get(key, choices[0]), choices)

    def listed(self, key: str) -> Sequence[Any]:
        """A list, which may be left out."""
        value = self._table.get(key, [])
        if key in _HEADERS and isinstance(value, Mapping):
            raise fault("single_brackets", name=_HEADERS[key])
        return fields.read_list(key, value)

    def each(self, key: str, read: Callable[[Any], _Value]) -> list[_Value]:
        """The items of a list, which may be left out."""
        values = []
        for number, item in enumerate(self.listed(key), 1):
            with within(Phrase("lesson_file.item", key=key, number=number)):
                values.append(read(item))
        return values

    def refuse(self, keys: Sequence[str], *, without: str) -> None:
        """Keys that would have no effect here are mistakes."""
        for key in keys:
            if key in self:
                raise fault("needs", key=key, other=without)


def read_table(value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise fault("not_table", text=quoted(value))
    return value


def read_number(value: object, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise fault("not_number", least=least, text=quoted(value))
    return value


def read_items(value: object) -> list[str]:
    """A list, or a text with commas, semicolons or lines between the items."""
    items = value if isinstance(value, list | tuple) else [value]
    parts = (part.strip() for item in items for part in re.split(r"[,;\n]", str(item)))
    return [part for part in parts if part]


def read_words(value: object) -> list[str]:
    """Like `read_items`, where spaces separate the items too."""
    return [word for item in read_items(value) for word in item.split()]


def read_pair(text: str) -> tuple[str, str]:
    match text.split():
        case [first, second]:
            return first, second
    raise fault("not_pair", text=quoted(text))


def _read_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise fault("not_flag", text=quoted(value))
    return value
