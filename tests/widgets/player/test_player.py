import re

import ipywidgets
import numpy
import pytest
import traitlets

from kabal_widget import FormatError, FreeCell, IllegalMove, Klondike, Move, load
from kabal_widget.engine import freecell
from kabal_widget.solver import Result
from tests.browser_side import recording, send
from tests.replays import DEAL_1, KLONDIKE_1

OPENING = ["6S c1", "6D c2", "3S c3"]


@pytest.fixture
def player():
    return FreeCell(1).replay(DEAL_1)


def test_it_steps_to_a_win_and_leaves_the_game_alone():
    game = FreeCell(1)
    player = game.replay(DEAL_1)
    assert (player.step, player.position) == (0, freecell.deal(1))
    player.step = len(player.moves)
    assert player.position.is_won
    assert game.moves == ()


def test_it_says_how_a_text_was_read_in_its_language(player):
    assert player._reels[0]["how"].startswith("Read as standard notation")
    player.language = "nb"
    assert player._reels[0]["how"].startswith("Lest som standardnotasjon")
    assert FreeCell(1).replay(OPENING)._reels[0]["how"] == ""


def test_the_list_has_the_moves_in_short(player):
    reel = player._reels[0]
    briefs = dict(zip(reel["words"], reel["briefs"], strict=True))
    assert briefs["Ace of clubs to its foundation"] == "A♣ → foundation"
    assert FreeCell(1).replay(OPENING)._reels[0]["briefs"][0] == "6♠ → free cell 1"
    runs = [brief for words, brief in briefs.items() if "1 more card onto" in words]
    assert runs
    assert all(re.fullmatch(r"\w+[♣♦♥♠] \+1 → \w+[♣♦♥♠]", brief) for brief in runs)


def test_the_games_own_line_includes_undone_moves():
    game = FreeCell(1)
    for move in OPENING:
        game.move(move)
    game.undo()
    assert game.replay().moves == tuple(map(Move, OPENING))


def test_positions_give_the_same_line_as_moves(player):
    assert FreeCell(1).replay(player.positions).positions == player.positions


def test_a_result_starts_from_its_own_start(player):
    result = Result("winnable", player.moves[5:], player.positions[5], 1, 0.0)
    other = Klondike(1).replay(result)
    assert other.positions == player.positions[5:]
    assert other.take_over().deal is None


@pytest.mark.parametrize(
    ("verdict", "cause"), [("unwinnable", "cannot be won"), ("unknown", "limit")]
)
def test_a_result_without_a_win_is_refused(verdict, cause):
    with pytest.raises(ValueError, match=cause):
        FreeCell(1).replay(Result(verdict, (), freecell.deal(1), 1, 0.0))


def test_start_overrides_and_must_be_a_position(player):
    assert FreeCell(2).replay(OPENING, start=freecell.deal(1)).position == freecell.deal(1)
    with pytest.raises(TypeError, match="start must be a position"):
        FreeCell(1).replay(OPENING, start=1)


def test_an_empty_line_has_one_step():
    player = FreeCell(1).replay()
    player.play()
    assert (player.step, player.moves, len(player._reels[0]["frames"])) == (0, (), 1)


@pytest.mark.parametrize("step", [-1, 4, 1.5, "2", None, True])
def test_a_bad_step_changes_nothing(step):
    player = FreeCell(1).replay(OPENING)
    player.step = numpy.int64(2)
    with pytest.raises(ValueError, match="from 0 to 3"):
        player.step = step
    player.set_state({"step": step, "_reels": [], "speed": 0})
    assert (player.step, player.speed, len(player._reels)) == (2, 2, 1)


def test_a_linked_slider_moves_the_position_before_observers_hear(player):
    slider, seen = ipywidgets.IntSlider(max=len(player.moves)), []
    ipywidgets.link((player, "step"), (slider, "value"))
    player.observe(lambda _: seen.append(player.position), "step")
    slider.value = 7
    player.set_state({"step": 9})
    assert (seen, slider.value) == ([player.positions[7], player.positions[9]], 9)


def test_a_step_from_before_an_assignment_is_dropped(player):
    states = recording(player)
    player.step = 0
    assert states == [{"step": 0, "_era": 1}]
    player.set_state({"step": 3, "speed": 8, "_stepped": {"era": 0}})
    assert (player.step, player.speed) == (0, 8)
    player.set_state({"step": 1, "_stepped": {"era": 1}})
    assert player.step == 1


def test_an_observer_that_hands_the_step_back_does_not_hold_up_playing(player):
    player.observe(lambda change: setattr(player, "step", change.new), "step")
    for step in (1, 2):
        player.set_state({"step": step, "_stepped": {"era": 0}})
    assert player.step == 2


def test_moves_and_position_are_read_only_and_keywords_are_checked(player):
    with pytest.raises(traitlets.TraitError):
        player.moves = ()
    with pytest.raises(TypeError, match=r"Did you mean 'unfold'\? It takes source, start, strict"):
        FreeCell(1).replay(unfolt=True)


def test_play_starts_over_from_the_end(player):
    player.step = len(player.moves)
    assert player.play() is None
    assert (player.step, player._playing) == (0, True)
    player.pause()
    assert not player._playing


def test_an_illegal_step_raises_unless_not_strict():
    line = [*OPENING, "2D t3", "4C c4"]
    with pytest.raises(IllegalMove) as raised:
        FreeCell(1).replay(line)
    player = FreeCell(1).replay(line, strict=False)
    assert (len(player.moves), player.fault.step, raised.value.step) == (3, 4, 4)
    fault = player._reels[0]["fault"]
    assert (fault["written"], player._reels[0]["ending"]["arrows"]) == ("2D t3", [["2D", "t3"]])
    assert "covered by the 9 of clubs" in fault["reason"]


def test_a_fault_in_a_text_names_its_line():
    player = FreeCell(1).replay("1a 1b\n1c 2h\n", strict=False)
    assert player._reels[0]["fault"]["summary"] == "Breaks the rules at step 4, line 2"


def test_a_fault_marks_no_face_down_card():
    game = Klondike(1)
    hidden = game.position.hidden_cards()[0]
    marks = game.replay([f"{hidden} t1"], strict=False)._reels[0]["ending"]
    assert not any(marks.values())


def test_unreadable_text_raises_even_when_not_strict():
    with pytest.raises(FormatError):
        FreeCell(1).replay("no such\nmoves", strict=False)


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ({0: "a", 3: 7}, {"0": "a", "3": "7"}),
        (["a", None, "c"], {"1": "a", "3": "c"}),
        (iter("abcd"), {"0": "a", "1": "b", "2": "c", "3": "d"}),
        (lambda position: position.cells[2], {"3": "3S"}),
    ],
)
def test_notes(notes, expected):
    assert FreeCell(1).replay(OPENING, notes=notes)._reels[0]["notes"] == expected


@pytest.mark.parametrize("notes", [{4: "a"}, {"1": "a"}, ["a"], "abc", 3])
def test_notes_that_fit_no_step_are_refused(notes):
    with pytest.raises((ValueError, TypeError), match=r"step|notes"):
        FreeCell(1).replay(OPENING, notes=notes)


def test_notes_keep_their_steps_on_a_broken_line(player):
    def notes_of(source, notes):
        return FreeCell(1).replay(source, strict=False, notes=notes)._reels[0]["notes"]

    assert notes_of(["6S c1", "2D t3", "6D c2"], list("abc")) == {"1": "a"}
    assert notes_of([*player.positions[:2], player.positions[9]], list("abc")) == {
        "0": "a",
        "1": "b",
    }
    assert notes_of(["6S c1", "2D t3"], {1: "a", 2: "b"}) == {"1": "a"}


def test_unfolding_keeps_the_position_and_the_notes():
    player = FreeCell(1).replay(DEAL_1, notes={30: "here"})
    folded, player.step = player.moves, 30
    position, player.unfold = player.position, True
    assert player.position.key == position.key
    assert player._reels[0]["notes"] == {str(player.step): "here"}
    pairs = zip(player.positions, player.moves, strict=False)
    assert {len(before.lift(move.card)[1]) for before, move in pairs} == {1}
    player.step = len(player.moves)
    player.unfold = False
    assert (player.moves, player.step) == (folded, len(folded))


def test_only_a_line_with_runs_to_unfold_offers_it():
    assert FreeCell(1).replay(DEAL_1, unfold=True)._describe()["unfold"] is True
    assert Klondike(1, turn=3).replay(KLONDIKE_1)._describe()["unfold"] is None


def test_take_over_keeps_the_deal_the_settings_and_the_line():
    player = Klondike(1, turn=3, language="nb", hints=False).replay(KLONDIKE_1, four_colour=True)
    player.step = 10
    board = player.take_over()
    assert (board.deal, board.turn, board.moves) == (1, 3, player.moves[:10])
    assert (board.language, board.hints, board.four_colour) == ("nb", False, True)
    board.redo()
    assert (board.position, player.step) == (player.positions[11], 10)


def test_the_button_takes_over_at_the_browsers_step(player):
    send(player, "take_over", step=5)
    guest = player._guest
    assert guest.position == player.positions[5]
    player.close()
    assert guest.comm is None


@pytest.mark.parametrize(
    ("intent", "fields"),
    [
        ("take_over", {"step": -1}),
        ("unfold", {"on": True, "step": 999}),
        ("export", {"ending": "py", "step": 1}),
    ],
)
def test_malformed_intents_change_nothing(player, intent, fields):
    assert "doesn't know" in send(player, intent, **fields)["error"]
    assert (player.step, player.unfold, player._guest) == (0, False, None)


def test_a_loaded_solution_replays_with_no_argument(player):
    text = f"{freecell.deal(1)}\n\n{DEAL_1.read_text()}"
    assert load(text).replay().moves == player.moves


def test_the_chart_follows_the_game(player):
    home, cells = player._reels[0]["series"]
    assert (home["values"][0], home["values"][-1], cells["name"]) == (0, 52, "Free cells")
    assert Klondike(1).replay()._reels[0]["series"][1] == {"name": "Hidden cards", "values": [21]}
