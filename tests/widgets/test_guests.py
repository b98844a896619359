"""Widgets that a button opens in another's place, and what is played on them."""

import pytest

from kabal_widget import FreeCell, Klondike, lesson, play
from kabal_widget.formats import to_fc_solve
from kabal_widget.widgets.live.boards import settings_of
from kabal_widget.widgets.player.player import Player
from tests.browser_side import press, send, view
from tests.replays import DEAL_1
from tests.widgets.board.test_intents import lost_game


def taken_over():
    player = FreeCell(1).replay(["6S c1"])
    send(player, "take_over", step=0)
    return player


def played_on():
    game = lost_game()
    press(game, "review")
    move = game.on_show.winning_moves[0]
    game.on_show._board.move(move)
    send(game.on_show, "play_on")
    return game


def imported():
    app = play("turn1")
    send(app.game, "import", text=to_fc_solve(FreeCell(1).position))
    return app


LEAVING = {
    "Back from Take over": (taken_over, "leave_guest", {}),
    "Back from a review with Play on": (played_on, "leave_guest", {}),
    "another mode": (imported, "switch", {"mode": "turn2"}),
    "another deal": (imported, "deal", {"text": "5"}),
    "the daily challenge": (imported, "daily", {}),
}


@pytest.mark.parametrize("way", LEAVING)
def test_a_game_on_a_guest_is_in_reach_and_is_not_lost_unasked(way):
    make, intent, fields = LEAVING[way]
    host = make()
    board = host.on_show
    board.move(board.position.legal_moves()[0])
    assert send(host, intent, **fields)["unconfirmed"]
    assert host.on_show is board
    assert "unconfirmed" not in send(host, intent, confirmed=True, **fields)
    assert host.on_show is not board


@pytest.mark.parametrize("way", LEAVING)
def test_nothing_is_asked_where_nothing_was_played(way):
    make, intent, fields = LEAVING[way]
    host = make()
    board = host.on_show
    send(host, intent, **fields)
    assert host.on_show is not board


def test_leaving_a_lesson_loses_nothing():
    game = FreeCell(1)
    press(game, "lesson")
    course = game.on_show
    course.step = lesson("freecell").steps.index("Down, in alternate colours")
    course.show_me()
    send(game, "leave_guest")
    press(game, "lesson")
    send(game.on_show, "resume")
    assert (game.on_show is course, game.on_show.shown) == (False, {3})


def test_the_question_before_a_restart_knows_what_it_costs():
    app = play("turn1")
    costs = [view(Klondike(1))["cost"], view(app.game)["cost"]]
    app.daily()
    assert [*costs, view(app.game)["cost"]] == [None, "lost", "attempt"]


@pytest.mark.parametrize("deal", [1, 2])
def test_an_imported_solution_with_its_board_opens_in_the_player(deal):
    game = FreeCell(deal)
    send(game, "import", text=f"{to_fc_solve(FreeCell(1).position)}\n{DEAL_1.read_text()}")
    assert (game.deal, game.on_show.positions[-1].is_won) == (deal, True)


def test_an_imported_line_that_breaks_opens_as_far_as_it_goes():
    game = FreeCell(2)
    send(game, "import", text=f"{to_fc_solve(FreeCell(1).position)}\n1a 2b 3a")
    assert (len(game.on_show.moves), game.on_show.fault.step) == (2, 3)


def test_a_solution_of_the_present_position_opens_from_there():
    game = FreeCell(1)
    game.move("6S c1")
    game.move("6D c2")
    send(game, "import", text=", ".join(map(str, game.solve().moves)))
    player = game.on_show
    assert (player.positions[0], player.positions[-1].is_won) == (game.position, True)


def test_take_over_from_a_reviews_win_has_the_players_settings_and_deal():
    game = lost_game(auto_play="safe", one_tap=False)
    press(game, "review")
    send(game.on_show, "show_win")
    assert isinstance(game.on_show, Player)
    send(game.on_show, "take_over", step=game.on_show.step)
    board = game.on_show
    assert (board.deal, settings_of(board)) == (1, settings_of(game))
    assert {"hint", "review"} <= set(view(board)["can"])


def test_a_review_closes_when_its_game_changes():
    game = lost_game()
    press(game, "review")
    game.undo()
    assert game.on_show is game


def test_a_review_that_comes_late_leaves_an_imported_game_in_place():
    app = imported()
    board = app.on_show
    board.move("6S c1")
    press(app.game, "review")
    assert app.on_show is board
    board.move("9C c2")
