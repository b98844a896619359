from itertools import islice

import pytest

from kabal_widget import Move, Yukon
from kabal_widget.coach.hints import advising, reason
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.language import Phrase
from kabal_widget.engine import freecell, klondike
from kabal_widget.games.klondike.rules import REDEALS
from kabal_widget.runtime import finish
from tests.positions import (
    by_thumb,
    freecell_with,
    klondike_with,
    random_line,
    reachable,
    with_unseen_cards_shuffled,
    yukon_with,
)

LOST_AT_3 = [["9C c1"], ["8S c2"], ["TD c3"], ["5C c4"]]


def advise(game, **options):
    return finish(advising(game, **options))


def text(advice):
    return advice.hint("en").text


def followed(game, hint_for, auto_play="off"):
    """The game at the end of the hints, and the hints."""
    hints = [hint_for(game, None)]
    while hints[-1].move:
        assert len(hints) < 1000
        game = game.after(hints[-1].move, auto_play)
        hints.append(hint_for(game, hints[-1]))
    return game, hints


@pytest.mark.parametrize(
    "start",
    [klondike.deal(6), klondike.deal(2, turn=3), klondike.deal(7, turn=3, redeal="reversed")],
    ids=["turn 1", "turn 3", "reversed"],
)
def test_following_the_rule_of_thumb_ends_and_names_no_unseen_card(start):
    game, hints = followed(History.new(start), by_thumb)
    assert game.played > 10
    for played, hint in enumerate(hints):
        for card in Knowledge.of(game.at(played)).unseen:
            assert Phrase("narration.the_card", card=card).say("en") not in text(hint)


def test_the_rule_of_thumb_wins_a_freecell_ending():
    start = freecell_with(
        "9S KH TD QC", "9H JS KD", "9D TC QH", "9C QS JH", "TH KS", "TS JD", "JC QD", "KC",
        up="8C 8D 8H 8S",
    )  # fmt: skip
    game, _ = followed(History.new(start), by_thumb)
    assert game.position.is_won


@pytest.mark.parametrize("redeal", REDEALS)
def test_a_dead_stock_is_not_turned_for_ever(redeal):
    start = klondike_with("AS | KS", stock="2H 4H 6H 8H", turn=3, redeal=redeal)
    game, hints = followed(History.new(start), by_thumb)
    assert [str(move) for move in game.moves] == ["KS t2", "AS f", "draw", "draw"]
    assert "Nothing useful is left" in text(hints[-1])


def test_a_card_that_only_the_reversed_pass_shows_is_found():
    start = klondike_with(waste="AH 4H 6H 8H", turn=3, redeal="reversed")
    game, _ = followed(History.new(start), by_thumb)
    assert Move("AH f") in game.moves


@pytest.mark.parametrize("deal", [24, 113, 236, 100001])
def test_a_yukon_hint_finds_a_way_that_is_long(deal):
    game = Yukon(deal)
    while move := game.hint().move:
        game.move(move)
    assert game.is_won or not any(
        each.face_down != game.position.face_down for each in islice(reachable(game.position), 9999)
    )
    assert game.is_won or game.is_stuck


def test_a_way_that_only_the_search_finds_is_followed_to_its_card(monkeypatch):
    monkeypatch.setattr("kabal_widget.coach.hints.thumb_plan", lambda _: ())
    game, _ = followed(History.new(klondike.deal(6)), by_thumb)
    assert sum(game.position.face_down) < 15


def test_a_hint_that_has_not_tried_everything_says_so(monkeypatch):
    monkeypatch.setattr("kabal_widget.coach.hints.thumb_plan", lambda _: ())
    monkeypatch.setattr("kabal_widget.coach.hints.SEARCH", 1)
    advice = by_thumb(History.new(yukon_with("2C | 9H 8S", "3C | 9D", up="8H")))
    assert (advice.is_stuck, "may still be a way on" in text(advice)) == (False, True)


def test_a_tight_position_is_not_called_stuck():
    game = History.new(freecell.deal(1)).extended([["6S c1"], ["6D c2"], ["3S c3"]])
    assert by_thumb(game).move
    assert advise(game).move


@pytest.mark.parametrize("hint_for", [by_thumb, advise])
@pytest.mark.parametrize("turn", [1, 3])
@pytest.mark.parametrize("length", [0, 12, 45])
def test_shuffling_the_unseen_cards_never_changes_a_hint(hint_for, turn, length):
    start = klondike.deal(length + 1, turn=turn)
    game = History.new(start).extended([move] for move in random_line(start, 1, length))
    other = with_unseen_cards_shuffled(game, length)
    assert other.position != game.position
    assert hint_for(other) == hint_for(game)
    assert "win" not in text(hint_for(game))


@pytest.mark.parametrize("auto_play", ["off", "safe"])
@pytest.mark.parametrize("deal", [1, 617])
def test_following_freecell_hints_wins_with_every_hint_nearer(deal, auto_play):
    game, hints = followed(
        History.new(freecell.deal(deal)),
        lambda game, last: advise(game, before=last),
        auto_play,
    )
    assert game.position.is_won
    assert f"a win in {len(hints[0].win[1])} moves" in text(hints[0])
    assert game.played <= len(hints[0].win[1])
    assert len({position.key for position in game.so_far}) == len(game.so_far)


def test_the_line_is_kept_when_the_player_takes_another_cell():
    game = History.new(freecell.deal(1))
    first = advise(game)
    assert first.move.to == "c1"
    second = advise(game.after(Move(first.move.card, "c4")), before=first)
    assert [move.card for move in second.win[1]] == [move.card for move in first.win[1][1:]]


def test_peeking_wins_and_says_that_it_peeked():
    game, hints = followed(
        History.new(klondike.deal(1, turn=3)),
        lambda game, last: advise(game, peek=True, before=last),
    )
    assert game.position.is_won
    assert all(hint.peeked and "peeked" in text(hint) for hint in hints[:-1])


def test_a_lost_position_is_called_lost_with_the_way_back():
    hint = advise(History.new(freecell.deal(1)).extended(LOST_AT_3))
    assert (hint.move, hint.last_winnable) == (None, 2)
    assert "can no longer be won" in repr(hint.hint("en"))
    assert "could never be won" in text(advise(History.new(freecell.deal(11982))))


@pytest.mark.parametrize(
    ("position", "plan", "words"),
    [
        (klondike_with("2C | 7H", "8S"), "7H t2", "turns up the hidden card in column 1"),
        (klondike_with("AH"), "AH f", "no other card needs it"),
        (klondike_with("2C | QH", waste="KS"), "KS t2", "takes the queen of hearts"),
        (klondike_with("8S", waste="2C 7H"), "7H t1", "from the 8 of spades down to the 7 of h"),
        (klondike_with("8S", waste="9C 5H", up="4H"), "5H f", "frees the 9 of clubs in the waste"),
        (klondike_with("4S", "9C | 2S", up="3H"), "3H t1, 2S t1", "the 2 of spades needs it"),
        (
            klondike_with("8S", "7H", "2C", "2D", "2H", "2S", "4C | KD"),
            "7H t1",
            "column 2 for a king",
        ),
        (klondike_with("KS", "QH", "KC", "KD", "KH"), "QH t1", "empties column 2."),
        (freecell_with("8S", "7H"), "7H c1", "empties column 2."),
        (klondike_with("KS", stock="2C"), "draw", "have not seen"),
        (freecell_with("8S", "7H"), "7H t1", "doubles"),
        (freecell_with("8S", cells="7H"), "7H t1", "empties free cell 1"),
        (freecell_with("AS 9H 7H"), "7H c1", "towards freeing the ace of spades"),
    ],
)
def test_reasons(position, plan, words):
    phrase = reason(History.new(position), [Move(move) for move in plan.split(", ")])
    assert words in phrase.say("en") + "."
    assert phrase.say("nb") != phrase.say("en")
