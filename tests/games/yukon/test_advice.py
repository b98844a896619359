import runpy

import pytest

from kabal_widget import Move, Yukon, solve
from kabal_widget.coach.hints import reason
from kabal_widget.core.history import History
from kabal_widget.engine import from_dict
from tests.positions import yukon_with


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (yukon_with("2C | 7H KD", "8S"), "7H t2", "turns up the hidden card in column 1"),
        (yukon_with("9D AS 7H KD", "8S"), "7H t2", "frees the ace of spades"),
        (yukon_with("9D 7H KD", "8S"), "7H t2", "builds the run from the 8 of spades"),
        (yukon_with("8C 7H KD", "8S"), "7H t2", "uncovers the 8 of clubs"),
    ],
)
def test_reasons(position, move, words):
    phrase = reason(History.new(position), [Move(move)])
    assert words in phrase.say("en")
    assert phrase.say("nb") != phrase.say("en")


def test_hints_do_not_give_up_while_a_card_can_be_turned():
    game = Yukon(17)
    while move := game.hint().move:
        game.move(move)
    end = game.position
    assert [move for move in end.legal_moves() if end.effect(move).turned] == []


def test_a_hint_peeks_only_when_asked():
    game = Yukon(2)
    fair, peeking = game.hint(), game.hint(peek=True)
    assert (fair.peeked, "win" in fair.text) == (False, False)
    assert (peeking.peeked, "a win in" in peeking.text) == (True, True)


def test_no_verdict_contradicts_kpat(shared):
    """KPat numbers its deals in its own way."""
    deal = runpy.run_path(shared / "kpat.py")["deal"]
    rows = (shared / "data/yukon-kpat.tsv").read_text().splitlines()[1:]
    found = {
        (solve(from_dict(deal(int(number))), shorten=False, state_limit=1000).verdict, theirs)
        for number, theirs in map(str.split, rows)
    }
    decided = {pair for pair in found if "unknown" not in pair}
    assert decided == {("winnable", "winnable"), ("unwinnable", "unwinnable")}
