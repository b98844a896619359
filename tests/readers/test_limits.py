import itertools
import json

import pytest

from kabal_widget.core.files import MAX_SIZE
from kabal_widget.readers import limits
from kabal_widget.readers.formats import Entry, misfit
from kabal_widget.readers.playing import play
from kabal_widget.readers.reading import read_game, read_line, read_search
from tests.readers.texts import BOARD, DEAL_1, TURN_3, error_of, sample


def test_too_large_a_text_or_file(tmp_path):
    text = " " * (MAX_SIZE + 1)
    (tmp_path / "large").write_text(text)
    for read, source in itertools.product((read_game, read_search), (text, tmp_path / "large")):
        assert "limit of 32 MB" in str(error_of(read, source))
    assert error_of(read_game, "\n" * (limits.MAX_LINES + 1)).code == "formats.limit.lines"


def test_a_board_is_looked_for_only_near_the_top():
    assert error_of(read_game, "Title\n" * 300 + BOARD).code == "formats.error.too_long"
    assert error_of(read_game, "KD " * 2000).code == "formats.error.too_wide"


@pytest.mark.parametrize(
    "source",
    [
        "draw\n" * 51,
        "DR30 DR30",
        itertools.repeat("draw"),
        json.loads(sample("record-version-1.json")) | {"actions": ["draw, draw"] * 26},
    ],
    ids=["text", "counted draws", "endless", "record"],
)
def test_too_many_moves(source, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MOVES", 50)
    assert len(read_line("draw\n" * 50, TURN_3).moves) == 50
    assert error_of(read_line, source, TURN_3).code == "formats.limit.moves"


def test_going_back_is_bounded():
    tries = []

    def anything(position):
        tries.append(position)
        return [[move] for move in position.legal_moves()] + [[]]

    def nothing(_):
        raise misfit("no_way")

    line = play(DEAL_1, [Entry("?", 1, anything)] * 30 + [Entry("!", 2, nothing)], spare_tries=100)
    assert (line.fault.step, line.faulty_line) == (31, 2)
    assert 30 < len(tries) <= 131
