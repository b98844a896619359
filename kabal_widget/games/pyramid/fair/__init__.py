"""The fair player, who knows only the cards that the game has shown."""

from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import FOUNDATION, Move
from kabal_widget.games.pyramid.fair.sampling import most_promising
from kabal_widget.games.pyramid.rules import PyramidPosition, deal
from kabal_widget.games.pyramid.search import search
from kabal_widget.runtime import finish
from kabal_widget.solver import compiling
from kabal_widget.solver.search import Budget


def prepare() -> None:
    compiling.wait_for("kabal_widget.games.pyramid.search")
    position = deal(1)
    most_promising(position, position.legal_moves(), unseen=1)


def fair_plan(known: Knowledge) -> tuple[Move, ...]:
    """One move while some cards are unseen; after that a shortest win, if there is one."""
    position, unseen = known.stand_in, known.unseen_in_stock
    assert isinstance(position, PyramidPosition)
    if position.is_won or not unseen:
        return finish(search(position, Budget(), "short")).moves
    moves = position.legal_moves()
    kings = [move for move in moves if move.to == FOUNDATION]
    if kings or len(moves) == 1:  # to remove a king never does harm
        return (moves[0],)
    return (most_promising(position, moves, unseen),)
