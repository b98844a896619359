"""Winnable deals by how often simple players win them. tools/difficulty.py makes the lists."""

import json
from functools import cache
from pathlib import Path

from kabal_widget.core.position import Position
from kabal_widget.core.registry import Game, game_of

DIFFICULTIES = ("easy", "medium", "hard")
#: In a game's folder.
DATA = Path("data/difficulty.json")


def rules_name(sample: Position) -> str:
    return " ".join([sample.game, *(f"{name}={value}" for name, value in sample.options.items())])


def rated_deals(sample: Position) -> dict[str, list[int]]:
    """For each difficulty under a position's rules; empty if those haven't been rated."""
    return _lists(game_of(sample)).get(rules_name(sample), {})


@cache
def _lists(game: Game) -> dict[str, dict[str, list[int]]]:
    file = game.data_file(DATA)
    return json.loads(file.read_bytes())["deals"] if file else {}
