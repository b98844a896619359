"""What `solve` found."""

import textwrap
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from kabal_widget.core.figures import duration, figure
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.solver.search import Verdict

Limit: TypeAlias = Literal["time_limit", "state_limit", "memory_limit", "stop"]


@dataclass(frozen=True, repr=False)
class Result:
    verdict: Verdict
    #: The moves that win from `start`, every one of them; none unless it is winnable.
    moves: tuple[Move, ...]
    start: Position
    #: How many positions were searched.
    states: int
    seconds: float = field(compare=False)
    #: The argument of `solve` that left the verdict unknown.
    limit: Limit | None = None
    #: The language that it is shown in; None for the default.
    language: str | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        finding = "won" if self.start.is_won else self.limit or self.verdict
        verdict = Phrase(f"solver.result.{finding}", count=len(self.moves))
        effort = Phrase(
            "solver.result.effort",
            count=self.states,
            states=figure(self.states, self.language),
            time=duration(self.seconds, self.language),
        )
        # Lines break between moves, never inside one.
        moves = textwrap.wrap(", ".join(str(move).replace(" ", "_") for move in self.moves), 79)
        heading = f"{verdict.say(self.language)} {effort.say(self.language)}"
        return "\n".join([heading, *(line.replace("_", " ") for line in moves)])
