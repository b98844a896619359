"""The difference between two surveys' win rates, on the deals that both have searched."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from kabal_widget.core.errors import WordedError
from kabal_widget.core.figures import figure, points_text, span_text
from kabal_widget.core.language import Phrase
from kabal_widget.solver.interval import paired_interval
from kabal_widget.solver.search import Verdict


@dataclass(frozen=True, repr=False)
class SurveyDifference:
    """`share` and `interval` are of the deals that both surveys have decided."""

    #: The first survey's win rate less the second's, and its 95% interval.
    share: float
    interval: tuple[float, float]
    #: The deals that can be won in one survey and not in the other.
    only_first: int
    only_second: int
    #: How many deals are compared, and how many are left out since a verdict is unknown.
    decided: int
    unknown: int
    _titles: tuple[str, str]
    #: The interval that holds however the unknown verdicts end.
    _widest: tuple[float, float]

    def _lines(self) -> list[str]:
        words = {
            "first": self._titles[0],
            "second": self._titles[1],
            "points": points_text(self.share),
            "interval": span_text(*map(points_text, self._widest)),
            **{name: figure(getattr(self, name), None) for name in _COUNTS},
        }
        keys = ["lead", "titles", "pairs", *["left_out"] * bool(self.unknown)]
        return [*(_say(f"difference.{key}", **words) for key in keys), _say("all_known")]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        lead, *rest = map(escape, self._lines())
        return f'<div><b style="font-size:1.2em">{lead}</b><br>{"<br>".join(rest)}</div>'


_COUNTS = ("only_first", "only_second", "decided", "unknown")


def compared(
    first: Mapping[int, Verdict], second: Mapping[int, Verdict], titles: tuple[str, str]
) -> SurveyDifference:
    pairs = Counter((first[deal], second[deal]) for deal in first.keys() & second.keys())
    unknown = sum(count for pair, count in pairs.items() if "unknown" in pair)
    if not (decided := pairs.total() - unknown):
        raise WordedError(Phrase("solver.errors.nothing_in_common"))

    def leads(first_is_won: bool | None) -> tuple[int, int]:
        """With each unknown verdict falling the first's way, or the second's, or left out."""
        falls = {} if first_is_won is None else {"unknown": (first_is_won, not first_is_won)}
        wins = {"winnable": (True, True), "unwinnable": (False, False), **falls}
        steps = Counter[int]()
        for (one, other), count in pairs.items():
            if one in wins and other in wins:
                steps[wins[one][0] - wins[other][1]] += count
        return steps[1], steps[-1]

    only_first, only_second = leads(None)
    low, high = (paired_interval(*leads(way), pairs.total())[way] for way in (False, True))
    share = (only_first - only_second) / decided
    interval = paired_interval(only_first, only_second, decided)
    counts = only_first, only_second, decided, unknown
    return SurveyDifference(share, interval, *counts, titles, (low, high))


def _say(key: str, **arguments: object) -> str:
    return Phrase(f"solver.survey.{key}", **arguments).say()
