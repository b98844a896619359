"""Each cause is worked out again here, by the rules alone."""

import random
from itertools import count, islice, pairwise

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
from kabal_widget.widgets.live.boards import board_for
from kabal_widget.widgets.live.game import LiveGame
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
        "After the losing move, the king of spades can never be played.",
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
        None,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_words_of_a_cause(name):
    before, move, win, words = CASES[name]
    cause = finish(explaining(before, Move(move), [*map(Move, win.split(", "))]))
    assert (cause and cause.phrase.sentence("en")) == words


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


def is_free(position, card):
    on_top = [column[-1] for column in position.columns if column]
    return card in (
        on_top or [*position.free_in_pyramid(), *position.waste[-1:], *position.stock[:1]]
    )


def lies_under(position, card, cover):
    if not position.columns:
        return not is_free(position, card) and cover in position.slots
    return any((card, cover) in pairwise(column) for column in position.columns)


def check_claims(phrase, after):
    """Plays out all that a cause says, and gives how many claims that was."""
    said = [claim for claim in claims(phrase) if claim.key.startswith("cause.")]
    positions = list(reachable(after)) if said else []
    effects = [each.effect(move) for each in positions for move in each.legal_moves()]
    played = {card for effect in effects for card in effect.moved + effect.removed}
    pile_of = {card: pile for pile in after.piles() for card in pile.cards}
    truths = {
        "and": lambda **_: True,
        "stays": lambda card: card not in played,
        "pinned": lambda card, cover: lies_under(after, card, cover) and cover not in played,
        "never_drawn": lambda card: all(card not in each.waste[-1:] for each in positions),
        "takers": lambda card, count, places: count <= len(after.takers(card)),
        "is.gone": lambda card: card not in pile_of,
        "is.up": lambda card: pile_of[card].kind == "foundation",
        "is.hidden": lambda card, pile: card in after.hidden_cards(),
        "is.under": lambda card, cover: lies_under(after, card, cover),
        "is.in": lambda card, pile: pile_of[card].the_name == pile,
        "is.stranded": lambda card: card in after.stock + after.waste and card not in played,
    }
    for claim in said:
        assert truths[claim.key.removeprefix("cause.")](**claim.arguments), (claim, after)
        if claim.key.startswith("cause.is."):  # it is said to be out of reach
            assert not any(is_free(each, claim.arguments["card"]) for each in positions)
    return len(said)


@pytest.mark.parametrize(
    ("mode", "games"), [("turn1", 6), ("turn3", 8), ("freecell", 9), ("yukon", 8), ("pyramid", 8)]
)
def test_all_that_a_review_says_is_true_of_the_table(mode, games):
    checked = 0
    for before, move in islice(losing_moves(MODES[mode]), games):
        if cause := finish(explaining(before, move, solve(before, shorten=False).moves)):
            assert cause.phrase.sentence("en") != cause.phrase.sentence("nb")
            checked += check_claims(cause.phrase, before.after(move))
    assert checked


@pytest.mark.parametrize("game", ["freecell", "klondike", "pyramid"])
def test_all_that_a_puzzle_replies_to_a_wrong_move_is_true(game):
    checked = 0
    for step in built_in(f"{game}-puzzles-easy").steps:
        for history in map(step.start.after, step.start.position.legal_moves()):
            if not step.task.goal(history):
                checked += check_claims(step.task.reply(history).phrase, history.position)
    assert checked


@pytest.mark.parametrize(
    ("start", "moves", "reason"),
    [
        (
            MODES["turn3"].dealt(2, redeal="same"),
            "QH KS, JC QH, 6D 7C, 4S 5D, 8S 9D, draw, AC f, draw, draw, 3S 4D",
            None,
        ),
        (
            MODES["yukon"].dealt(6),
            "8H t1, AH f, 2H f, KH t2, 8D t4, TC t6, 9C t3, 6S t4, 6C t2, AS f, 7D t5, 5D t5, "
            "7S t3, 9S t2, KS t1, 9D t7, QD t1, AD f, QC t4, QH t3",
            "After the losing move, the jack of hearts can never be played.",
        ),
    ],
    ids=["klondike", "yukon"],
)
def test_a_review_has_the_win_and_says_only_what_is_proved(start, moves, reason):
    history = History.new(start).extended([move] for move in moves.split(", "))
    review = board_for(LiveGame(history), {}).review()
    assert review.reason == reason
    assert review.winning_line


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
                if claim.key in ("cause.stays", "cause.never_drawn"):
                    assert claim.arguments["card"] in start.slots
