"""Ten games that are keywords alone."""

from typing import Any

from kabal_widget.core.language import Wording
from kabal_widget.core.rules.rules import Family, Rules


def _game(game: str, name: Wording, **keywords: Any) -> Rules:
    return Family.of(game, Rules(name=name, **keywords), is_known_by_shape=False).rules


_AS_IN_SPIDER = {"build": "any", "move": "suit run", "foundations": "runs"}

RULES = (
    _game("bakers-game", "Baker's Game", columns=[7] * 4 + [6] * 4, build="suit", cells=4),
    _game(
        "seahaven",
        "Seahaven Towers",
        columns=[5] * 10,
        build="suit",
        empty="king",
        cells=4,
        filled_cells=2,
    ),
    _game(
        "eight-off",
        "Eight Off",
        columns=[6] * 8,
        build="suit",
        empty="king",
        cells=8,
        filled_cells=4,
    ),
    _game(
        "beleaguered-castle",
        {"en": "Beleaguered Castle", "nb": "Den beleirede borgen"},
        columns=[6] * 8,
        build="any",
        first="aces",
    ),
    _game(
        "golf",
        "Golf",
        columns=[5] * 7,
        build="none",
        empty="none",
        draw="foundation",
        foundations="one",
        first="dealt",
    ),
    _game(
        "canfield",
        "Canfield",
        columns=[1] * 4,
        move="run",
        empty="reserve",
        reserve=13,
        turn=3,
        first="dealt",
    ),
    _game("simple-simon", "Simple Simon", columns=[8, 8, *range(8, 0, -1)], **_AS_IN_SPIDER),
    _game(
        "spiderette",
        "Spiderette",
        columns=range(1, 8),
        face_down=range(7),
        draw="columns",
        **_AS_IN_SPIDER,
    ),
    _game(
        "forty-thieves",
        {"en": "Forty Thieves", "nb": "Førti røvere"},
        decks=2,
        columns=[4] * 10,
        build="suit",
        passes=1,
    ),
    _game(
        "scorpion",
        {"en": "Scorpion", "nb": "Skorpionen"},
        columns=[7] * 7,
        face_down=[3] * 4 + [0] * 3,
        build="suit",
        move="any",
        empty="king",
        draw="columns",
        foundations="runs",
    ),
)
