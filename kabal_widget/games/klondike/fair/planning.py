"""The fair player's plan, in the engine's moves.

Following the plans comes to an end: each decision leads by a shortest way to a step that can't be
taken back, or to a new card, and stands until it gets there.
"""

from kabal_widget.core.cards import RANK
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.fair.deciding import (
    choice_before_drawing,
    way_to_next_card,
)
from kabal_widget.games.klondike.fair.endgame import is_endgame, short_win
from kabal_widget.games.klondike.fair.situation import Situation
from kabal_widget.games.klondike.search.lines import Line, steps_of
from kabal_widget.games.klondike.search.state import CARD, encode
from kabal_widget.solver.plans import rest_of_win, until_new_card


def fair_plan(known: Knowledge) -> tuple[Move, ...]:
    """The hint, and the moves that show its purpose; nothing if no move is of any use.

    A plan names only cards that have been seen, and so goes no further than the next new card.
    """
    position, stock_is_unseen = known.stand_in, known.unseen_in_stock > 0
    assert isinstance(position, RulesPosition)
    if _is_as_good_as_won(position):
        return _next_card_up(position, stock_is_unseen)
    if is_endgame(position) and not stock_is_unseen:
        return until_new_card(known, rest_of_win(known, short_win))
    up = position.finishing_move()
    if up and RANK[str(up.card)] <= min(position.foundations) + 2:
        return (up,)  # no later plan can have a reason to take it back
    if stock_is_unseen:
        return _moves(position, choice_before_drawing(known)) or (DRAW,)
    return _moves(position, way_to_next_card(Situation.of(position)))


def _is_as_good_as_won(position: RulesPosition) -> bool:
    """Whether the cards can go up in any order that the foundations allow."""
    return not any(position.face_down) and (position.turn == 1 or not position.can_draw)


def _next_card_up(position: RulesPosition, stock_is_unseen: bool) -> tuple[Move, ...]:
    if position.is_won:
        return ()
    draws: tuple[Move, ...] = ()
    while not (move := position.finishing_move()):
        if stock_is_unseen:
            return (DRAW,)
        position, draws = position.after(DRAW), (*draws, DRAW)
    return (*draws, move)


def _moves(position: RulesPosition, choices: tuple[int, ...]) -> tuple[Move, ...]:
    if not choices:
        return ()
    line, steps = Line(position), steps_of(*encode(position), choices)
    # Draws come first: they may change the decision, which would waste the other moves.
    line.draw_for(next(step for step in steps if step & CARD == choices[0] & CARD))
    line.extend(steps)
    return tuple(line.moves)
