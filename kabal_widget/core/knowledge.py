"""What a player has been shown. Fair hints and chances start from this, so they can't peek."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, islice
from typing import Any, Self, TypeVar

from kabal_widget.core.cards import Card, Cards
from kabal_widget.core.history import History
from kabal_widget.core.moves import STOCK, Move
from kabal_widget.core.position import Position

_Item = TypeVar("_Item")


@dataclass(frozen=True, repr=False)
class Knowledge:
    """A value, which holds nothing that tells where an unseen card lies.

    The unseen cards are the lowest ones of their piles: the face-down ones, but in the stock only
    those that no earlier pass has shown.
    """

    #: The position, with the unseen cards dealt to their places in sorted order.
    stand_in: Position
    unseen_in_stock: int
    #: The first position, with those cards in the same places.
    start: Position = field(compare=False)
    #: The moves that have been made.
    moves: tuple[Move, ...] = field(compare=False)

    @classmethod
    def of(cls, history: History) -> Self:
        true = cls(history.position, history.unseen_in_stock, history.start, history.moves)
        stand_in, start = (true._dealt(each, true.unseen) for each in (true.stand_in, true.start))
        return replace(true, stand_in=stand_in, start=start)

    def a_move_on(self, history: History) -> Self:
        """`of` this game after one more move, and quicker where that showed no card."""
        if self.shows_a_card(history.position):
            return self.of(history)
        [move] = history.moves_since(len(self.moves))
        later = replace(self, stand_in=self.stand_in.after(move), moves=(*self.moves, move))
        if "so_far" in vars(self):  # or a player who asks at every move would take quadratic time
            vars(later)["so_far"] = (*self.so_far, later.stand_in)
        return later

    def visible(self) -> dict[str, Any]:
        """The position's `to_dict()`, with None for each card that has never been shown."""
        return self.with_unseen([None] * len(self.unseen)).to_dict()

    def with_unseen(self, cards: Sequence[Any]) -> Position:
        """The position with these cards, or marks, in the places of the unseen ones."""
        return self._dealt(self.stand_in, cards)

    def legal_moves(self, *, single: bool = False) -> list[Move]:
        return self.stand_in.legal_moves(single=single)

    def sample(self, generator: random.Random) -> Position:
        """One of the positions that the player may be in, each as likely as any other."""
        if not hasattr(generator, "random"):
            raise TypeError(f"sample takes a generator such as random.Random(1), not {generator!r}")
        return self.with_unseen(_shuffled(self.unseen, generator))

    def sample_like(self, earlier: Position, generator: random.Random) -> Position:
        """Update an earlier sample to fit the cards seen since, by the fewest swaps."""
        cards = self._in_unseen_places(earlier)
        held, wanted = Counter(cards), Counter(self.unseen)
        surplus, spare = held - wanted, _shuffled((wanted - held).elements(), generator)
        for place in _shuffled((i for i, card in enumerate(cards) if card in surplus), generator):
            if surplus[cards[place]]:
                surplus[cards[place]] -= 1
                cards[place] = spare.pop()
        return self.with_unseen(cards)

    def as_in(self, sample: Position, position: Position) -> Position:
        """A position of this game from before the next new card, with a sample's unseen cards."""
        return self._dealt(position, self._in_unseen_places(sample))

    def shows_a_card(self, later: Position) -> bool:
        """Whether the move that led to a later position is the first to bring a card to light."""
        now = self.stand_in
        is_drawn = self.unseen_in_stock > 0 and len(later.stock) != len(now.stock)
        return is_drawn or later.hidden_counts != now.hidden_counts

    @cached_property
    def unseen(self) -> Cards:
        """Which cards they are follows from those that have been seen."""
        return tuple(sorted(self._in_unseen_places(self.stand_in)))

    @property
    def is_certain(self) -> bool:
        """Whether just one deal fits."""
        return len(set(self.unseen)) <= 1

    @cached_property
    def so_far(self) -> tuple[Position, ...]:
        """The positions from the start to the stand-in."""
        return tuple(accumulate(self.moves, Position.after, initial=self.start))

    @cached_property
    def _unseen_counts(self) -> dict[str, int]:
        """By the pile's id, with the stock last."""
        piles = (pile for pile in self.stand_in.piles() if pile.kind != "stock")
        counts = {pile.id: pile.face_down for pile in piles} | {STOCK: self.unseen_in_stock}
        return {pile: count for pile, count in counts.items() if count}

    def _in_unseen_places(self, position: Position) -> list[Card]:
        piles = {pile.id: pile.cards for pile in position.piles()}
        counts = self._unseen_counts.items()
        return [card for pile, count in counts for card in _as_dealt(pile, piles[pile][:count])]

    def _dealt(self, position: Position, cards: Sequence[Any]) -> Position:
        dealing, counts = iter(cards), self._unseen_counts.items()
        return position.with_lowest_cards(
            {pile: _as_dealt(pile, tuple(islice(dealing, count))) for pile, count in counts}
        )

    def __repr__(self) -> str:
        return f"<Knowledge of {self.stand_in.game}, unseen cards: {len(self.unseen)}>"


def _as_dealt(pile: str, cards: Cards) -> Cards:
    """The stock is counted from its next card, and any other pile from its buried one."""
    return cards[::-1] if pile == STOCK else cards


def _shuffled(items: Iterable[_Item], generator: random.Random) -> list[_Item]:
    """By `random()` alone, which a seed fixes in every version of Python."""
    return sorted(items, key=lambda _: generator.random())
