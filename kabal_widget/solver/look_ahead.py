"""Hints by rule of thumb: a short look ahead in plain Python, at the cards seen so far.

A plan must turn a card, or end with a lower estimate than any since one was last turned, and no
position is entered more than twice. So following these hints always comes to an end.
"""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import islice

from kabal_widget.core.best_first import Node, best_first, estimate_of
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import drawn_positions

#: How many positions a hint may reach, shared among the places that drawing leads to.
_EFFORT = 1500
_LEAST_EFFORT = 30


def thumb_plan(known: Knowledge) -> tuple[Move, ...]:
    """The hint, and the moves that show its purpose. Empty if nothing useful is in sight."""
    now, visits = known.stand_in, Counter(position.key for position in known.so_far)
    best = min(each.estimate() for each in known.so_far if _stage(each) == _stage(now))
    twice = {key for key, times in visits.items() if times > 1}
    drawn = list(drawn_positions(now))
    ahead = drawn[:1] if known.unseen_in_stock else drawn
    effort = max(_LEAST_EFFORT, _EFFORT // len(ahead))
    for avoided in (visits, twice):
        for draws, position in enumerate(ahead):
            plan = _best_plan(position, best, avoided, effort)
            if plan := plan or _best_plan(
                position, position.estimate(), visits, effort, one_move=True
            ):
                return (DRAW,) * draws + plan
        if len(ahead) < len(drawn):
            return (DRAW,)
    return _way_to_draw(now, twice)


def _stage(position: Position) -> object:
    """No move brings an earlier one back."""
    return position.hidden_counts, len(position.stock) + len(position.waste)


def _way_to_draw(start: Position, avoided: Container[object]) -> tuple[Move, ...]:
    """For a game that allows a draw only once the table is ready for it."""
    if start.stock and not start.can_draw:
        for node in islice(_reached(start, avoided), _EFFORT):
            if node.position.can_draw:
                return node.moves()
    return ()


def _best_plan(
    start: Position,
    to_beat: int,
    avoided: Container[object],
    effort: int,
    *,
    one_move: bool = False,
) -> tuple[Move, ...]:
    nodes = islice(_reached(start, avoided, one_move=one_move), effort)
    better = (node for node in nodes if node.estimate < to_beat or _turns(start, node.position))
    chosen = min(better, key=lambda node: node.estimate + node.depth, default=None)
    return chosen.moves() if chosen else ()


def _turns(start: Position, position: Position) -> bool:
    return position.hidden_counts != start.hidden_counts or len(position.stock) != len(start.stock)


def _reached(
    start: Position, avoided: Container[object], *, one_move: bool = False
) -> Iterator[Node]:
    """With no draw, and never past a turned card."""

    def ways(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
        if not _turns(start, position) and (position is start or not one_move):
            for move in position.legal_moves():
                if move.card and (after := position.after(move)).key not in avoided:
                    yield (move,), after

    return best_first(start, ways, estimate_of)
