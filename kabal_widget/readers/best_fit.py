"""Follows a solution from its first position, finding the dialect and the rules that it fits."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.language import Phrase
from kabal_widget.core.position import Position
from kabal_widget.core.registry import game_of
from kabal_widget.readers.boards import with_options
from kabal_widget.readers.formats import Solution, formats_of
from kabal_widget.readers.lines import unreadable
from kabal_widget.readers.playing import best, play
from kabal_widget.readers.results import Line


def follow(solution: Solution, start: Position) -> Line:
    """The line under just the rules of `start`. Its `how` is the name of the dialect."""
    line = _in_best_dialect(solution, start)
    if line.fault:
        others = (
            other for other in _under_each_rule(solution, start, frozenset()) if other != start
        )
        for other in others:
            if _in_best_dialect(solution, other).is_won:
                phrase = Phrase(
                    "formats.step.other_rules", reason=line.fault.phrase, title=other.title
                )
                return replace(line, fault=IllegalMove(phrase, line.fault.step))
    return line


def follow_freely(
    solution: Solution, start: Position, stated: frozenset[str], preferred: Mapping[str, object]
) -> Line:
    """The line under the `preferred` options if it fits them, else under those that it does."""
    first = None
    if preferred.keys() & set(game_of(start).keywords):
        start = with_options(start, preferred)
        first = _in_best_dialect(solution, start)
        if first.fault is None:
            return first
    starts = _under_each_rule(solution, start, stated)
    line = best(_in_best_dialect(solution, other) for other in starts)
    return first if first and line.fault else line


def _under_each_rule(
    solution: Solution, start: Position, stated: frozenset[str]
) -> Iterator[Position]:
    likeliest = formats_of(start.game).likeliest or game_of(start).options
    choices = {**likeliest, **solution.likeliest}
    names = [name for name in choices if name not in stated and name in start.changeable_rules]
    for values in product(*(choices[name] for name in names)):
        yield with_options(start, dict(zip(names, values, strict=True)))


def _in_best_dialect(solution: Solution, start: Position) -> Line:
    dialects = [dialect for dialect in solution.dialects if dialect.game in (None, start.game)]
    if not dialects:
        raise unreadable("other_game", name=solution.dialects[0].name, title=start.title)
    return best(replace(play(start, dialect.steps), how=dialect.name) for dialect in dialects)
