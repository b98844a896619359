"""Finds the end of a game that a beginner can win in a few moves."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import islice
from typing import Any, TypeAlias

from kabal_widget.core.best_first import best_first, estimate_of, single_moves
from kabal_widget.core.cards import Cards
from kabal_widget.core.errors import FormatError
from kabal_widget.core.moves import FOUNDATION, RESERVE, STOCK, Move
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.rules import Rules
from kabal_widget.runtime import finish
from kabal_widget.solver import plain
from kabal_widget.solver.search import Budget
from kabal_widget.solver.tidying import tidying

Ending: TypeAlias = tuple[Position, tuple[Move, ...]]

_CARDS_LEFT, _COLUMNS_USED = 6, 4
_TRIES, _EASY_EVERY, _POSITIONS_A_TRY = 40, 4, 150
_FEWEST_MOVES, _MOST_MOVES = 3, 10
#: For a game in code, whose ending comes from a real deal.
_DEALS, _STATES_A_DEAL = 100, 400


def short_win(sample: Position) -> Ending | None:
    """None for a game in which no win is found."""
    if not isinstance(sample, RulesPosition):
        return _end_of_a_deal(sample)
    found = []
    for start in _endings(sample):
        if moves := _win(start):
            takes_thought = any(move.to != FOUNDATION for move in moves)
            if takes_thought and _FEWEST_MOVES <= len(moves) <= _MOST_MOVES:
                return start, moves
            found.append((start, moves))
    return min(found, key=lambda ending: abs(len(ending[1]) - _CARDS_LEFT), default=None)


def _win(start: Position) -> tuple[Move, ...]:
    nodes = islice(best_first(start, single_moves, estimate_of), _POSITIONS_A_TRY)
    won = next((node for node in nodes if node.position.is_won), None)
    return finish(tidying(start, won.moves(), Budget())) if won else ()


@lru_cache(maxsize=16)
def _end_of_a_deal(sample: Position) -> Ending | None:
    for start in map(sample.dealt, range(1, _DEALS + 1)):
        if win := finish(plain.search(start, Budget(max_states=_STATES_A_DEAL), "moves")).moves:
            return reduce(Position.after, win[:-_CARDS_LEFT], start), win[-_CARDS_LEFT:]
    return None


def _endings(sample: RulesPosition) -> Iterator[RulesPosition]:
    """The last few cards, thrown on the table in ways that play could leave them."""
    generator = random.Random(1)
    for attempt in range(1, _TRIES + 1):
        pieces, home = _last_cards(sample, is_easy=(is_easy := attempt % _EASY_EVERY == 0))
        if not is_easy:
            pieces.sort(key=lambda _: generator.random())
        start = _laid(sample, *_thrown(sample.rules, pieces, generator), home)
        with suppress(FormatError):
            start.check_table()
            if not start.is_won:
                yield start


def _thrown(
    rules: Rules, pieces: list[Cards], generator: random.Random
) -> tuple[list[Cards], dict[str, Cards]]:
    """The columns, and the stock and the reserve, which take two single cards at most."""
    columns: list[Cards] = [() for _ in rules.columns]
    loose: dict[str, Cards] = {STOCK: (), RESERVE: ()}
    room = {STOCK: rules.stock_size * (not rules.deals_rows), RESERVE: rules.reserve}
    for piece in pieces:
        places = [name for name in loose if len(loose[name]) < min(2, room[name]) and not piece[1:]]
        at = int(generator.random() * (min(len(columns), _COLUMNS_USED) + len(places)))
        if at < len(places):
            loose[places[at]] += piece
        else:
            columns[at - len(places)] += piece
    return columns, loose


def _last_cards(sample: RulesPosition, *, is_easy: bool) -> tuple[list[Cards], dict[str, Any]]:
    """The cards that are left, in pieces that stay together, and the foundations without them.

    The pieces come with the last to be played first. An easy ending has fewer.
    """
    rules, order = sample.rules, sample.order
    if rules.foundations == "suits":
        heights = [rules.ranks] * len(sample.foundations)
        for index in range(1, 2 if is_easy else 1 + _CARDS_LEFT // 2):
            heights[-index] -= 2
        piles = zip(order.full_foundations, heights, strict=True)
        left = [card for full, height in piles for card in full[height:]]
        left.sort(key=lambda card: -order.level[card])
        return [(card,) for card in left], {"foundations": tuple(heights)}
    if rules.foundations == "runs":
        suit, singles = order.full_foundations[-1][::-1], 1 if is_easy else min(4, rules.ranks - 1)
        pieces = [suit[:-singles], *((card,) for card in suit[-singles:])]
        return pieces, {"completed": tuple(rules.foundation_suits[:-1])}
    by_rank = [[card for card in rules.deck if order.level[card] == at] for at in (1, 2, 3)]
    top, *left = (by_rank[at].pop() for at in (0, 1, 2, 1, 0, 1, 2)[: 3 if is_easy else None])
    played = tuple((Counter(rules.deck) - Counter([top, *left])).elements())
    return [(card,) for card in left[::-1]], {"played": (*played, top)}


def _laid(
    sample: RulesPosition, columns: list[Cards], loose: dict[str, Cards], home: dict[str, Any]
) -> RulesPosition:
    rules, order = sample.rules, sample.order
    hidden = [
        len(cards) - max(map(len, order.runs(cards).values())) if cards and rules.face_down else 0
        for cards in columns
    ]
    unused = (None,) * (rules.reserve - len(loose[RESERVE])) * rules.open_reserve
    return replace(
        sample,
        columns=tuple(columns),
        face_down=tuple(hidden),
        cells=(None,) * rules.cells,
        stock=loose[STOCK],
        reserve=loose[RESERVE] + unused,
        **home,
    ).settled()
