"""What each format's reader finds in a text: a board, a solution, or both."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from kabal_widget.engine.errors import IllegalMove
from kabal_widget.engine.moves import Move
from kabal_widget.engine.position import Position
from kabal_widget.formats.lines import TextLine
from kabal_widget.language import Phrase

Moves: TypeAlias = Sequence[Move]
#: What a step may mean in a position, the likeliest first. Raises IllegalMove if nothing fits.
Meanings: TypeAlias = Callable[[Position], Sequence[Moves]]


class Rule(NamedTuple):
    """A choice of rule that a text names, such as the turn."""

    name: str
    #: None if the line may name the rule, but it is unclear how.
    value: object
    line: TextLine


@dataclass(frozen=True, slots=True)
class Board:
    position: Position
    #: The format's name: "a PySolFC deal".
    name: Phrase
    #: The options of the game that the text gives. The position has defaults for the others.
    stated: frozenset[str] = frozenset()
    deal: int | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """One entry of a solution, which gets its meaning from the position before it."""

    text: str
    line: int | None
    meanings: Meanings


@dataclass(frozen=True, slots=True)
class Dialect:
    """One way to understand a solution."""

    name: Phrase | None
    #: None if it suits any game.
    game: str | None
    steps: Sequence[Step]


@dataclass(frozen=True, slots=True)
class Solution:
    #: The likeliest first.
    dialects: Sequence[Dialect]
    #: The first position, where the solution itself shows it.
    start: Position | None = None
    deal: int | None = None
    #: The order in which to try Klondike's turns, where nothing says which is meant.
    turns: Sequence[int] = (1, 3, 2)


def named(code: str, **arguments: object) -> Phrase:
    return Phrase(f"formats.name.{code}", **arguments)


def misfit(code: str, **arguments: object) -> IllegalMove:
    """A step that the rules never get to judge: it names no move in this position."""
    return IllegalMove(Phrase(f"formats.step.{code}", **arguments))
