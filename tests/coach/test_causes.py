"""Each thing that an account of a loss says is worked out again here, by the rules alone."""

import os
import re
from functools import reduce
from itertools import islice, pairwise

import pytest

from kabal_widget import FreeCell, IllegalMove, Klondike, Move, Pyramid, Yukon, solve
from kabal_widget.coach.causes import cause_of
from kabal_widget.coach.inquiry import Inquiry
from kabal_widget.coach.knots import finding_knot
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.coach.lessons.puzzles import account_of
from kabal_widget.coach.lessons.reading import built_in
from kabal_widget.core.cards import COLOUR, RANK
from kabal_widget.core.language import Phrase, texts
from kabal_widget.core.registry import GAMES
from kabal_widget.core.shortcuts import drawn_positions, steps_from
from kabal_widget.engine import Position
from kabal_widget.games.pyramid import advice, rules
from kabal_widget.games.pyramid.rules import SLOTS
from kabal_widget.runtime import finish
from kabal_widget.solver import dead_ends
from kabal_widget.solver.dead_ends import listing
from tests.losses import can_all_move, ever_moved, lost_games, moved_by, small_losses
from tests.positions import freecell_with, klondike_with, pyramid_with, reachable, spider_with

GAMES_A_MODE = int(os.environ.get("KABAL_LOSSES", "6"))
MODES = ["turn1", "turn3", "yukon", "freecell", "pyramid"]
CASES = {
    "the other card needed the place": (
        klondike_with("8S AC | 7D", "7H", "KD | 8C"),
        "7H t3",
        "7D t3, AC f",
        "After that move, the 7 of diamonds can never move, so the 2 cards under it in column 1 "
        "stay face down. The 7 needs a black 8, which it can never get: the 8 of clubs is taken by "
        "the 7 of hearts, and the 8 of spades lies under the 7 itself.",
        "wrong_card",
    ),
    "a draw goes past": (
        klondike_with("KD | 8C", waste="2D 3D 6H AS", stock="5D 9D JD", turn=3),
        "draw",
        "AS f",
        "After that move, the ace of spades can never go up, because no drawing brings it to the "
        "top of the waste.",
        "drew_past",
    ),
    "a card is pinned": (
        klondike_with("5S 3D | 5C", "KD | 4D", up="4C"),
        "4D t1",
        "5C f",
        "After that move, the 5 of clubs can never go up, because the 4 of diamonds can never get "
        "off it. The 4 needs a black 5, which it can never get: the 5 of clubs and the 5 of spades "
        "lie under the 4 itself. To go up, the 4 has to wait for the 3 of diamonds, which lies "
        "under the 4 itself.",
        "covered_card",
    ),
    "the last cell is taken": (
        freecell_with("AS KS", "KC 2D", "KH", "KD", "6C", "6D", "6H", "6S", cells="4C 4D 4H"),
        "2D c4",
        "KS c4, AS f",
        "After that move, the king of spades can never move, so the ace of spades under it never "
        "comes free. The king needs an empty column or a free cell, and can never get one."
        " To go up, the king has to wait for the ace of spades, which lies under the king itself.",
        "no_free_cell",
    ),
    "the last partner lies beneath": (
        pyramid_with("8C", "5D --", stock="8D", waste="5H"),
        "5H 8D",
        "5D 8D, 5H 8C",
        "After that move, the 5 of diamonds can never be removed. The 5 needs an 8, which it can "
        "never get: the 8 of clubs is blocked by the 5 itself.",
        "stranded_card",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_words_of_a_cause(name):
    before, move, win, words, code = CASES[name]
    cause, _, pattern = account_of(before, Move(move), [*map(Move, win.split(", "))])
    assert (cause.phrase.say("en"), pattern.code) == (words, code)


def test_two_cards_that_can_each_be_freed_but_not_both():
    before = klondike_with("5C | 7D", "5S | 7H", "KS | 8C", "", "", "8S | 2S")
    knot = finish(finding_knot(before, ("7D", "7H"), finish(listing(before, 100))))
    cause = cause_of(before, knot, is_deal=True)
    assert cause.blocked == ()
    assert cause.phrase.say("en") == (
        "In this deal, the 7 of diamonds and the 7 of hearts can each be freed, but never both. "
        "Both need a black 8: the 8 of clubs is free, and the 8 of spades is face down in column 6."
    )
    check_cause(cause, before)


def test_equal_cards_get_no_cause_and_no_pattern():
    game = spider_with("2C | 7S", "3C | 7H", "8S")
    cause, better, pattern = account_of(game, Move("t2:7H t3"), [Move("t1:7S t3")])
    assert (cause, better.moves, pattern) == (None, (Move("t1:7S t3"),), None)


# What is now impossible.


def claims(phrase):
    yield phrase
    for part in phrase.arguments.values():
        if isinstance(part, Phrase):
            yield from claims(part)


def cards_in(phrase):
    return [each.arguments["card"] for each in claims(phrase) if "card" in each.arguments]


def tops(position):
    return [column[-1] for column in position.columns if column]


class DeadEnd:
    """Its methods are named as the claims are, and say whether each is true."""

    def __init__(self, position, stuck):
        self.stuck = stuck
        self.now, self.positions = position, list(reachable(position))
        self.moved = ever_moved(position)
        self.pile_of = {card: pile for pile in position.piles() for card in pile.cards}

    def beneath(self, card):
        if self.pile_of[card].kind != "slot":
            cards = self.pile_of[card].cards
            return cards[: cards.index(card)]
        places = dict(zip(self.now.slots, SLOTS, strict=True))
        row, place = places[card]
        cone = (c for c, (r, p) in places.items() if r < row and 0 <= place - p <= row - r)
        return tuple(filter(None, cone))

    def is_free(self, position, card):
        if position.columns:
            return card in [cards[-1] for cards in (*position.columns, position.waste) if cards]
        return card in [*position.free_in_pyramid(), *position.waste[-1:], *position.stock[:1]]

    def stays(self, card, **_):
        return card not in self.moved

    stays_in = stays_in_stock = never_removed = never_fits = stays

    def face_down(self, card):
        return card in self.now.hidden_cards()

    def hides(self, card, count, pile, **_):
        own = self.pile_of[card]
        is_told = len(self.beneath(card)) == count <= own.face_down and own.the_name == pile
        return self.stays(card) and is_told

    def buries(self, card, under, **_):
        return self.stays(card) and self.stays(under) and under in self.beneath(card)

    def pinned(self, card, cover, **_):
        return self.stays(card) and self.stays(cover) and self.beneath(cover)[-1] == card

    def never_drawn(self, card, **_):
        return all(card not in each.waste[-1:] for each in self.positions) and self.stays(card)

    def rivals(self, cards, **_):
        cards = cards_in(cards)
        return self.moved.issuperset(cards) and not can_all_move(self.now, cards)

    def under_rivals(self, card, **_):
        return self.stays(card)

    def needs(self, card, ways, **_):
        for need in (each for each in claims(ways) if each.key.startswith("narration.need")):
            rank, colour = RANK[need.arguments["card"]], need.arguments["colour"]
            if not self.now.columns:
                assert rank + RANK[card] == 13
            else:
                assert (rank, colour == COLOUR[card]) == (RANK[card] + 1, False)
        return self.stays(card)

    def go_first(self, cards, need, **_):
        return all(RANK[c] + RANK[need.arguments["card"]] == 13 for c in cards_in(cards))

    def cannot_go_up(self, card, lower, place):
        is_lower = card[1] == lower[1] and RANK[lower] < RANK[card] and not self.now.is_up(lower)
        return is_lower and self.is_where(lower, place)

    def lies(self, cards, place):
        return all(self.is_where(card, place) for card in cards_in(cards))

    def is_where(self, card, place):
        pile, named, every = self.pile_of[card], place.arguments, self.positions
        needy, cover = named.get("needy"), named.get("cover")
        is_on_top = self.is_free(self.now, card)
        return {
            "up": lambda: pile.kind == "foundation",
            "beneath": lambda: card in self.beneath(needy),
            "blocked": lambda: card in self.beneath(needy),
            "late": lambda: not any(self.is_free(p, self.stuck) and card in tops(p) for p in every),
            "above": lambda: needy in self.beneath(card),
            "first": lambda: needy in self.beneath(card),
            "in": lambda: pile.the_name == named["pile"],
            "stranded": lambda: all(card not in sum(each.columns, ()) for each in every),
            "hidden": lambda: card not in pile.face_up and pile.the_name == named["pile"],
            "covered": lambda: not is_on_top,
            "taken": lambda: (
                (card, cover) in pairwise(pile.cards) and RANK[card] == RANK[cover] + 1
            ),
            "under": lambda: (card, cover) in pairwise(pile.cards),
            "free": lambda: is_on_top,
            "too_far": lambda: is_on_top and named["size"] > self.now.run_limit(),
            "undrawn": lambda: (
                is_on_top and not any(self.is_free(at, needy) for at in drawn_positions(self.now))
            ),
            "mistimed": lambda: (
                not any(self.is_free(p, card) and self.is_free(p, needy) for p in every)
            ),
        }[place.key.removeprefix("cause.is.")]()


ONLY_WORDS = {"after_move", "in_deal", "and", "because", "gap", "cell", "all_need", "is"}


def test_every_kind_of_claim_has_a_check():
    assert {name for name in texts("cause", "en") if not hasattr(DeadEnd, name)} == ONLY_WORDS


def check_cause(cause, position):
    dead_end = DeadEnd(position, cause.subjects[0])
    assert dead_end.moved.isdisjoint(cause.blocked)
    for claim in claims(cause.phrase):
        topic, name, *_ = claim.key.split(".")
        if topic == "cause" and name not in ONLY_WORDS:
            assert getattr(dead_end, name)(**claim.arguments), (claim, position)
    said = cause.phrase.say("en").lower()
    assert all(Phrase("narration.the_card", card=card).say("en") in said for card in cause.blocked)
    assert all(taker in position.takers(card) for card, taker in cause.arrows)
    assert not re.search("[{}]| of ", cause.phrase.say("nb"))


# What was better, and the kind of mistake.


def check_better_line(better, losing_move):
    end = reduce(Position.after, better.moves, better.start)
    assert better.moves[0] != losing_move
    assert solve(end, shorten=False).verdict == "winnable"
    moved = set().union(*(moved_by(*step) for step in steps_from(better.start, better.moves)))
    assert moved.issuperset(better.freed)
    assert better.phrase.say("en") != better.phrase.say("nb")


def check_pattern(pattern, before, move, better):
    """The losing move does what is said, and the better line uses what it takes."""
    played, after, named = before.effect(move), before.after(move), pattern.fact.arguments
    steps = [(at, at.effect(each)) for at, each in steps_from(before, better.moves) if each.card]
    card, other, fact = named["card"], named.get("other"), pattern.fact.key.rpartition(".")[2]
    wanted = [(at, effect) for at, effect in steps if effect.moved[0] == other]

    def goes_to(is_place):
        return any(is_place(effect.target) for _, effect in wanted)

    def is_gap(pile):
        return pile.kind == "column" and not pile.cards

    def is_host(name):
        return lambda pile: pile.kind == "column" and pile.cards[-1:] == (name,)

    assert card in played.moved[:1] + played.removed or pattern.code == "drew_past"
    assert {
        "wrong_card": lambda: (
            is_host(named["host"])(played.target) and goes_to(is_host(named["host"]))
        ),
        "wrong_king": lambda: (
            is_gap(played.target) and goes_to(is_gap) and card[0] == other[0] == "K"
        ),
        "no_empty_column": lambda: is_gap(played.target) and goes_to(is_gap),
        "no_free_cell": lambda: (
            played.target.kind == "cell"
            and (fact != "fact" or None not in after.cells)
            and (
                any(e.moved[1:] for _, e in wanted)
                if fact == "run"
                else goes_to(lambda pile: pile.kind == "cell")
            )
        ),
        "sent_up_early": lambda: (
            after.is_up(card)
            and (goes_to(is_host(card)) if fact == "fact" else wanted and before.is_up(other))
        ),
        "shifted_stock": lambda: (
            card == before.waste[-1] and any(other in at.waste for at, _ in wanted)
        ),
        "stranded_card": lambda: RANK[card] + RANK[other] == 13 and other in better.freed,
        "covered_card": lambda: is_host(other)(played.target) and wanted,
        "drew_past": lambda: (
            move.card is None
            and any(card in effect.moved + effect.removed for _, effect in steps)
            and not any(card in (each.card, each.to) for each in after.legal_moves())
        ),
    }[pattern.code](), (pattern, before, move)
    with pytest.raises(IllegalMove):
        reduce(Position.after, better.moves, after)
    assert pattern.phrase.say("en") != pattern.phrase.say("nb")


@pytest.mark.parametrize("mode", MODES)
def test_all_that_a_review_says_is_true_of_the_table(mode):
    patterns = 0
    for finding in small_losses(mode, GAMES_A_MODE):
        history, number = finding.history, finding.losing_move
        before, move = history.positions[number - 1], history.line[number - 1]
        cause, better, pattern = finish(Inquiry(finding, lambda: None).explaining())
        check_cause(cause, history.positions[number])
        check_better_line(better, move)
        if pattern:
            check_pattern(pattern, before, move, better)
            patterns += 1
    assert patterns


@pytest.mark.parametrize("mode", MODES)
def test_most_lost_games_get_a_blocked_card_and_a_pattern(mode):
    accounts = [finish(Inquiry(f, lambda: None).explaining()) for f in islice(lost_games(mode), 15)]
    assert sum(bool(cause and cause.blocked) for cause, _, _ in accounts) >= 12
    assert sum(bool(pattern) for _, _, pattern in accounts) >= 9


@pytest.mark.parametrize("game", ["freecell", "klondike", "pyramid"])
def test_all_that_a_puzzle_replies_to_a_wrong_move_is_true(game):
    for step in built_in(f"{game}-puzzles-easy").steps:
        start = step.start.position
        win = solve(start).moves
        for history in map(step.start.after, start.legal_moves()):
            if not step.task.goal(history):
                [move] = history.moves
                cause, better, pattern = account_of(start, move, win)
                check_cause(cause, history.position)
                if pattern:
                    check_pattern(pattern, start, move, better)
                assert "can never" in plain(step.task.reply(history).words, "en")


@pytest.mark.parametrize(
    ("game", "card"),
    [
        (lambda: Klondike(10, turn=3), "QH"),
        (lambda: Yukon(10), "TS"),
        (lambda: FreeCell(11982), "QC"),
        (lambda: Pyramid(12), "AD"),
    ],
)
def test_an_impossible_deal_gets_its_account_too(game, card):
    review = game().review()
    assert (review.deal_verdict, review.blocked) == ("unwinnable", (card,))
    assert review.reason.startswith("In this deal")
    assert (review.pattern, review.better_line) == (None, ())


def test_a_large_dead_end_with_no_compiled_search_is_soon_given_up(monkeypatch):
    limits = []
    monkeypatch.setattr(dead_ends, "listing", lambda _, most: iter([limits.append(most)]))
    finish(dead_ends.exploring(GAMES["golf"].deal(5), 20_000_000))
    assert max(limits) < 20_000


EXERCISES = [(code, *step) for game in GAMES.values() for code, step in game.exercises.items()]


def test_every_pattern_has_an_exercise():
    assert {code for code, _, _ in EXERCISES} == texts("patterns", "en").keys()


@pytest.mark.parametrize(("code", "lesson", "title"), EXERCISES)
def test_an_exercises_tempting_move_is_its_pattern(code, lesson, title):
    course = built_in(lesson)
    for mistake in course.steps[course.step_titles("en").index(title)].task.mistakes.values():
        *_, before, after = mistake.history.positions
        move = mistake.history.moves[-1]
        cause, better, pattern = account_of(before, move, solve(before).moves)
        assert pattern.code == code
        check_cause(cause, after)
        check_pattern(pattern, before, move, better)


def test_no_pyramid_with_a_trapped_card_can_be_won():
    games = (each.history.so_far[::3] for each in islice(lost_games("pyramid"), 15))
    positions = [*map(rules.deal, range(1, 40)), *(each for game in games for each in game)]
    trapped = [position for position in positions if advice.trap(position)]
    assert len(trapped) > 20
    assert all(solve(each, shorten=False).verdict == "unwinnable" for each in trapped)
