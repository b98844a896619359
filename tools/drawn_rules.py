"""Rules for games of a usual size, drawn at random. The general search is fitted on them."""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kabal_widget import Rules
from kabal_widget.core.rules.rules import dealt_evenly


def drawn_rules(generator: random.Random) -> Iterator[Rules]:
    styles = [_open_table, _with_waste, _with_waste, _with_reserve, _with_rows, _one_foundation]
    while True:
        decks = generator.choice((1, 1, 1, 1, 2))
        with suppress(ValueError):  # the keywords make no game
            yield Rules(decks=decks, **generator.choice(styles)(generator, 52 * decks))


def _building(generator: random.Random) -> dict[str, Any]:
    return {
        "build": generator.choice(("alternate", "alternate", "suit", "suit", "any")),
        "move": generator.choice(("one", "one", "one", "run", "run", "suit run", "any")),
        "empty": generator.choice(("any", "any", "king")),
        "come_back": generator.random() < 0.25,
    }


def _leaving_suits(generator: random.Random) -> dict[str, Any]:
    build, move = generator.choice((("any", "suit run"),) * 4 + (("suit", "any"), ("any", "run")))
    empty = "king" if move == "any" else "any"
    return {"foundations": "runs", "build": build, "move": move, "empty": empty}


def _open_table(generator: random.Random, cards: int) -> dict[str, Any]:
    count = generator.randint(6, 10) + 4 * (cards > 52)
    if generator.random() < 0.25:
        return _leaving_suits(generator) | {"columns": dealt_evenly(cards, count + 1)}
    first, cells = generator.choice((None, None, "aces")), generator.choice((0, 0, 1, 2, 3, 4, 6))
    columns = dealt_evenly(cards - cards // 13 * bool(first), count)
    return _building(generator) | {"columns": columns, "cells": cells, "first": first}


def _layout(generator: random.Random, cards: int) -> dict[str, Any]:
    count = generator.randint(6, 8) + 2 * (cards > 52)
    height = generator.randint(3, 5)
    columns = generator.choice((list(range(1, count + 1)), [height] * count))
    return {"columns": columns, "face_down": generator.choice((columns, columns, None))}


def _passes(generator: random.Random) -> dict[str, Any]:
    return {
        "turn": generator.choice((1, 1, 1, 2, 3, 3)),
        "passes": generator.choice((None, None, 1, 1, 2, 3)),
    }


def _with_waste(generator: random.Random, cards: int) -> dict[str, Any]:
    return _building(generator) | _layout(generator, cards) | _passes(generator)


def _with_reserve(generator: random.Random, cards: int) -> dict[str, Any]:
    is_open = generator.random() < 0.3
    return (_building(generator) | _passes(generator)) | {
        "columns": [generator.randint(1, 3)] * generator.randint(4, 6),
        "reserve": generator.randint(7, 15),
        "open_reserve": is_open,
        "empty": "any" if is_open else generator.choice(("reserve", "any")),
        "first": generator.choice((None, "dealt")),
    }


def _with_rows(generator: random.Random, cards: int) -> dict[str, Any]:
    style = generator.choice((_leaving_suits, _leaving_suits, _building))
    return style(generator) | _layout(generator, cards) | {"draw": "columns"}


def _one_foundation(generator: random.Random, cards: int) -> dict[str, Any]:
    dealt = int(cards * generator.choice((0.6, 0.67, 0.75, 0.99)))
    return {
        "columns": dealt_evenly(dealt, generator.randint(6, 10) if dealt < 50 else 17),
        "build": generator.choice(("none", "none", "none", "suit")),
        "empty": "none",
        "cells": generator.choice((0, 0, 0, 1)),
        "draw": "foundation",
        "foundations": "one",
        "first": "dealt",
        "wrap": generator.random() < 0.5,
    }
