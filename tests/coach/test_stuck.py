import random

import pytest

from kabal_widget import FreeCell, Klondike, Pyramid, Spider, Yukon
from kabal_widget.coach.stuck import is_stuck
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.registry import MODES
from kabal_widget.runtime import finish
from kabal_widget.solver import compiling
from kabal_widget.solver.way_on import finding_way_on
from kabal_widget.widgets.live.boards import board_for
from kabal_widget.widgets.live.game import LiveGame
from tests.browser_side import press, send, view
from tests.positions import klondike_with, pyramid_with, spider_with
from tools.players import plans

DEAD_STOCK = klondike_with("2C | 9H", stock="3D 5D 7D")
CASES = {
    "a stock that is yet to be seen": (DEAD_STOCK, 2, False),
    "that stock, as soon as it has been": (DEAD_STOCK, 3, True),
    "and in its next pass": (DEAD_STOCK, 4, True),
    "a card that a later draw shows": (klondike_with("2C | 9H", "JH", waste="3D TS 7D"), 0, False),
    "one that no draw shows": (klondike_with("2C | 9H", "JH", waste="3D TS 7D", turn=3), 0, True),
    "one that helps nothing": (klondike_with("2C | 9H", waste="3D 8S 7D"), 0, True),
    "one that a reversed pass shows": (
        klondike_with("2C | 9H", "JH", waste="TS 3D 7D", turn=3, redeal="reversed"),
        0,
        False,
    ),
    "a card that goes to and fro": (klondike_with("2C | 9H 8S", "3C | 9D"), 0, True),
    "one that frees a card by it": (klondike_with("2C | 9H 8S", "3C | 9D", up="8H"), 0, False),
    "a card that comes down in vain": (klondike_with("KC | 9H", up="8S"), 0, True),
    "one that takes another": (klondike_with("KC | 9H", "QC | 7D", up="8S"), 0, False),
    "a card that goes up in vain": (klondike_with("KC | 9H 8S", up="7S"), 0, True),
    "passes that are of no use": (pyramid_with("5S", waste="2C 3C"), 0, True),
    "a pair that frees nothing": (pyramid_with("5S", waste="2C JC 3C"), 0, True),
    "a pair that wins": (pyramid_with("5S", waste="8C 3C"), 0, False),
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


@pytest.mark.parametrize(("language", "words"), [("en", "another card"), ("nb", "flere kort")])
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


def by_hints(game):
    while move := game.hint().move:
        game.move(move)
    return game


@pytest.mark.parametrize(
    "board",
    [
        lambda: Klondike(100065, turn=3),
        lambda: Klondike(19),
        lambda: Yukon(9),
        lambda: Spider(8, suits=2),
    ],
    ids=["turn 3", "turn 1", "yukon", "spider"],
)
def test_a_large_dead_end_is_told_of_without_a_hint(board):
    game = by_hints(board()).copy()
    send(game, "seen", seen=True)
    assert (game.is_stuck, view(game)["stuck"]) == (True, True)
    assert view(game)["status"]["text"] == game.hint().text


def test_where_all_is_known_a_loss_is_told_of_only_when_a_hint_is_asked_for():
    game = by_hints(Pyramid(16)).copy()
    assert not game.is_stuck
    assert game.hint().move is None
    assert (game.is_stuck, view(game)["stuck"]) == (True, True)


@pytest.mark.parametrize(
    ("start", "moves", "kept"),
    [
        (klondike_with("8S AC | 7D", "7H", "KD | 8C", stock="3D 5D"), "draw, draw, 7H t3, draw", 2),
        (klondike_with("2C | 7D", "3C | 7H", "8C", stock="3D 5D"), "7H t3, draw, draw, draw", 0),
    ],
    ids=["the move that stopped it", "a choice before the last new card"],
)
def test_undo_goes_back_to_the_last_choice(start, moves, kept):
    history = History.new(start).extended([move] for move in moves.split(", "))
    game = board_for(LiveGame(history), {})
    press(game, "last_choice")
    assert (len(game.moves), game.is_stuck) == (kept, False)


@pytest.mark.parametrize("name", ["turn1", "turn3", "yukon", "spider2"])
def test_the_compiled_players_proofs_agree_with_the_plain_search(name):
    pytest.importorskip("numba")
    mode, answers = MODES[name], []
    for deal in range(1, 16):
        start = mode.dealt(deal)
        history = History.new(start).extended(plans(start, 0, random.Random(deal)))
        for known in map(Knowledge.of, map(history.at, range(history.played, 0, -6)[:3])):
            way = finish(finding_way_on(known, 1500))
            if way is not None and known.unseen and not known.unseen_in_stock:
                answers.append(
                    compiling.loaded(mode.game.methods.fair_player).can_turn_a_card(known)
                )
                assert answers[-1] == bool(way)
    assert set(answers) == {False, True}
