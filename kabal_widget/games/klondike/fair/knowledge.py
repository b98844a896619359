"""What the player knows. All else in the fair player starts from here, so it can't peek."""

import random
from dataclasses import dataclass, replace
from typing import Self

from kabal_widget.core.cards import Cards
from kabal_widget.core.history import History
from kabal_widget.games.klondike.rules import KlondikePosition


@dataclass(frozen=True)
class Knowledge:
    #: The position, with the unseen cards dealt to their places in sorted order.
    position: KlondikePosition
    unseen: Cards
    #: A stock has been seen whole or not at all, since only a new pass hides cards again.
    stock_is_unseen: bool

    @classmethod
    def of(cls, history: History) -> Self:
        position = history.position
        assert isinstance(position, KlondikePosition)
        unseen = tuple(sorted(set(position.hidden_cards()) - history.seen_cards()))
        return cls(_dealt(position, unseen), unseen, len(unseen) > sum(position.face_down))

    def sample(self, seed: int) -> KlondikePosition:
        """One of the positions that the player may be in."""
        generator = random.Random(seed)
        return _dealt(self.position, tuple(sorted(self.unseen, key=lambda _: generator.random())))


def _dealt(position: KlondikePosition, unseen: Cards) -> KlondikePosition:
    columns = []
    for column, face_down in zip(position.columns, position.face_down, strict=True):
        columns.append(unseen[:face_down] + column[face_down:])
        unseen = unseen[face_down:]
    return replace(position, columns=tuple(columns), stock=unseen or position.stock)
