"""A plain search on the engine, and late positions small enough for it, to check the pruning."""

import heapq
import random
from collections import Counter
from dataclasses import replace
from itertools import count

from kabal_widget.core.cards import DECK, RANK, SUIT, SUITS, card_of
from kabal_widget.engine import freecell
from kabal_widget.games.freecell.search import search
from kabal_widget.runtime import finish
from kabal_widget.solver import solve
from kabal_widget.solver.search import Budget

MOST_POSITIONS = 3000


def plain_verdict(start, identity):
    """Tries every legal move of every position, those with the most cards up first."""
    seen, order = {identity(start)}, count()
    waiting = [(0, 0, start)]
    while waiting and len(seen) < MOST_POSITIONS:
        position = heapq.heappop(waiting)[-1]
        if position.is_won:
            return "winnable"
        for child in map(position.after, position.legal_moves()):
            if identity(child) not in seen:
                seen.add(identity(child))
                promise = sum(child.foundations) + child.run_limit()
                heapq.heappush(waiting, (-promise, next(order), child))
    return "unknown" if waiting else "unwinnable"


def made_up_position(generator):
    """Full cells, and the low cards mostly deep in the columns.

    Some have foundations as lopsided as play never makes them, and some have empty columns.
    """
    lowest = generator.randint(0, 4)
    heights = [lowest + generator.randint(0, 3) for _ in SUITS]
    for suit in generator.sample(range(4), generator.choice((0, 1, 1, 2))):
        heights[suit] = generator.randint(7, 13)
    cards = [card for card in DECK if RANK[card] > heights[SUIT[card]]]
    cards.sort(key=lambda card: RANK[card] + generator.gauss(0, 6))
    cells, used = tuple(cards.pop() for _ in range(4)), generator.choice((5, 6, 7, 8, 8))
    columns = tuple(tuple(cards[index::used]) if index < used else () for index in range(8))
    return replace(freecell.deal(1), columns=columns, cells=cells, foundations=tuple(heights))


def is_lost(position):
    return finish(search(position, Budget(), "verdict")).verdict == "unwinnable"


def lost_position(generator):
    """A late position that a few careless moves have only just lost."""
    while True:
        position = made_up_position(generator)
        for _ in range(6):
            if is_lost(position):
                return position
            if position.is_won:
                break
            position = position.after(generator.choice(position.legal_moves()))


def with_a_card_down(position, generator):
    """A foundation's top card is put on a column, where it may be of use or not."""
    suit, index = generator.randrange(4), generator.randrange(8)
    heights, columns = list(position.foundations), list(position.columns)
    if heights[suit]:
        columns[index] += (card_of(heights[suit], suit),)
        heights[suit] -= 1
    return replace(position, columns=tuple(columns), foundations=tuple(heights))


def doubtful_positions(seed):
    """A lost position, and others from which it is reached by sending cards up.

    If the search sent up a card that a win needs, it would call one of these lost by mistake.
    """
    generator = random.Random(seed)
    lost = lost_position(generator)
    yield lost
    for _ in range(3):
        position = lost
        for _ in range(3):
            position = with_a_card_down(position, generator)
            yield position


def compare(seeds):
    """Counts how each verdict was confirmed, if at all. Raises where one is contradicted."""
    tally = Counter()
    for position in {position: None for seed in seeds for position in doubtful_positions(seed)}:
        if solve(position, shorten=False).verdict == "winnable":
            tally["wins, played through the engine"] += 1
            continue
        plain = plain_verdict(position, lambda each: each)
        kind = "losses, confirmed with no pruning"
        if plain == "unknown":
            plain = plain_verdict(position, lambda each: each.key)
            kind = "losses, confirmed with the order of columns and cells ignored"
        assert plain != "winnable", f"{position!r} can be won"
        tally["losses, too large for the plain search" if plain == "unknown" else kind] += 1
    return tally
