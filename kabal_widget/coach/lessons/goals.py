"""Reads what a pupil's moves must bring about."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise

from kabal_widget.coach.lessons.course import Goal
from kabal_widget.coach.lessons.entries import (
    Entries,
    fault,
    read_items,
    read_number,
    read_pair,
    read_words,
)
from kabal_widget.core.cards import Card, read_card
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.history import History
from kabal_widget.core.position import Position


def _is_up(position: Position, card: Card) -> bool:
    return any(card in pile.cards for pile in position.piles() if pile.kind == "foundation")


def _is_removed(position: Position, card: Card) -> bool:
    return card not in position.cards()


def _is_free(position: Position, card: Card) -> bool:
    if any(pile.face_up[-1:] == (card,) for pile in position.piles()):
        with suppress(IllegalMove):  # another pile may cover it
            return bool(position.lift(card))
    return _is_up(position, card) or _is_removed(position, card)


def _is_face_up(position: Position, card: Card) -> bool:
    return any(card in pile.face_up for pile in position.piles())


_CARD_TESTS = {"up": _is_up, "removed": _is_removed, "free": _is_free, "face_up": _is_face_up}
_COUNTS: dict[str, Callable[[History], int]] = {
    "empty_columns": lambda history: history.position.columns.count(()),
    "free_cells": lambda history: history.position.cells.count(None),
    "score": lambda history: history.score or 0,
}


def _of_cards(test: Callable[[Position, Card], bool], value: object) -> Goal:
    cards = [read_card(word) for word in read_words(value)]
    return lambda history: all(test(history.position, card) for card in cards)


def _at_least(count: Callable[[History], int], value: object) -> Goal:
    least = read_number(value)
    return lambda history: count(history) >= least


def _built(value: object) -> Goal:
    wanted = {(read_card(under), read_card(on)) for on, under in map(read_pair, read_items(value))}
    return lambda history: (
        wanted <= {pair for each in history.position.columns for pair in pairwise(each)}
    )


def _hidden(value: object) -> Goal:
    most = read_number(value)
    return lambda history: sum(history.position.hidden_counts) <= most


_READERS: dict[str, Callable[[object], Goal]] = {
    **{key: partial(_of_cards, test) for key, test in _CARD_TESTS.items()},
    "built": _built,
    "hidden": _hidden,
    **{key: partial(_at_least, count) for key, count in _COUNTS.items()},
}


def read_goal(value: object) -> Goal:
    """A table of conditions, all of which must hold."""
    entries = Entries(value, (*_READERS, "won"))
    conditions = [entries.need(key, read) for key, read in _READERS.items() if key in entries]
    if entries.flag("won"):
        conditions.append(lambda history: history.position.is_won)
    if not conditions:
        raise fault("empty")
    return lambda history: all(condition(history) for condition in conditions)


def reaching(end: Position) -> Goal:
    """The goal of a step that names none: the answer's position, in any order of the piles."""
    return lambda history: history.position.key == end.key
