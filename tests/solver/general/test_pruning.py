"""The general search against trying every legal move on the engine.

KABAL_RULES_DRAWN sets how many sets of rules are drawn.
"""

import os
import random
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import islice

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kabal_widget import Rules
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.engine import Position
from kabal_widget.runtime import finish
from kabal_widget.solver import general
from kabal_widget.solver.general import fair
from kabal_widget.solver.search import Budget
from tests.positions import random_line, reachable
from tests.random_rules import own_rules

DRAWN = int(os.environ.get("KABAL_RULES_DRAWN", "150"))
MOST_POSITIONS = 1200


@st.composite
def pruned_rules(draw):
    """Small games in which the boldest pruning rules are on together."""

    def one_of(*values):
        return draw(st.sampled_from(values))

    columns = draw(st.lists(st.integers(1, 4), min_size=2, max_size=3))
    reserve = one_of(0, 0, 3)
    is_open = bool(reserve) and one_of(False, True)
    return Rules(
        ranks=one_of(5, 6),
        suits=one_of(4, 4, 2),
        columns=columns,
        face_down=one_of(None, columns),
        build=one_of("alternate", "alternate", "any", "suit"),
        move=one_of("run", "run", "run", "any", "one"),
        empty=one_of("any", "king", "none", *["reserve"] * (reserve and not is_open)),
        reserve=reserve,
        open_reserve=is_open,
        turn=one_of(1, 1, 2, 3),
        passes=one_of(None, None, 1, 2),
        redeal=one_of("same", "reversed"),
        come_back=one_of(False, True),
    )


def lopsided(start, generator):
    """Some suits far up and others low, with the cards that are left thrown on the table."""
    rules = start.rules
    heights = [generator.choice((0, 1, rules.ranks - 2, rules.ranks)) for _ in start.foundations]
    up = [card for cards in start.order.cards_up(tuple(heights)) for card in cards]
    cards = list((Counter(rules.deck) - Counter(up)).elements())
    generator.shuffle(cards)
    talon = [cards.pop() for _ in range(generator.randint(0, len(cards) // 2) * rules.has_waste)]
    cursor, columns = generator.randint(0, len(talon)), [() for _ in start.columns]
    for card in cards:
        parents = [at for at, each in enumerate(columns) if each[-1:] and _fits(start, card, each)]
        columns[generator.choice(parents * 3 + [*range(len(columns))])] += (card,)
    return replace(
        start,
        columns=tuple(columns),
        face_down=tuple(generator.randrange(len(each) or 1) for each in columns),
        cells=(None,) * rules.cells,
        reserve=(None,) * (rules.reserve * rules.open_reserve),
        waste=tuple(talon[:cursor]),
        stock=tuple(talon[cursor:]),
        foundations=tuple(heights),
    )


def _fits(position, card, column):
    return card in position.order.children[column[-1]]


def positions_near_the_border(rules, seed):
    """A deal or an ending; then places on its win, and careless moves from there."""
    generator, deal = random.Random(seed), rules.deal(seed)
    endings = [lopsided(deal, generator) for _ in range(3 * deal.cards_go_up)]
    for start in [deal, *endings]:
        yield start
        win = finish(general.search(start, Budget(max_states=20_000), "moves")).moves
        for _ in range(3):
            on_the_way = reduce(Position.after, win[: generator.randint(0, len(win))], start)
            careless = random_line(on_the_way, generator.random(), generator.randint(1, 8))
            yield reduce(Position.after, careless, on_the_way)


def can_reach(start, is_goal):
    """By every legal move; None if there are too many positions."""
    count = 0
    for count, position in enumerate(islice(reachable(start), MOST_POSITIONS), 1):  # noqa: B007
        if is_goal(position):
            return True
    return None if count == MOST_POSITIONS else False


def check(position, found):
    outcome = finish(general.search(position, Budget(max_states=20_000), "moves"))
    if outcome.verdict == "winnable":
        assert reduce(Position.after, outcome.moves, position).is_won
        found["won"] += 1
    elif outcome.verdict == "unwinnable":
        is_winnable = can_reach(position, lambda each: each.is_won)
        assert not is_winnable, position
        found["lost" if is_winnable is False else "too large"] += 1
        known = Knowledge.of(History.new(position))
        if fair.can_turn_a_card(known) is False:
            assert not can_reach(position, known.shows_a_card), position
            found["stuck"] += 1


def test_no_verdict_differs_from_that_of_trying_every_move():
    found = Counter()

    @settings(max_examples=DRAWN, suppress_health_check=list(HealthCheck))
    @given(
        st.one_of(own_rules(ranks=(3, 4, 5), decks=(1, 1, 1, 2), most_columns=4), pruned_rules()),
        st.integers(1, 10**6),
    )
    def run(rules, seed):
        for position in positions_near_the_border(rules, seed):
            check(position, found)

    run()
    print(dict(found))
    assert min(found["won"], found["lost"], 2 * found["stuck"]) > DRAWN
