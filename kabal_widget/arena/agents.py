"""Our own agents. Each takes knowledge, and gives a move or None."""

from functools import lru_cache

from kabal_widget.arena.chance import generator
from kabal_widget.coach.hints import win_to_hint
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position
from kabal_widget.runtime import finish
from kabal_widget.solver import fair_plan
from kabal_widget.solver.plans import rest_of_win

#: How many of the latest positions `greedy` keeps out of, and must have gained on.
_MEMORY = 60


def random(known: Knowledge) -> Move | None:
    """Any legal move, each as likely as another."""
    moves = known.legal_moves()
    return generator().choice(moves) if moves else None


def greedy(known: Knowledge) -> Move | None:
    """The move after which the game looks nearest to a win, with no look further ahead.

    If none looks better than the present, it draws, or else takes the best move to a new position.
    It gives up when it gets nowhere.
    """
    now, latest = known.stand_in, known.so_far[-_MEMORY:]
    if len(latest) == _MEMORY and now.estimate() >= latest[0].estimate():
        return None
    recent = {position.key for position in latest}
    reached = {move: now.after(move) for move in now.legal_moves()}
    fresh = {move: after for move, after in reached.items() if after.key not in recent}
    looks = {move: after.estimate() for move, after in fresh.items() if move != DRAW}
    best = min(looks, key=looks.__getitem__, default=None)
    if DRAW in fresh and (best is None or looks[best] >= now.estimate()):
        return DRAW
    return best


def hints(known: Knowledge) -> Move | None:
    """The move that the board's Hint gives, without peeking."""
    plan = fair_plan(known) if known.start.hidden_cards() else rest_of_win(known, _win)
    return plan[0] if plan else None


@lru_cache(maxsize=1024)
def _win(position: Position) -> tuple[Move, ...]:
    return finish(win_to_hint(position)).moves
