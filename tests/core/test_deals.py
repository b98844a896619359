import json

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from kabal_widget.core.registry import GAMES
from kabal_widget.engine import freecell, klondike, yukon


def oracle(game, number, kind):
    return Game(game, number, kind).calc_layout_string(CardRenderer(True)).splitlines()


@pytest.mark.parametrize("number", [1, 2, 617, 32000, 32001, 99999, 2**31, 2**40, 10**20 - 1])
def test_klondike_deals_are_those_of_pysolfc(number):
    talon, *columns = oracle("klondike", number, RandomBase.DEALS_PYSOLFC)
    position = klondike.deal(number)
    assert position.stock == tuple(talon.split()[1:])
    assert position.columns == tuple(
        tuple(card.strip("<>") for card in column.split()) for column in columns
    )


@pytest.mark.parametrize("number", [1, 2, 617, 32000, 32001, 2**40, 10**20 - 1])
def test_yukon_deals_are_those_of_pysolfc(number):
    columns = oracle("yukon", number, RandomBase.DEALS_PYSOLFC)
    position = yukon.deal(number)
    assert position.face_down == tuple(column.count("<") for column in columns)
    assert position.columns == tuple(
        tuple(card.strip("<>") for card in column.split()) for column in columns
    )


@pytest.mark.parametrize("number", [1, 617, 11982, 10**6, 2**31 - 1, 2**31, 2**32, 2**33 - 1])
def test_freecell_deals_are_those_of_microsoft(number):
    columns = oracle("freecell", number, RandomBase.DEALS_MS)
    assert freecell.deal(number).columns == tuple(tuple(column.split()) for column in columns)


def test_the_reference_deals(shared):
    for line in (shared / "data/freecell-deals.tsv").read_text().splitlines():
        number, columns = line.split("\t")
        assert "/".join(map(" ".join, freecell.deal(int(number)).columns)) == columns
    for layout in map(
        json.loads, (shared / "data/klondike-layouts.jsonl").read_text().splitlines()
    ):
        dealt = klondike.deal(layout["deal"]).to_dict()
        assert (dealt["columns"], dealt["stock"]) == (layout["columns"], layout["stock"])


@pytest.mark.parametrize("game", [freecell, klondike, yukon])
@pytest.mark.parametrize("number", [0, -1, 10**20, 1.0, "1", True, None])
def test_a_bad_number_says_what_is_allowed(game, number):
    with pytest.raises(
        ValueError, match=f"whole number from 1 to {GAMES[game.deal(1).game].last_deal}"
    ):
        game.deal(number)
