"""Turns the kernels' choices into the engine's moves: puts back the draws and the shifts."""

from collections.abc import Iterator, Sequence

import numpy as np

from kabal_widget.core.cards import CHILDREN, RANK, Card
from kabal_widget.core.moves import COLUMNS, DRAW, FOUNDATION, Move, move_of
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.search.family import FAMILY, gather
from kabal_widget.games.klondike.search.masks import CARDS, numbers_in
from kabal_widget.games.klondike.search.state import (
    BACKWARDS,
    CARD,
    PLACE,
    STEP,
    Record,
    State,
    after,
    chosen,
    encode,
    fitting,
    rising,
    runs_backwards,
    with_up,
)
from kabal_widget.solver.bits import lowest
from kabal_widget.solver.jit import Array, inner, kernel

_MOST_STEPS = 1 << 16
_MOST_DRAWS = 3 * 52  # the rest of this pass, and one each way


def steps_of(state: State, layout: Record, choices: Sequence[int]) -> list[int]:
    """The steps that make these choices, with no card moved before it has to be."""
    families, steps = np.zeros(2, FAMILY), np.empty(_MOST_STEPS, np.int64)
    size = _spell_out(families, state, layout, np.array(choices, np.int64), steps)
    return list(steps[:size].tolist())


@inner
def _leads_to(family: Record, state: State, up: int) -> bool:
    index = gather(family, state) - 1
    while index and family.members[index] != up:
        index -= 1
    return bool(family.members[index] == up)


@kernel
def _spell_out(families: Array, state: State, layout: Record, choices: Array, steps: Array) -> int:
    family, size = families[0], 0
    for choice in choices:
        step, wanted = choice & STEP, chosen(state, layout, choice).up
        nearest, reached = 0, state
        for nearest in range(gather(family, state)):
            member = with_up(state, family.members[nearest])
            reached = after(member, layout, step)
            offered = fitting(member) if step & PLACE else rising(member)
            if offered >> (step & CARD) & 1 and _leads_to(families[1], reached, wanted):
                break
        size = _write_route(family, nearest, steps, size)
        steps[size], state = step, reached
        size += 1
    return size


@inner
def _write_route(family: Record, member: int, steps: Array, size: int) -> int:
    """Add the steps to a gathered member to so many steps, and count them all."""
    index = member
    while index:
        index = family.came_from[index]
        size += 1
    at = size
    while member:
        later, member = family.members[member], family.came_from[member]
        moved = later ^ family.members[member]
        at -= 1
        steps[at] = lowest(moved) | (0 if moved & later else PLACE)
    return size


def winning_moves(position: RulesPosition, choices: Sequence[int]) -> tuple[Move, ...]:
    """The moves of a win's choices, and then the built cards going up, lowest first."""
    state, layout = encode(position)
    steps, down = steps_of(state, layout, choices), set(numbers_in(~state.up))
    for step in steps:
        (down.add if step & PLACE else down.discard)(step & CARD)
    line = Line(position)
    line.extend([*steps, *sorted(down)])
    return tuple(line.moves)


class Line:
    """Moves from a position, which grow a step at a time."""

    def __init__(self, start: RulesPosition) -> None:
        self.steps: list[int] = []
        self.moves: list[Move] = []
        self.positions = [start]
        self._backwards = bool(runs_backwards(start))
        self._before_step: list[tuple[int, bool]] = []

    @property
    def position(self) -> RulesPosition:
        return self.positions[-1]

    def back_to(self, steps: int) -> None:
        if steps < len(self.steps):
            while steps and self.steps[steps - 1] & CARD == self.steps[steps] & CARD:
                steps -= 1  # the two may have been one move
            moves, self._backwards = self._before_step[steps]
            del self.steps[steps:], self._before_step[steps:]
            del self.moves[moves:], self.positions[moves + 1 :]

    def extend(self, steps: Sequence[int]) -> None:
        for index, step in enumerate(steps):
            self._take(step, steps[index + 1 :])

    def _take(self, step: int, later: Sequence[int]) -> None:
        self.steps.append(step)
        self._before_step.append((len(self.moves), self._backwards))
        card = CARDS[step & CARD]
        if not (len(self.steps) > 1 and self.steps[-2] & CARD == step & CARD):
            self.draw_for(step)
        if later and later[0] & CARD == step & CARD and self._can_go(card, later[0] & PLACE):
            return  # straight to where the next step takes it
        if step & PLACE:
            self._play(move_of(card, self._best_place(card, later)))
            return
        for column in self.position.columns:
            if card in column[:-1]:
                cover = column[column.index(card) + 1]
                self._play(move_of(cover, self._best_place(cover, ())))
        self._play(move_of(card, FOUNDATION))

    def draw_for(self, step: int) -> None:
        """Bring the step's card to the top of the waste, if it is in the waste or the stock."""
        card = CARDS[step & CARD]
        if card in self.position.stock or card in self.position.waste:
            # Should the card never show, the engine refuses the step.
            for _ in range(_MOST_DRAWS):
                if self._shows(card, backwards=bool(step & BACKWARDS)):
                    return
                self._backwards ^= self.position.redeal == "reversed" and not self.position.stock
                self._play(DRAW)

    def _shows(self, card: Card, *, backwards: bool) -> bool:
        position = self.position
        any_pass = position.turn == 1 or len(position.stock + position.waste) == 1
        is_right_pass = any_pass or self._backwards == backwards
        return is_right_pass and self.position.waste[-1:] == (card,)

    def _can_go(self, card: Card, to_column: int) -> bool:
        moves = [move for move in self.position.legal_moves() if move.card == card]
        return any((move.to != FOUNDATION) == bool(to_column) for move in moves)

    def _best_place(self, card: Card, later: Sequence[int]) -> str:
        """Of two parents the one that stays down longer, which saves shifting the card."""
        places = dict(self._places(card))
        if len(places) > 1:
            for step in later:
                if not step & PLACE and CARDS[step & CARD] in places:
                    del places[CARDS[step & CARD]]
                    break
        return next(iter(places.values()))

    def _places(self, card: Card) -> Iterator[tuple[Card, str]]:
        if RANK[card] == 13:
            yield card, COLUMNS[self.position.columns.index(())]
        for place, column in zip(COLUMNS, self.position.columns, strict=False):
            if column and card in CHILDREN[column[-1]]:
                yield column[-1], place

    def _play(self, move: Move) -> None:
        self.positions.append(self.position.after(move))
        self.moves.append(move)
