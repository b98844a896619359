"""A move as other programs write it: from one pile to another, with no card named."""

from dataclasses import dataclass
from functools import reduce

from kabal_widget.core.cards import SUITS, Card, Cards, card_of
from kabal_widget.core.errors import IllegalMove, refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import CELLS, COLUMNS, DRAW, FOUNDATION, WASTE, move_of
from kabal_widget.core.position import Position
from kabal_widget.readers.formats import Meanings, Moves, misfit


@dataclass(frozen=True, slots=True)
class PileMove:
    #: A pile's id: `t1`, `c1`, `waste` or `fH`.
    source: str
    #: The same, or `f` for whichever foundation takes the card.
    to: str
    #: None where the notation leaves it out: as many as fit.
    count: int | None = 1
    #: With no count, whether an empty column may get more than one card.
    run_to_gap: bool = False

    def __call__(self, position: Position) -> list[Moves]:
        cards = _face_up(position, self.source)
        if not cards and position.is_won:
            raise refusal("already_won")
        if not cards:
            raise misfit("empty", pile=_name(position, self.source))
        if self.count is not None and not 1 <= self.count <= len(cards):
            pile = _name(position, self.source)
            raise misfit("too_few", pile=pile, count=len(cards), wanted=self.count)
        to = FOUNDATION if self.to[0] == FOUNDATION else self.to
        if to != self.to and self.to[1] != cards[-1][1]:
            raise misfit("other_suit", card=cards[-1], suit=self.to[1])
        return [[move_of(cards[-count], to)] for count in self._counts(position, cards)]

    def _counts(self, position: Position, cards: Cards) -> list[int]:
        if self.count is not None or self.to not in COLUMNS:
            return [self.count or 1]
        sizes = range(len(cards) if self.run_to_gap or _face_up(position, self.to) else 1, 0, -1)
        fitting = [size for size in sizes if _fits(position, cards[-size], self.to)]
        return fitting or [1]  # for the rules to refuse, with their reason


def _fits(position: Position, card: Card, to: str) -> bool:
    """A run that is too long for the room fits a card all the same, and is refused for that."""
    try:
        position.resolve(move_of(card, to))
    except IllegalMove as error:
        return error.code == "refusals.run_too_long" and bool(_face_up(position, to))
    return True


def after_draws(count: int, meanings: Meanings, position: Position) -> list[Moves]:
    draws = [DRAW] * count
    return [[*draws, *moves] for moves in meanings(reduce(Position.after, draws, position))]


def _face_up(position: Position, pile: str) -> Cards:
    if pile in COLUMNS:
        if (index := COLUMNS.index(pile)) >= len(position.columns):
            raise refusal("no_such_column", count=len(position.columns))
        return position.columns[index][position.face_down[index] :]
    if pile in CELLS:
        if (index := CELLS.index(pile)) >= len(position.cells):
            raise refusal(
                "no_such_cell" if position.cells else "no_cells", count=len(position.cells)
            )
        card = position.cells[index]
        return (card,) if card else ()
    if pile == WASTE:
        return position.waste[-1:]
    suit = SUITS.index(pile[1])
    height = position.foundations[suit]
    return (card_of(height, suit),) if height else ()


def _name(position: Position, pile_id: str) -> Phrase:
    return next(pile.name for pile in position.piles() if pile.id == pile_id)
