"""What a review finds out after its verdict: why the game was lost, and how good each move was."""

import math
from collections.abc import Callable

from kabal_widget.coach.causes import Cause, explaining
from kabal_widget.coach.chances import Graph
from kabal_widget.coach.judging import Grade, Judgement, grade_of, judging
from kabal_widget.coach.narration import paragraph
from kabal_widget.coach.review import Finding
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.language import Phrase
from kabal_widget.runtime import Work
from kabal_widget.solver.choosing import affordable
from kabal_widget.solver.solving import solving

#: Enough for most short wins. One that takes more is found again without being shortened.
_STATES_FOR_A_WIN = 300_000
#: Of the moves that cost most on the graph, so many are judged.
_MOST_SUSPECTS = 5


class Inquiry:
    """Each piece of work keeps what it has found, so that it can be stopped and taken up again."""

    def __init__(self, finding: Finding, on_news: Callable[[], None]) -> None:
        self._finding, self._on_news = finding, on_news
        self.graph = Graph.begun(finding)
        #: Of the losing move, if there is something true to say.
        self.cause: Cause | None = None
        self._is_explained = False
        #: By the move's number. None where too few samples could be decided.
        self.judgements: dict[int, Judgement | None] = {}
        self.is_whole = False

    @property
    def marked(self) -> dict[int, Judgement]:
        """The losing move, and the others that were worse than they had to be."""
        return {
            number: judgement
            for number, judgement in sorted(self.judgements.items())
            if judgement and (number == self._finding.losing_move or judgement.grade != "bad luck")
        }

    def doing_all(self) -> Work[None]:
        """In the order in which a player wants to know."""
        yield from self.explaining()
        yield from self.grading()
        yield from self.charting()
        for number in self._suspects():
            yield from self._judging(number)
        self.is_whole = True

    def explaining(self) -> Work[Cause | None]:
        history, number = self._finding.history, self._finding.losing_move
        if number and not self._is_explained:
            before, move = history.positions[number - 1], history.line[number - 1]
            states = affordable(before, _STATES_FOR_A_WIN)
            result = yield from solving(before, "short", seconds=math.inf, states=states)
            if win := result.moves or (yield from solving(before)).moves:
                self.cause = yield from explaining(before, move, win)
                self._on_news()
            self._is_explained = True
        return self.cause

    def grading(self) -> Work[Grade | None]:
        number = self._finding.losing_move
        judgement = (yield from self._judging(number)) if number else None
        return judgement.grade if judgement else None

    def charting(self) -> Work[Graph]:
        while not self.graph.is_whole:
            self.graph = yield from self.graph.improving()
            self._on_news()
        return self.graph

    def _judging(self, number: int) -> Work[Judgement | None]:
        if number not in self.judgements:
            history = self._finding.history
            known = Knowledge.of(history.at(number - 1))
            if not known.is_certain:
                stretches = [each for each in self.graph.stretches if each.first < number]
                judgement = yield from judging(stretches, known, history.line[number - 1])
            else:
                judgement = Judgement("mistake", paragraph(Phrase("review.judged.certain")))
            self.judgements = self.judgements | {number: judgement}
            self._on_news()
        return self.judgements[number]

    def _suspects(self) -> list[int]:
        """A move that costs nothing on the graph can't be worse than another."""
        pairs = zip(self.graph.tallies, self.graph.kept[1:], strict=False)
        costs = {
            number: before.won - after.won - after.unknown
            for number, (before, after) in enumerate(pairs, 1)
            if grade_of(after.won + after.unknown, before.won) != "bad luck"
        }
        return sorted(costs, key=lambda number: -costs[number])[:_MOST_SUSPECTS]
