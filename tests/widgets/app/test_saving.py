import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kabal_widget import play
from kabal_widget.storage.database import default_path
from tests.widgets.app.driving import lose, notices, page, send, win

MODES = {
    "turn1": {"turn": 1, "redeal": "same"},
    "turn2": {"turn": 2, "redeal": "same"},
    "turn3": {"turn": 3, "redeal": "reversed"},
    "freecell": {},
}


def test_each_mode_keeps_its_own_game():
    app, games = play(), {}
    for mode, options in MODES.items():
        app.switch(mode)
        assert (app.mode, app.game.position.options) == (mode, options)
        app.game.move(app.game.position.legal_moves()[0])
        games[mode] = app.game._live.history
    for mode, game in games.items():
        app.switch(mode)
        assert app.game._live.history == game == play(mode).game._live.history
        assert app.statistics().played == 0


def test_a_game_comes_back_with_its_history_score_time_and_help(wait):
    game = play("turn1").game
    game.new_game(1)
    while not game.score:
        game.move(game.position.legal_moves()[0])
    game.draw()
    wait(30)
    game.undo()
    again = play("turn1").game
    assert (again.moves, again.score, again._live.round.aids) == (game.moves, game.score, {"undo"})
    assert again._live.round.clock.seconds == 30
    again.redo()
    assert len(again.moves) == len(game.moves) + 1
    while again.moves:
        again.undo()
    assert (again.position, again.score) == (game._live.history.start, 0)


def test_a_deal_without_a_move_is_kept_too():
    assert play("freecell").game.deal == play("freecell").game.deal


def test_switching_to_the_present_mode_keeps_the_board():
    app = play("turn2")
    board = app.game
    app.switch("turn2")
    assert app.game is board
    app.switch("turn1")
    assert board.comm is None


@pytest.mark.parametrize(
    ("put_away", "come_back"),
    [
        (lambda app: app.switch("turn2"), lambda app: app.switch("turn1")),
        (lambda app: app.daily(), lambda app: app.switch("turn1")),
        (lambda app: page(app, "statistics"), lambda app: page(app, None)),
        (lambda app: send(app, "hidden"), lambda app: None),
        (lambda app: app.game._host(app.game.copy()), lambda app: app.game._host(None)),
    ],
)
def test_the_clock_stops_while_the_game_is_out_of_sight(wait, put_away, come_back):
    app = play("turn1", hints=False)
    app.game.draw()
    wait(5)
    put_away(app)
    wait(1000)
    assert play("turn1").game._live.round.clock.seconds == 5
    come_back(app)
    send(app.game, "seen", seen=True)
    wait(2)
    assert app.game._live.round.clock.seconds == 7


def test_the_tab_coming_into_sight_starts_no_clock_under_a_page(wait):
    app = play("turn1", hints=False)
    app.game.draw()
    page(app, "statistics")
    send(app.game, "seen", seen=True)
    wait(9)
    assert app.game._live.round.clock.seconds == 0


def test_an_unreadable_saved_game_is_left_in_the_file():
    play("turn1").close()
    with closing(sqlite3.connect(default_path())) as connection:
        with connection:
            connection.execute("UPDATE saved_games SET record = '[1'")
        app = play("turn1")
        app.game.draw()
        assert "can't be read" in notices(app)["unreadable"]
        assert ("[1",) in connection.execute("SELECT record FROM saved_games").fetchall()
    assert notices(play("turn1")) == {}


def test_an_import_leaves_the_game_alone():
    app = play("turn3")
    app.game.draw()
    send(app.game, "import", text=send(play("turn1").game, "copy", what="position")["reply"])
    assert (app.game.turn, len(app.game.moves), app.statistics().played) == (3, 1, 0)
    assert app.game._guest is not None


def test_without_a_disk_the_whole_app_works_and_says_so_once(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("KABAL_WIDGET_HOME", str(tmp_path / "file/home"))
    app = play("turn1")
    win(app)
    app.switch("freecell")
    app.switch("turn1")
    assert app.game.is_won
    assert app._store.past_game(app.statistics().games[0].id).position.is_won
    assert list(notices(app)) == ["unsaved"]
    assert "nothing was reset" in send(app, "reset")["error"].lower()
    send(app, "dismiss", kind="unsaved")
    app.game.new_game()
    assert notices(app) == {}


def test_a_locked_file_is_not_taken_for_an_empty_one():
    first = play("turn1")
    lose(first)
    first.switch("turn2")
    first.game.draw()
    first.game.one_tap = False
    with closing(sqlite3.connect(default_path(), isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        app = play()
        assert (app.game._live.history, app.game.one_tap) == (first.game._live.history, False)
        assert app.statistics("turn1").played == 1
        app.game.draw()
    app.close()
    assert len(play().game.moves) == 2


@pytest.mark.parametrize(
    "harm",
    [lambda path: path.write_text("rubbish " * 999), lambda path: path.write_text(""), Path.unlink],
    ids=["damaged", "emptied", "deleted"],
)
@pytest.mark.parametrize("is_another_kernel_first", [False, True])
def test_what_is_in_memory_goes_into_a_new_file(harm, is_another_kernel_first):
    app, games = play("turn1"), {}
    lose(app)
    for mode in ("turn1", "turn2"):
        app.switch(mode)
        app.game.draw()
        games[mode] = app.game._live.history
    app.game.one_tap = False
    harm(default_path())
    if is_another_kernel_first:
        play("freecell")
    for mode, game in games.items():
        app.switch(mode)
        assert app.game._live.history == game == play(mode).game._live.history
    assert (play().game.one_tap, play().statistics("turn1").played) == (False, 1)


def test_a_named_deal_opens_beside_a_begun_game():
    app = play("freecell")
    for deal in (1, 2):
        app.switch("freecell", deal=deal)
        app.game.move(app.game.position.legal_moves()[0])
    with pytest.raises(ValueError, match="a deal number"):
        app.switch("turn1", deal=0)
    app.switch("freecell", deal=1)
    assert (app.game.deal, bool(app.game.moves), app.statistics().played) == (1, True, 0)
    app.close()
