import random

import pytest

from kabal_widget.core.cards import COLOUR, DECK, RANK, SUIT
from kabal_widget.games.freecell.search import WEIGHT_SETS
from kabal_widget.games.freecell.search.best_first import EXHAUSTED
from kabal_widget.games.freecell.search.masks import safe_to_send_up
from kabal_widget.games.freecell.search.runner import attempt_each
from kabal_widget.games.freecell.search.starts import start_of
from tests.games.freecell.search.unpruned import compare, lost_position


def is_safe(card, heights):
    """The rule as the docs word it."""
    aces = DECK[:4]
    other = min(heights[SUIT[ace]] for ace in aces if COLOUR[ace] != COLOUR[card])
    own = min(heights[SUIT[ace]] for ace in aces if COLOUR[ace] == COLOUR[card])
    return RANK[card] <= other + 2 and RANK[card] <= own + 3


def settled(position):
    for card in (move.card for move in position.moves_up()):
        if is_safe(card, position.foundations):
            return settled(position.after(f"{card} f"))
    return position


def reachable(start):
    waiting = [settled(start)]
    seen = {waiting[0].key}
    while waiting:
        position = waiting.pop()
        for child in map(settled, map(position.after, position.legal_moves())):
            if child.key not in seen:
                seen.add(child.key)
                waiting.append(child)
    return seen


def test_the_mask_of_safe_cards_is_the_documented_rule():
    generator = random.Random(0)
    for _ in range(500):
        lowest = generator.randint(0, 12)
        heights = [min(13, lowest + generator.randint(0, 4)) for _ in range(4)]
        up = sum(1 << n for n, card in enumerate(DECK) if RANK[card] <= heights[SUIT[card]])
        safe = {card for n, card in enumerate(DECK) if safe_to_send_up(up) >> n & 1}
        assert safe == {card for card in DECK if is_safe(card, heights)}


def test_a_search_without_pruning_wins_nothing_that_is_called_unwinnable():
    tally = compare(range(30))
    assert tally["losses, confirmed with no pruning"] > 150


@pytest.mark.parametrize("name", ["first", "fourth"])
def test_a_complete_search_reaches_as_many_positions_as_the_engine(name):
    for seed in range(25):
        position = lost_position(random.Random(seed))
        [ending] = attempt_each(start_of(position), WEIGHT_SETS[name], 20_000)
        assert (ending["status"], ending["nodes"]) == (EXHAUSTED, len(reachable(position)))
