import pytest

from kabal_widget import FreeCell
from kabal_widget.coach.stuck import is_stuck
from kabal_widget.core.history import History
from kabal_widget.widgets.live.boards import board_for
from kabal_widget.widgets.live.game import LiveGame
from tests.browser_side import view
from tests.positions import klondike_with, pyramid_with, spider_with

DEAD_STOCK = klondike_with("2C | 9H", stock="3D 5D 7D")
CASES = {
    "a stock that is yet to be seen": (DEAD_STOCK, 2, False),
    "that stock, as soon as it has been": (DEAD_STOCK, 3, True),
    "and in its next pass": (DEAD_STOCK, 4, True),
    "a card that a later draw shows": (klondike_with("2C | 9H", waste="3D 8S 7D"), 0, False),
    "one that no draw shows": (klondike_with("2C | 9H", waste="3D 8S 7D", turn=3), 0, True),
    "one that a reversed pass shows": (
        klondike_with("2C | 9H", waste="8S 3D 7D", turn=3, redeal="reversed"),
        0,
        False,
    ),
    "a card that goes to and fro": (klondike_with("2C | 9H 8S", "3C | 9D"), 0, True),
    "one that frees a card by it": (klondike_with("2C | 9H 8S", "3C | 9D", up="8H"), 0, False),
    "a card that comes down in vain": (klondike_with("KC | 9H", up="8S"), 0, True),
    "one that takes another": (klondike_with("KC | 9H", "QC | 7D", up="8S"), 0, False),
    "one that can go up again": (klondike_with("KC | 9H 8S", up="7S"), 0, False),
    "passes that are of no use": (pyramid_with("5S", waste="2C 3C"), 0, True),
    "a pair from stock and waste": (pyramid_with("5S", waste="2C JC 3C"), 0, False),
    "a row to deal": (spider_with(*["KS", "5S"] * 5, stock="AS 3S " * 5, suits=1), 0, False),
    "a won game": (klondike_with(up="KC KD KH KS"), 0, False),
}


@pytest.mark.parametrize("name", CASES)
def test_what_is_stuck(name):
    start, draws, expected = CASES[name]
    assert is_stuck(History.new(start).extended([["draw"]] * draws)) == expected


def test_three_cards_in_cells_is_not_stuck():
    game = FreeCell(1)
    for card in ("6S", "6D", "3S"):
        game.move(card, "cell")
    assert not game.is_stuck


@pytest.mark.parametrize(("language", "words"), [("en", "round in circles"), ("nb", "gå i ring")])
def test_the_table_says_so_at_once_and_an_undo_ends_it(language, words):
    game = board_for(LiveGame(History.new(DEAD_STOCK)), {"language": language})
    told = []
    game.observe(lambda change: told.append(change.new), "is_stuck")
    for _ in range(3):
        assert not view(game)["stuck"]
        game.draw()
    assert view(game)["stuck"]
    assert words in view(game)["status"]["text"]
    assert {"undo", "review", "new_game"} <= set(view(game)["can"])
    game.undo()
    assert (told, view(game)["stuck"]) == ([True, False], False)
