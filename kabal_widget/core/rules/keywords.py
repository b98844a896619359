"""What each keyword of `Rules` allows, and which combinations make a game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from kabal_widget.core import fields
from kabal_widget.core.cards import RANKS, Card, find_card
from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.language import LANGUAGES, Phrase, Wording
from kabal_widget.core.moves import CELLS, COLUMNS

if TYPE_CHECKING:
    from kabal_widget.core.rules.rules import Rules

_MOST_CARDS, _MOST_PASSES, _LONGEST_NAME = 104, 10**9, 60

CHOICES: dict[str, Sequence[Any]] = {
    "decks": (1, 2),
    "suits": (1, 2, 4),
    "ranks": range(3, len(RANKS) + 1),
    "build": ("alternate", "suit", "any", "none"),
    "move": ("one", "run", "suit run", "any"),
    "empty": ("any", "king", "none", "reserve"),
    "cells": range(len(CELLS) + 1),
    "filled_cells": range(len(CELLS) + 1),
    "reserve": range(_MOST_CARDS + 1),
    "draw": ("waste", "columns", "foundation"),
    "turn": range(1, len(RANKS) + 1),
    "redeal": ("same", "reversed"),
    "foundations": ("suits", "runs", "one"),
    "scoring": (None, "klondike", "spider", "vegas"),
}
FLAGS = ("open_reserve", "deal_on_gaps", "wrap", "come_back")


def fault(code: str, **arguments: object) -> FormatError:
    """`name` is the keyword whose line a file's error points to."""
    return FormatError(Phrase(f"rules.error.{code}", **arguments))


# One keyword at a time.


def read_keyword(name: str, value: object) -> Any:
    """The value as `Rules` keeps it. Raises FormatError, with what the keyword allows."""
    return _READERS[name](name, value)


def _read_name(name: str, value: object) -> Wording | None:
    if value is None:
        return None
    if isinstance(value, str) and _is_a_name(value):
        return value.strip()
    if isinstance(value, Mapping) and value and all(map(_is_a_name, value.values())):
        fields.check_keys(value, LANGUAGES)
        return {language: value[language].strip() for language in LANGUAGES if language in value}
    raise fault("name", name=name, most=_LONGEST_NAME, text=quoted(value))


def _is_a_name(text: object) -> bool:
    return isinstance(text, str) and text.isprintable() and 0 < len(text.strip()) <= _LONGEST_NAME


def _read_counts(name: str, value: object) -> tuple[int, ...] | None:
    if value is None and name == "face_down":
        return None
    counts = value[: len(COLUMNS) + 1] if isinstance(value, list | tuple | range) else ()
    if 0 < len(counts) <= len(COLUMNS) and all(fields.is_whole(n, 0, _MOST_CARDS) for n in counts):
        return tuple(map(int, counts))
    raise fault(name, name=name, most=len(COLUMNS), text=quoted(value))


def _read_passes(name: str, value: object) -> int | None:
    if value is not None and not fields.is_whole(value, 1, _MOST_PASSES):
        raise fault("passes", name=name, text=quoted(value))
    return None if value is None else int(value)


def _read_first(name: str, value: object) -> str | None:
    if value is None or (isinstance(value, str) and value in ("aces", "dealt")):
        return value
    if card := isinstance(value, str) and find_card(value):
        return card
    raise fault("first", name=name, text=quoted(value))


_READERS: dict[str, Callable[[str, Any], object]] = {
    **{name: partial(fields.read_choice, choices=each) for name, each in CHOICES.items()},
    **dict.fromkeys(FLAGS, fields.read_flag),
    **dict.fromkeys(("columns", "face_down"), _read_counts),
    "name": _read_name,
    "passes": _read_passes,
    "first": _read_first,
}


# Keywords together.


def check_combination(rules: "Rules") -> None:
    """Raises FormatError, with the keywords that make no game together."""
    for first, second in _clashes(rules):
        values = {
            "value": quoted(getattr(rules, first)),
            "second_value": quoted(getattr(rules, second)),
        }
        reason = Phrase(f"rules.clash.{first}.{second}")
        raise fault("clash", name=first, second=second, reason=reason, **values)
    if rules.stock_size < 0:
        dealt = len(rules.deck) - rules.stock_size
        names = [n for n in ("columns", "filled_cells", "reserve", "first") if getattr(rules, n)]
        counts = {"dealt": dealt, "count": len(rules.deck)}
        raise fault("too_many_cards", name="columns", names=" + ".join(names), **counts)


def check_promises(rules: "Rules") -> None:
    """Raises FormatError for a keyword that promises a move which the game doesn't have."""
    promises = {
        "turn": rules.turn > 1 and rules.stock_size,
        "passes": (rules.passes or 1) > 1 and rules.stock_size,
        "wrap": rules.wrap and not rules.first_card_decides,  # or else the ranks do wrap
        "come_back": rules.come_back,
    }
    for name, lacking in idle_keywords(rules).items():
        if promises.get(name):
            raise fault(f"idle.{lacking}", name=name)


def _clashes(rules: "Rules") -> list[tuple[str, str]]:
    hidden, first_card = rules.face_down or [0] * len(rules.columns), first_card_of(rules)
    fits_columns = len(hidden) == len(rules.columns) and all(map(int.__le__, hidden, rules.columns))
    builds_suits, is_runs = rules.build in ("suit", "any"), rules.foundations == "runs"
    clashes = {
        ("face_down", "columns"): not fits_columns,
        ("filled_cells", "cells"): rules.filled_cells > rules.cells,
        ("empty", "reserve"): rules.empty == "reserve" and not rules.reserve,
        ("empty", "open_reserve"): rules.empty == "reserve" and rules.open_reserve,
        ("draw", "foundations"): rules.draw == "foundation" and rules.foundations != "one",
        ("build", "foundations"): is_runs and not builds_suits,
        ("build", "suits"): rules.build == "alternate" and rules.suits == 1,
        ("columns", "foundations"): rules.foundations == "one"
        and not (any(rules.columns) or rules.filled_cells or rules.empty == "reserve"),
        ("first", "foundations"): (is_runs and rules.first is not None)
        or (rules.first == "aces" and rules.foundations == "one"),
        ("first", "ranks"): first_card is not None and first_card[0] not in RANKS[: rules.ranks],
        ("first", "suits"): first_card is not None and first_card not in rules.deck,
    }
    return [pair for pair, is_so in clashes.items() if is_so]


def first_card_of(rules: "Rules") -> Card | None:
    """The card that `first` names, if it names one."""
    return None if rules.first in ("aces", "dealt") else rules.first


def idle_keywords(rules: "Rules") -> dict[str, str]:
    """The keywords that make no difference to a game, each with the name of what it lacks."""
    lacks = {
        "waste": (not rules.has_waste, ("turn", "passes", "redeal")),
        "rows": (not rules.deals_rows, ("deal_on_gaps",)),
        "reserve": (not rules.reserve, ("open_reserve",)),
        "single": (rules.foundations != "one", ("wrap",)),
        "tops": (rules.foundations == "runs", ("come_back",)),
    }
    return {name: what for what, (is_so, names) in lacks.items() if is_so for name in names}
