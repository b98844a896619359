import pytest

from kabal_widget import play, set_language
from kabal_widget.storage.database import default_path
from kabal_widget.storage.store import Store
from tests.widgets.app.driving import send


def test_the_last_mode_is_remembered():
    assert play().mode == "turn1"
    play().switch("freecell")
    assert repr(play()) == "play('freecell')"


def test_settings_follow_the_player_between_modes_and_days():
    app = play("turn1")
    send(app.game, "set", name="one_tap", value=False)
    app.game.four_colour = True
    app.switch("freecell")
    for board in (app.game, play("turn3").game):
        assert (board.one_tap, board.four_colour) == (False, True)


def test_each_game_has_its_own_automatic_moves():
    play("turn1").game.auto_play = "aces"
    assert [play(mode).game.auto_play for mode in ("turn3", "freecell")] == ["aces", "safe"]


def test_a_redeal_is_for_one_modes_next_game():
    play("turn3").game.next_redeal = "same"
    game = play("turn3").game
    assert game.redeal == "reversed"
    game.new_game()
    assert game.redeal == "same"
    assert play("turn2", next_redeal="reversed").game.redeal == "reversed"


def test_a_keyword_holds_for_its_app_only():
    app = play("turn1", one_tap=False, hints=False)
    app.switch("freecell")
    assert (app.game.one_tap, app.game.hints) == (False, False)
    assert (play().game.one_tap, play().game.hints) == (True, True)


def test_remembered_nonsense_is_passed_over():
    for name in ("mode", "one_tap", "language", "klondike.auto_play"):
        Store().remember(name, ["penguin"])
    app = play()
    assert (app.mode, app.language, app.game.one_tap) == ("turn1", "en", True)


def test_a_modes_first_deal_obeys_winnable(monkeypatch):
    monkeypatch.setattr("kabal_widget.coach.dealing.random_deal", iter([11982, 617]).__next__)
    assert play("freecell", winnable=True).game.deal == 617


@pytest.mark.parametrize(
    ("tags", "language"),
    [
        (["nb-NO"], "nb"),
        (["nn", "en"], "nb"),
        (["de", "no"], "nb"),
        (["en-GB", "nb"], "en"),
        ([7], "en"),
    ],
)
def test_the_language_starts_from_the_browsers(tags, language):
    app = play()
    send(app, "languages", tags=tags)
    app.switch("freecell")
    assert (app.language, app.game.language) == (language, language)
    assert "language" not in Store().settings()


def test_a_chosen_language_comes_before_the_browsers():
    def opened(**keywords):
        app = play(**keywords)
        send(app, "languages", tags=["nb"])
        return app

    assert opened(language="en").language == "en"
    set_language("en")
    assert opened().language == "en"
    set_language(None)
    app = opened()
    send(app.game, "set", name="language", value="en")
    assert app.language == opened().language == "en"
    app.language = "nb"
    assert app.game.language == play().language == "nb"


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"mode": "penguin"}, ValueError, "'turn3', 'freecell', .*not 'penguin'"),
        ({"one_tab": True}, TypeError, "Did you mean 'one_tap'"),
        ({"turn": 2}, TypeError, r'play\("turn2"\)'),
        ({"mode": "freecell", "deal": 12}, TypeError, r"app.game.new_game\(12\)"),
        ({"one_tap": "no"}, ValueError, "one_tap must be"),
        ({"language": "sv"}, ValueError, "language must be"),
    ],
)
def test_a_bad_argument_is_named_and_touches_no_file(keywords, error, words):
    with pytest.raises(error, match=words):
        play(**keywords)
    assert not default_path().parent.exists()
