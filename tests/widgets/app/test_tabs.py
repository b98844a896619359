"""Several tabs on one store, with restarts and old addresses."""

import random

import pytest

from kabal_widget import play
from kabal_widget.site.serving import _address, _app
from kabal_widget.storage.store import Store
from tests.browser_side import recording
from tests.widgets.app.driving import notices, page, send


def draw(app, times=1):
    for _ in range(times):
        send(app.game, "draw")


def address(app):
    return _address(app)["query"]


def game_of(app):
    return app.mode, app.game.deal, app.game.moves


def test_play_in_both_tabs_keeps_both_games_and_says_so_in_that_mode():
    first, second = play("turn1"), play("turn1")
    draw(first)
    assert notices(first) == {}
    draw(second, 2)
    assert "Both are kept" in notices(second)["two_games"]

    first.switch("turn2")
    assert notices(first) == {}
    first.switch("turn1")
    assert len(first.game.moves) == 1

    third = play("turn1")
    assert len(third.game.moves) == 2
    [other] = page(third, "statistics")["unfinished"]
    assert "1 move," in other["text"]
    send(third, "resume", key=other["id"])
    assert len(third.game.moves) == 1
    assert "2 moves," in page(third, "statistics")["unfinished"][0]["text"]
    send(third, "dismiss", kind="two_games")
    assert notices(third) == {}


@pytest.mark.parametrize(
    "turn_to", [lambda app: send(app, "look"), lambda app: send(app.game, "seen", seen=True)]
)
def test_a_tab_that_is_behind_takes_up_the_stored_game(wait, turn_to):
    behind = play("turn1", hints=False)
    draw(behind, 5)
    board, ahead = behind.game, play("turn1")
    draw(ahead, 10)
    wait(10)
    send(behind, "hidden")
    assert len(play().game.moves) == 15
    turn_to(behind)
    assert (behind.game, game_of(behind)) == (board, game_of(ahead))
    draw(behind)
    assert (notices(behind), len(Store().saved_games("turn1"))) == ({}, 1)


def test_a_hint_in_a_tab_that_is_behind_makes_no_second_game():
    behind, ahead = play("turn1"), play("turn1")
    draw(ahead)
    behind.game._live.count_aids("hint")
    assert (notices(behind), len(play().game.moves)) == ({}, 1)


@pytest.mark.parametrize("is_daily", [False, True])
def test_giving_up_in_a_tab_that_is_behind_is_counted_once(is_daily):
    tabs = []
    for _ in range(2):
        tabs.append(play("turn1"))
        if is_daily:
            tabs[-1].daily()
        draw(tabs[-1], 2)
    behind, ahead = tabs
    send(behind, "give_up") if is_daily else behind.game.new_game()
    send(ahead, "look")
    assert [(game.won, game.moves) for game in Store().results("turn1", daily=is_daily)] == [
        (False, 4)
    ]
    assert game_of(ahead) == game_of(behind)


@pytest.mark.parametrize("moves", [0, 3])
def test_an_old_bookmark_gives_the_last_game_and_offers_its_own(moves):
    app = play("turn1")
    bookmark = address(app)
    draw(app, moves)
    app.game.new_game()
    app.switch("turn3")
    draw(app, 2)
    again = _app(bookmark)
    assert game_of(again) == game_of(app)
    assert bookmark["deal"] in notices(again)["old_link"]
    send(again, "linked_deal")
    assert (address(again), notices(again)) == (bookmark, {})


def test_a_link_that_is_only_looked_at_displaces_no_game():
    app = play("turn1")
    draw(app)
    linked = _app({"game": "turn1", "deal": "617"})
    assert (linked.game.deal, game_of(play())) == (617, game_of(app))
    draw(linked)
    assert game_of(play()) == game_of(linked)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_the_last_game_comes_back_and_each_is_counted_once(seed, wait):
    chance, tabs = random.Random(seed), [_app({})]
    bookmarks, last, given_up = [address(tabs[0])], game_of(tabs[0]), 0
    for _ in range(40):
        tab = chance.choice(tabs)
        wait(1)
        match chance.choice(["draw"] * 4 + ["new", "switch", "hide", "open", "restart"]):
            case "hide":
                send(tab, "hidden")
            case "open":
                tabs = [*tabs[-2:], _app(chance.choice([{}, *bookmarks]))]
            case "restart":
                addresses = [address(each) for each in tabs]
                for each in tabs:
                    each.close()
                tabs = [_app(each) for each in addresses]
            case action:
                send(tab, "look")
                if action == "switch":
                    send(tab, "switch", mode=chance.choice(["turn1", "turn3"]))
                elif action == "new":
                    given_up += bool(tab.game.moves)
                    send(tab.game, "press", button="new_game")
                else:
                    draw(tab)
                last = game_of(tab)
                bookmarks.append(address(tab))
        assert game_of(_app({})) == last
        assert not any("two_games" in notices(each) for each in tabs)
    assert sum(len(Store().results(mode)) for mode in ("turn1", "turn3")) == given_up


def test_the_page_is_answered_before_the_disk_is_waited_for(monkeypatch):
    app, sent_by_then = play("turn1"), []
    states = recording(app.game)
    monkeypatch.setattr(Store, "_write", lambda *_: sent_by_then.append(len(states)))
    draw(app)
    assert sent_by_then == [1]
