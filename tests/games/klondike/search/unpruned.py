"""Two searches without pruning, and late positions small enough for them, to check the rules.

One tries every move on the engine. Foundation cards that can come down soon make that too large,
so the other tries every step on the kernels' states, and reaches much further.
"""

import heapq
import random
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import count

from numba import njit

from kabal_widget.core.cards import CHILDREN, DECK, RANK, SUIT, SUITS
from kabal_widget.core.position import Position
from kabal_widget.engine import klondike
from kabal_widget.games.klondike.rules import REDEALS, TURNS
from kabal_widget.games.klondike.search import search
from kabal_widget.games.klondike.search.depth_first import LOST
from kabal_widget.games.klondike.search.masks import ALL, foundation_tops
from kabal_widget.games.klondike.search.runner import DepthFirstSearch
from kabal_widget.games.klondike.search.state import (
    BACKWARDS,
    PLACE,
    after,
    built,
    drawable,
    encode,
    fitting,
    key,
    rising,
)
from kabal_widget.runtime import finish
from kabal_widget.solver.search import Budget

MOST_POSITIONS = 1500
MOST_STATES = 100_000
#: With more states than this, the engine has little hope of getting through the positions.
FEW_STATES = 60
MODES = [(turn, redeal) for turn in TURNS for redeal in REDEALS]


def plain_verdict(start):
    """Tries every legal move of every position. Only the order of the columns is ignored."""
    seen, order = {start.key}, count()
    waiting = [(0, 0, start)]
    while waiting and len(seen) < MOST_POSITIONS:
        position = heapq.heappop(waiting)[-1]
        if position.is_won:
            return "winnable"
        for child in map(position.after, position.legal_moves()):
            if (key := child.key) not in seen:
                seen.add(key)
                left = 3 * sum(child.face_down) + len(child.stock + child.waste)
                heapq.heappush(waiting, (left - sum(child.foundations), next(order), child))
    return "unknown" if waiting else "unwinnable"


@njit
def step_by_step(start, layout):
    """Tries every step of every state. Gives the verdict, and how many states it saw."""
    seen, waiting = {key(start)}, [start]
    while len(waiting) and len(seen) < MOST_STATES:
        state = waiting.pop()
        if state.up == ALL:
            return "winnable", len(seen)
        free = state.bases | state.reserve | built(state) | foundation_tops(state.up)
        for kind in (PLACE | BACKWARDS, PLACE, BACKWARDS, 0):
            cards = fitting(state) & ~built(state) if kind & PLACE else rising(state)
            cards &= free | drawable(state, layout, kind & BACKWARDS)
            for card in range(52):
                if cards >> card & 1:
                    child = after(state, layout, card | kind)
                    if key(child) not in seen:
                        seen.add(key(child))
                        waiting.append(child)
    return "unknown" if len(waiting) else "unwinnable", len(seen)


def even_heights(generator):
    lowest = generator.randint(1, 8)
    return [lowest + generator.randint(0, 4) for _ in SUITS]


def lopsided_heights(generator):
    """Two suits or three are nearly home and one is low, so that wins bring many cards down."""
    heights = [generator.choice((11, 12, 13, 13, 13)) for _ in range(2)]
    heights += [generator.randint(6, 13), generator.randint(0, 5)]
    return generator.sample(heights, 4)


def made_up_position(generator, lopsided=False):
    """Some runs and empty columns, and the low cards mostly deep down."""
    heights = (lopsided_heights if lopsided else even_heights)(generator)
    cards = [card for card in DECK if RANK[card] > heights[SUIT[card]]]
    generator.shuffle(cards)
    in_deck = generator.randint(0, min(generator.choice((4, 9)), len(cards) // 2))
    deck = [cards.pop() for _ in range(in_deck)]
    cards.sort(key=lambda card: RANK[card] + generator.gauss(0, 3))
    runs = [[cards.pop()] for _ in range(min(generator.choice((3, 4, 5, 6, 7, 7, 7)), len(cards)))]
    for run in runs:
        while generator.random() < 0.5 and (fits := [c for c in CHILDREN[run[-1]] if c in cards]):
            run.append(generator.choice(fits))
            cards.remove(run[-1])
    hidden = [[] for _ in runs]
    deep = generator.sample(hidden, generator.randint(1, 2 if lopsided else len(hidden)))
    for card in cards:
        generator.choice(deep).append(card)
    columns = [(*under, *run) for under, run in zip(hidden, runs, strict=True)]
    gaps, drawn = 7 - len(runs), generator.randint(0, len(deck))
    turn, redeal = generator.choice(MODES)
    return replace(
        klondike.deal(1, turn=turn, redeal=redeal),
        columns=(*columns, *[()] * gaps),
        face_down=(*map(len, hidden), *[0] * gaps),
        foundations=tuple(heights),
        waste=tuple(deck[:drawn]),
        stock=tuple(deck[drawn:]),
    )


def swapped(position, generator):
    """Two cards that are face down, in the stock or in the waste change places."""
    loose = [*position.hidden_cards(), *position.waste]
    pair = generator.sample(loose, 2) if len(loose) > 1 else []
    other = dict(zip(pair, reversed(pair), strict=True))
    stock, waste, *columns = (
        tuple(other.get(card, card) for card in pile)
        for pile in (position.stock, position.waste, *position.columns)
    )
    return replace(position, stock=stock, waste=waste, columns=tuple(columns))


def is_lost_in_an_easier_game(position):
    size = len(position.waste + position.stock) if position.redeal == "same" else 0
    attempts = [
        DepthFirstSearch(*encode(position, ordered), 2**24) for ordered in range(0, size + 1, 2)
    ]
    return any(attempt.run(10**6) and attempt.status == LOST for attempt in attempts)


def check(position, tally):
    """Counts how the search's verdict was confirmed, if at all, and says whether it is a win."""
    outcome = finish(search(position, Budget(), "moves"))
    if outcome.verdict == "winnable":
        assert reduce(Position.after, outcome.moves, position).is_won
        assert not is_lost_in_an_easier_game(position), f"{position!r} can be won"
        tally["wins, played through the engine"] += 1
        return True
    verdict, states = step_by_step(*encode(position))
    on_engine = plain_verdict(position) if states <= FEW_STATES else "unknown"
    assert "winnable" not in (verdict, on_engine), f"{position!r} can be won"
    if on_engine == "unwinnable":
        tally["losses, confirmed on the engine and step by step"] += 1
    else:
        tally[
            "losses, too large" if verdict == "unknown" else "losses, confirmed step by step"
        ] += 1
    return False


def compare(seeds):
    """Raises where a verdict is contradicted.

    A rule that prunes too much shows where a win is narrow. So each seed walks along the border:
    from a win by a careless move or a swap of two cards, and from a loss by a swap.
    """
    tally = Counter()
    for seed in seeds:
        generator, checked = random.Random(seed), {}
        position = made_up_position(generator, lopsided=seed % 4 > 0)
        for _ in range(8):
            if position not in checked:
                checked[position] = check(position, tally)
            moves = position.legal_moves() if checked[position] else []
            if moves and generator.random() < 0.5:
                position = position.after(generator.choice(moves))
            else:
                position = swapped(position, generator)
    return tally
