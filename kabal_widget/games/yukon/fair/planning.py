"""Chooses among the ways to turn the next card, by playing on from each with sampled cards."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial, reduce
from itertools import islice

from kabal_widget.core.cards import Card
from kabal_widget.core.history import History
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.games.yukon.fair.network import read_weights
from kabal_widget.games.yukon.fair.ways import Tables, play_on
from kabal_widget.games.yukon.rules import YukonPosition
from kabal_widget.games.yukon.search.depth_first import WON
from kabal_widget.games.yukon.search.lines import moves_for, winning_moves
from kabal_widget.games.yukon.search.runner import Attempt
from kabal_widget.games.yukon.search.shortening import leanest_wins
from kabal_widget.games.yukon.search.state import encode
from kabal_widget.games.yukon.search.steps import Steps, after
from kabal_widget.games.yukon.search.verdicts import decide
from kabal_widget.solver.search import Budget

_NODES, _PLAYOUT_NODES = 2**14, 2**8
_ENDGAME_STATES = 200_000
_PLAYOUT_TURNS = 3
#: In each heat, the best so many ways are played on with so many more samples.
_HEATS = ((5, 12), (3, 16), (2, 24))
#: A way is no rival if the network gives it less than this share of the best one's chance.
_RIVAL_SHARE = 0.6


def plan(history: History) -> tuple[Move, ...]:
    """The steps depend on the search's state alone, so the shifts before them can't change them."""
    position = history.position
    assert isinstance(position, YukonPosition)
    unseen = sorted(position.hidden_cards())
    position = _dealt(position, unseen)  # nothing below knows where the cards really lie
    if len(unseen) <= 1:
        return _to_first_turn(position, _win(position))
    rivals = _rivals(position)
    return moves_for(position, _best(position, rivals)) if rivals else ()


def _win(position: Position) -> tuple[Move, ...]:
    attempt, budget = Attempt(position), Budget(max_states=_ENDGAME_STATES)
    if decide(position, attempt, budget) != WON:
        return ()
    return winning_moves(position, leanest_wins(position, attempt.steps(), budget)[0])


def _rivals(position: Position) -> list[Steps]:
    tables = Tables.of(_NODES)
    best, count = play_on(*encode(position), 1, read_weights(), tables)
    ways = sorted(tables.ways[:count], key=lambda way: -way["chance"])
    return [tables.steps_of(way) for way in ways if way["chance"] >= _RIVAL_SHARE * best]


def _best(position: YukonPosition, rivals: list[Steps]) -> Steps:
    samples, tables = _samples(position), Tables.of(_PLAYOUT_NODES)
    wins = dict.fromkeys(rivals, 0.0)
    for places, count in _HEATS if len(rivals) > 1 else ():
        rivals = rivals[:places]
        for start, state in map(encode, islice(samples, count)):
            for steps in rivals:
                end = reduce(partial(after, start), steps, state)
                wins[steps] += play_on(start, end, _PLAYOUT_TURNS, read_weights(), tables)[0]
        rivals.sort(key=wins.__getitem__, reverse=True)
    return rivals[0]


def _samples(position: YukonPosition) -> Iterator[Position]:
    """Positions that the player may be in. In each run of them, every card has every place."""
    generator = random.Random(0)
    while True:
        cards = sorted(position.hidden_cards(), key=lambda _: generator.random())
        for first in range(len(cards)):
            yield _dealt(position, cards[first:] + cards[:first])


def _dealt(position: YukonPosition, unseen: Iterable[Card]) -> YukonPosition:
    cards = iter(unseen)
    columns = tuple(
        (*islice(cards, hidden), *column[hidden:])
        for column, hidden in zip(position.columns, position.face_down, strict=True)
    )
    return replace(position, columns=columns)


def _to_first_turn(position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    hidden = position.face_down
    for count, move in enumerate(moves, 1):
        position = position.after(move)
        if position.face_down != hidden:
            return moves[:count]
    return moves
