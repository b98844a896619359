"""A game of linked moments, beside plain lists of the same moves."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kabal_widget.core import history as game_module
from kabal_widget.core.history import History
from kabal_widget.engine import IllegalMove, freecell, klondike
from kabal_widget.readers.record import to_record
from kabal_widget.storage.rows import Recorder, read_record

ACTS = st.lists(st.sampled_from(["undo", "redo", "restart"]) | st.integers(0, 30), max_size=40)


@given(st.sampled_from([klondike.deal(1), freecell.deal(2)]), ACTS)
def test_undo_redo_and_the_running_record_agree_with_lists(start, acts):
    game, recorder, done, undone = History.new(start), Recorder(), [], []
    for act in acts:
        if act == "undo":
            game, done, undone = game.undone(), done[:-1], done[-1:] + undone
        elif act == "redo":
            game, done, undone = game.redone(), done + undone[:1], undone[1:]
        elif act == "restart":
            game, done, undone = History.new(start), [], []
        elif legal := game.position.legal_moves():
            played, game = game.played, game.after(legal[act % len(legal)], "safe")
            done, undone = [*done, game.moves[played:]], []
        assert (list(game.actions()), game.moves) == (done + undone, sum(done, ()))
        assert json.loads(recorder.record(game)) == to_record(game)
    assert read_record(recorder.record(game)) == game


def test_a_game_too_long_to_load_cannot_be_played(monkeypatch):
    monkeypatch.setattr(game_module, "MAX_MOVES", 3)
    game = History.new(klondike.deal(1)).extended([["draw"]] * 3)
    with pytest.raises(IllegalMove, match="at most 3 moves"):
        game.after("draw")
    assert game.undone().after("draw") == game
