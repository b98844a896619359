"""All that a decision may depend on, as a value."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.klondike.fair.network import read_weights
from kabal_widget.games.klondike.search.family import head
from kabal_widget.games.klondike.search.state import LAYOUT, Record, State, encode
from kabal_widget.solver.jit import Array

_CARDS = 1 << np.arange(52, dtype=np.int64)


@dataclass(frozen=True)
class Situation:
    state: State
    _layout: bytes
    weights: Array = field(compare=False)

    @classmethod
    def of(cls, position: RulesPosition) -> Self:
        state, layout = encode(position)
        whole = cls(state, layout.tobytes(), read_weights(position.turn, position.redeal))
        return whole.at(head(state))

    def at(self, state: State) -> Self:
        """A later state, with a layout that tells of nothing but its bases and its deck."""
        layout = self.layout()
        layout["beneath"] = 0
        layout["buried"] *= _CARDS & state.bases != 0
        layout["bottoms"] &= state.bases
        layout["earlier"] &= (_CARDS & state.deck != 0) * np.int64(state.deck)
        return type(self)(state, layout.tobytes(), self.weights)

    def layout(self) -> Record:
        """A copy of its own for the caller."""
        return np.frombuffer(bytearray(self._layout), LAYOUT)[0]
