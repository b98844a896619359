import json
import random
from dataclasses import replace

import pytest

from kabal_widget import solve
from kabal_widget.core.cards import SUITS
from kabal_widget.engine import from_dict, klondike
from kabal_widget.games.klondike.search import masks
from kabal_widget.games.klondike.search.masks import CARDS, numbers_in
from kabal_widget.games.klondike.search.state import encode
from tests.games.klondike.search.unpruned import MODES, compare, is_lost_in_an_easier_game
from tests.positions import klondike_with


def test_a_search_without_pruning_wins_nothing_that_is_called_unwinnable():
    tally = compare(range(200))
    assert tally["losses, confirmed on the engine and step by step"] > 60
    assert tally["losses, confirmed step by step"] > 100


def test_the_mask_of_safe_cards_is_the_documented_rule():
    generator = random.Random(0)
    for _ in range(300):
        lowest = generator.randint(0, 12)
        heights = tuple(min(13, lowest + generator.randint(0, 4)) for _ in SUITS)
        clubs, diamonds, hearts, spades = heights
        black, red = min(clubs, spades), min(diamonds, hearts)
        limits = {
            "C": min(red + 2, spades + 3),
            "S": min(red + 2, clubs + 3),
            "D": min(black + 2, hearts + 3),
            "H": min(black + 2, diamonds + 3),
        }
        up = encode(replace(klondike.deal(1), foundations=heights))[0].up
        expected = [n for n, card in enumerate(CARDS) if n // 4 < limits[card[1]]]
        assert numbers_in(masks.safe(up)) == expected


@pytest.mark.parametrize(("turn", "redeal"), MODES[2:])
def test_a_deal_that_is_lost_in_turn_1_is_lost_in_an_easier_game(turn, redeal):
    assert is_lost_in_an_easier_game(klondike.deal(40029, turn=turn, redeal=redeal))


def test_wins_that_bring_kings_down_into_emptied_columns_are_found(shared):
    lines = (shared / "data/klondike-false-losses.jsonl").read_text().splitlines()
    positions = [from_dict(json.loads(line)["position"]) for line in lines]
    assert [solve(position).verdict for position in positions] == ["winnable"] * 10


@pytest.mark.parametrize(("turn", "redeal"), MODES)
def test_a_win_may_need_two_kings_to_come_down(turn, redeal):
    columns = ["KS QD JS", "5S", "QS JD", "9S", "TS 3S 8S 4S | 6S", "7S", "KD"]
    position = klondike_with(*columns, up="KC TD KH 2S", turn=turn, redeal=redeal)
    assert solve(position).verdict == "winnable"
