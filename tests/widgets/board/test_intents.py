"""A board as the browser meets it."""

import json
import re
import threading
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kabal_widget import FreeCell, Klondike, Move, solver
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.engine import freecell, klondike
from kabal_widget.formats import to_pyksolve
from kabal_widget.widgets.base import bundle
from kabal_widget.widgets.board import adviser
from kabal_widget.widgets.live import clock, frames
from kabal_widget.widgets.live.boards import settings_of
from tests.browser_side import deliver, press, recording, send, view, wait_for_work
from tests.pictures import cards_in


def lost_game(**settings):
    game = FreeCell(1, **settings)
    for card in ("9C", "8S", "TD", "5C"):
        game.move(card, "cell")
    return game


def test_the_bundle_is_small():
    assert len((bundle("board.js") + bundle("board.css")).encode()) <= 60_000


def test_face_down_cards_never_reach_the_browser():
    game = Klondike(1, turn=3, mark_moves=True, peek=True)
    solver.wait_until_ready("klondike")
    for _ in range(25):
        press(game, "hint")
        state = game.get_state(["_view", "_texts"])
        sent = json.dumps([state, game._still().text, game.to_svg(), cards_in(game.to_svg())])
        for card in game.knowledge.unseen:  # a hint may name a stock card that has been seen
            assert Phrase("narration.the_card", card=card).say() not in sent
        for card in game.position.hidden_cards():
            assert f'"{card}"' not in sent.replace("k-", '"').replace("\\", "")
            assert card not in re.findall("..", state["_view"]["frame"].replace(",", ""))
        game.move(game._adviser.last.move)


def test_automatic_moves_follow_a_move_on_the_board_and_go_with_its_undo():
    game = FreeCell(1)
    send(game, "move", card="3D", to="c1")
    send(game, "tap", card="2C")
    assert [str(move) for move in game.moves] == ["3D c1", "2C c2", "AC f", "AS f", "2C f"]
    assert "Up went the ace of clubs" in view(game)["status"]["text"]
    press(game, "undo")
    assert game.moves == (Move("3D c1"),)


def test_aces_that_the_deal_exposes_wait_for_the_first_move():
    deal = next(n for n in range(1, 99) if freecell.deal(n).columns[0][-1][0] == "A")
    game = FreeCell(deal)
    assert game.moves == ()
    send(game, "move", card=game.position.columns[7][-1], to="c1")
    assert sum(game.position.foundations) > 0


def test_in_klondike_nothing_goes_up_by_itself():
    game = Klondike(1)
    send(game, "draw")
    assert game.moves == (Move("draw"),)


def test_a_refusal_is_said_and_changes_nothing():
    game = Klondike(1)
    for to, words in [("t1", "needs a red jack, not the queen"), ("waste", "stock or the waste")]:
        send(game, "move", card="TS", to=to)
        assert view(game)["status"]["tone"] == "refusal"
        assert words in view(game)["status"]["text"]
    assert game.moves == ()


def test_every_empty_cell_is_a_target_and_a_tap_takes_the_first():
    shown = view(FreeCell(1))
    assert (shown["targets"]["6S"], shown["taps"]["6S"]) == (["c1", "c2", "c3", "c4"], "c1")
    assert "6D" not in shown["targets"]


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
messages = junk | st.fixed_dictionaries(
    {"intent": st.sampled_from(["move", "tap", "set", "press", "import", "copy", "point", "lift"])},
    optional=dict.fromkeys(["id", "card", "to", "name", "value", "button", "text", "what"], junk),
)


@given(st.lists(messages, max_size=20))
def test_malformed_messages_change_nothing(messages):
    game = Klondike(1)
    before = game._live.history, settings_of(game)
    for message in messages:
        assert "went wrong" not in deliver(game, message).get("error", "")
    assert (game._live.history, settings_of(game)) == before


def test_the_browser_can_write_no_trait():
    game = Klondike(1)
    game.set_state({"score": 999, "_esm": "", "_view": {}, "hints": False})
    assert (game.score, game.hints, game._esm) == (0, True, bundle("board.js"))


def test_a_fault_in_a_handler_is_logged_and_shown(caplog):
    game = Klondike(1)
    game.observe(lambda _: 1 / 0, "moves")
    assert "ZeroDivisionError" in send(game, "draw")["error"]
    assert "ZeroDivisionError" in caplog.text
    assert view(game)["frame"] == frames.frame(game.position)


def test_a_burst_is_thinned_and_its_last_state_arrives():
    game = Klondike(1)
    states = recording(game)
    for _ in range(1000):
        game.draw()
    game.move("AH")
    for timer in threading.enumerate():
        if isinstance(timer, threading.Timer):
            timer.join()
    assert len(states) < 500
    assert states[-1]["_view"]["frame"] == frames.frame(game.position)


def test_without_hints_the_browser_gets_no_help():
    game = FreeCell(1, hints=False, show_verdict=True)
    press(game, "hint")
    press(game, "review")
    assert "error" in send(game, "set", name="mark_moves", value=True)
    assert "error" in send(game, "set", name="hints", value=True)
    assert (game._adviser.last, view(game)["outlook"], game._guest) == (None, None, None)


def test_a_hint_for_a_position_that_has_changed_is_dropped(monkeypatch):
    moved, advise = threading.Event(), adviser.advising

    def slow(*arguments, **options):
        moved.wait()
        return (yield from advise(*arguments, **options))

    solver.wait_until_ready("freecell")
    monkeypatch.setattr(adviser, "advising", slow)
    game = FreeCell(1)
    game._ask_for_hint()
    game.move("6S c1")
    moved.set()
    wait_for_work()
    assert (view(game)["status"]["tone"], view(game)["marks"]["arrows"]) == ("move", [])


def test_hint_pressed_again_and_again_is_one_search(monkeypatch):
    pressed, searches, advise = threading.Event(), [], adviser.advising

    def slow(*arguments, **options):
        searches.append(pressed.wait())
        return (yield from advise(*arguments, **options))

    solver.wait_until_ready("freecell")
    monkeypatch.setattr(adviser, "advising", slow)
    game = FreeCell(1)
    for _ in range(5):
        game._ask_for_hint()
    pressed.set()
    wait_for_work()
    assert len(searches) == 1


def test_help_is_remembered_through_a_restart_but_not_in_a_new_game():
    game = Klondike(1)
    send(game, "import", text="draw\ndraw")
    game.draw()
    game.undo()
    game.restart()
    assert (game._live.round.aids, game._guest) == ({"peek"}, None)
    game.new_game()
    assert game._live.round.aids == set()


def test_an_interrupted_intent_does_not_stop_updates():
    def interrupt(_):
        raise KeyboardInterrupt

    game = Klondike(1)
    game.observe(interrupt, "moves")
    with pytest.raises(KeyboardInterrupt):
        send(game, "draw")
    states = recording(game)
    game.four_colour = True
    assert len(states) == 1


def test_an_imported_deal_without_a_turn_takes_the_boards():
    game = Klondike(5, turn=3)
    send(game, "import", text=to_pyksolve(klondike.deal(1)))
    assert game.position == klondike.deal(1, turn=3)


def test_a_hint_in_a_lost_game_offers_the_way_back():
    game = lost_game()
    assert "go_back" not in view(game)["can"]
    game.hint()
    press(game, "go_back")
    assert len(game.moves) == 2


def test_the_settings_that_watch_the_game():
    game = FreeCell(1, show_verdict=True, mark_moves=True)
    game.move("9C c1")
    game.move("8S c2")
    wait_for_work()
    assert view(game)["outlook"] == "winnable"
    assert view(game)["verdicts"]["TD"] == {"c3": "unwinnable", "c4": "unwinnable"}
    game.move("TD c3")
    wait_for_work()
    assert view(game)["outlook"] == "unwinnable"
    assert view(FreeCell(1))["outlook"] is None


def test_time_and_moves_show_when_asked_and_the_clock_stops_out_of_sight(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now[0]))
    game = Klondike(1)
    assert (view(game)["clock"], view(game)["facts"]) == (None, [["Score", "0"]])
    game.show_time = game.show_moves = True
    for act in (
        game.draw,
        lambda: send(game, "seen", seen=False),
        lambda: send(game, "seen", seen=True),
    ):
        now[0] += 10
        act()
    now[0] += 1
    send(game, "seen", seen=True, view="second")
    send(game, "seen", seen=False)
    assert view(game)["clock"] == {"seconds": 11, "running": True}
    assert ["Moves", "1"] in view(game)["facts"]


def test_what_is_copied_can_be_imported():
    game, other = Klondike(1, turn=3), Klondike(2)
    game.draw()
    send(other, "import", text=send(game, "copy", what="position")["reply"])
    assert (other.position, other.turn, other.deal) == (game.position, 3, None)
    assert view(other)["status"]["text"].startswith("Read as")


def test_imported_moves_and_other_games_open_beside_the_game():
    game = lost_game()
    send(game, "import", text=send(game, "copy", what="moves")["reply"])
    assert tuple(game._guest.moves) == game.moves
    send(game, "leave_guest")
    send(game, "import", text=send(Klondike(1), "copy", what="position")["reply"])
    assert (type(game._guest), len(game.moves)) == (Klondike, 4)


def test_imported_text_is_never_a_path(tmp_path):
    FreeCell(2).save(tmp_path / "other.json")
    game = FreeCell(1)
    assert "error" in send(game, "import", text=str(tmp_path / "other.json"))
    assert game.deal == 1


class TestReview:
    def test_it_finds_the_losing_move_and_keeps_the_game(self):
        game = lost_game()
        review = game.review()
        assert (review.deal_verdict, review.losing_move) == ("winnable", 3)
        assert review.verdicts == ("winnable",) * 3 + ("unwinnable",) * 2
        before = game._live.history.positions[2]
        assert review._board.position == before
        assert review.winning_moves
        assert Move("TD c3") not in review.winning_moves
        assert History.new(before).extended([review.winning_line]).position.is_won
        assert len(game.moves) == 4

    def test_an_impossible_deal_has_no_losing_move(self):
        review = FreeCell(11982).review()
        assert (review.deal_verdict, review.losing_move) == ("unwinnable", None)
        assert (review.winning_moves, review.winning_line) == ((), ())

    def test_a_losing_try_is_taken_back_and_every_winning_one_accepted(self):
        review = lost_game().review()
        send(review._board, "move", card="TD", to="c4")
        assert (view(review)["tone"], len(review._board.moves)) == ("bad", 2)
        for move in review.winning_moves:
            send(review, "go", step=2)
            send(review._board, "move", card=move.card, to=review._board.position.pile_for(move))
            assert (view(review)["tone"], review._board.moves[-1]) == ("good", move)
        send(review, "play_on")
        assert review._guest.moves == review._board.moves

    def test_the_button_opens_it_and_it_can_show_the_win(self):
        game = lost_game()
        press(game, "review")
        review = game._guest
        send(review, "show_win")
        player = review._guest
        assert (player.step, tuple(player.moves[2:])) == (2, review.winning_line)
        send(game, "leave_guest")
        assert (game._guest, review.comm) == (None, None)

    @pytest.mark.parametrize("step", [-1, 5, True, "1"])
    def test_a_step_outside_the_game_is_refused(self, step):
        review = lost_game().review()
        assert "error" in send(review, "go", step=step)
        assert view(review)["step"] == 2
