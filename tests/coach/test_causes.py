"""Each cause is worked out again here, by the rules alone."""

import random
from itertools import count, islice

import pytest

from kabal_widget import Move, solve
from kabal_widget.coach.causes import explaining
from kabal_widget.coach.lessons.reading import built_in
from kabal_widget.coach.review import examining
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.core.registry import MODES
from kabal_widget.games.pyramid import advice, rules
from kabal_widget.runtime import finish
from tests.positions import freecell_with, klondike_with, pyramid_with, reachable, spider_with
from tools.players import plans

CASES = {
    "the other card needed the place": (
        klondike_with("8S AC | 7D", "7H", "KD | 8C"),
        "7H t3",
        "7D t3, AC f",
        "After the losing move, the 7 of diamonds can never be played. The cards that could "
        "take the 7 of diamonds are out of reach: the 8 of clubs is under the 7 of hearts, and "
        "the 8 of spades is face down in column 1.",
    ),
    "the waste shifts": (
        klondike_with("KD | 8C", waste="2D 3D 6H AS", stock="5D 9D JD", turn=3),
        "draw",
        "AS f",
        "After the losing move, no drawing brings the ace of spades within reach, however you "
        "play.",
    ),
    "a card is pinned": (
        klondike_with("5S 3D | 5C", "KD | 4D", up="4C"),
        "4D t1",
        "5C f",
        "After the losing move, the 5 of clubs is under the 4 of diamonds, which can never be "
        "moved off it. The one card left that could take the 4 of diamonds is out of reach: the"
        " 5 of spades is face down in column 1.",
    ),
    "the last cell is taken": (
        freecell_with("AS KS", "KC 2D", "KH", "KD", "6C", "6D", "6H", "6S", cells="4C 4D 4H"),
        "2D c4",
        "KS c4, AS f",
        "One way to win began like this: king of spades to free cell 4. The losing move blocks "
        "it: all the free cells are taken. In fact the king of spades can never be played now.",
    ),
    "the last partner lies beneath": (
        pyramid_with("8C", "5D --", stock="8D", waste="5H"),
        "5H 8D",
        "5D 8D, 5H 8C",
        "After the losing move, the 5 of diamonds can never be removed: its only partner left, "
        "the 8 of clubs, isn't free until that card itself has gone.",
    ),
    "equal cards": (
        spider_with("2C | 7S", "3C | 7H", "8S"),
        "t2:7H t3",
        "t1:7S t3",
        "One way to win began like this: 7 of spades from column 1 onto the 8 of spades in column"
        " 3. The losing move blocks it: column 3 ends in the 7 of hearts.",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_words_of_a_cause(name):
    before, move, win, words = CASES[name]
    cause = finish(explaining(before, Move(move), [*map(Move, win.split(", "))]))
    assert cause.phrase.sentence("en") == words != cause.phrase.sentence("nb")


def claims(phrase):
    yield phrase
    for part in phrase.arguments.values():
        if isinstance(part, Phrase):
            yield from claims(part)


def losing_moves(mode):
    for deal in count(1):
        start = mode.dealt(deal)
        history = History.new(start).extended(plans(start, 0, random.Random(deal)))
        if number := finish(examining(history)).losing_move:
            yield history.positions[number - 1], history.line[number - 1]


@pytest.mark.parametrize(("mode", "games"), [("turn3", 4), ("freecell", 9)])
def test_a_card_that_is_said_never_to_be_played_never_is(mode, games):
    checked = 0
    for before, move in islice(losing_moves(MODES[mode]), games):
        cause = finish(explaining(before, move, solve(before, shorten=False).moves))
        assert cause.phrase.sentence("en") != cause.phrase.sentence("nb")
        for claim in claims(cause.phrase):
            if claim.key.removeprefix("cause.") in (
                "stays",
                "pinned",
                "never_drawn",
                "never",
            ):
                card, checked = claim.arguments["card"], checked + 1
                for position in reachable(before.after(move)):
                    for effect in map(position.effect, position.legal_moves()):
                        assert card not in effect.moved + effect.removed
    assert checked


def test_no_pyramid_with_a_trapped_card_can_be_won():
    starts = map(rules.deal, range(1, 40))
    trapped = [
        position
        for start in starts
        for position in History.new(start).extended(plans(start, 0, random.Random(1))).so_far[::9]
        if advice.trap(position)
    ]
    assert len(trapped) > 20
    assert all(solve(each, shorten=False).verdict == "unwinnable" for each in trapped)


def test_in_pyramid_no_card_of_the_stock_is_blamed_for_staying():
    for step in built_in("pyramid-puzzles-easy").steps:
        start = step.start.position
        for move in start.legal_moves():
            for claim in claims(step.task.reply(step.start.after(move)).phrase):
                if claim.key in ("cause.stays", "cause.never_drawn", "cause.never"):
                    assert claim.arguments["card"] in start.slots
