"""The traits that tell how a board's game stands."""

from collections.abc import Callable
from typing import Any

import traitlets

from kabal_widget.core.history import History
from kabal_widget.solver.solving import history_of


class Derived(traitlets.Any):
    """Worked out only when read or observed, since a long game would pay for it at every move."""

    def __init__(
        self, read: Callable[[History], object], is_proved: Callable[[Any], object] | None = None
    ) -> None:
        """`is_proved` tells that the board knows the value to be True already."""
        super().__init__(read_only=True)
        self.read, self._is_proved = read, is_proved

    def get(self, board: Any, _: object = None) -> Any:
        return True if self._is_proved and self._is_proved(board) else self.read(history_of(board))


#: Typed as anything, so that a trait can be annotated with the type of its value.
derived: Callable[..., Any] = Derived


def option(name: str) -> Any:
    return Derived(lambda history: history.start.terms[name])
