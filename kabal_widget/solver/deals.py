"""The games that a survey or an evaluation goes through: numbered deals, or given positions."""

import sys
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, Self

from kabal_widget.core.deals import check_deal
from kabal_widget.core.errors import WordedError
from kabal_widget.core.language import Phrase
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES, game_of, sample_of
from kabal_widget.core.rules.rules import Rules
from kabal_widget.solver import arguments

#: An iterator may have no end.
_MOST_FROM_ITERATOR = 2_000_000


@dataclass(frozen=True)
class Deals:
    #: Any position of the game, under the options that were asked for.
    sample: Position
    numbers: Sequence[int]
    #: Where positions were given, the numbers are their places in the list.
    positions: Mapping[int, Position] = field(default_factory=dict)

    def start(self, number: int) -> Position:
        return self.positions[number] if self.positions else self.sample.dealt(number)

    def only(self, numbers: Sequence[int]) -> Self:
        """As little as another process needs for these."""
        given = {number: self.positions[number] for number in numbers if self.positions}
        return replace(self, numbers=numbers, positions=given)

    @property
    def title(self) -> str:
        starts = self.positions.values() or [self.sample]
        return "; ".join(dict.fromkeys(start.title.say() for start in starts))

    @cached_property
    def heading(self) -> list[str]:
        """The columns that tell a table's games apart."""
        starts = self.positions.values() or [self.sample]
        options = dict.fromkeys(name for start in starts for name in start.options)
        return ["game", *options, "position" if self.positions else "deal"]

    def row(self, number: int) -> list[Any]:
        start = self.positions.get(number, self.sample)
        game, terms = start.game if start.game in GAMES else start.name.say(), start.terms
        return [game, *(terms[name] for name in self.heading[1:-1]), number]


def read_deals(game: object, deals: object, options: Mapping[str, Any]) -> Deals:
    """All is checked before any work is done. A deal counts once, however often it is given."""
    sample = sample_of(game, options)
    last_deal = game_of(sample).last_deal
    if isinstance(deals, range):
        for end in (*deals[:1], *deals[-1:]):
            check_deal(end, last_deal)
        if deals[sys.maxsize :]:  # which `len` refuses
            raise WordedError(Phrase("solver.errors.too_many", most=sys.maxsize))
        return Deals(sample, deals)
    listed = _listed(deals)
    if not any(isinstance(getattr(each, "position", each), Position) for each in listed):
        return Deals(sample, list(dict.fromkeys(check_deal(n, last_deal) for n in listed)))
    for number, position in enumerate(listed):
        _check_position(
            number, position, sample, sample.terms if isinstance(game, Rules) else options
        )
    return Deals(sample, range(len(listed)), dict(enumerate(listed)))


def _listed(deals: object) -> list[Any]:
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise arguments.wrong_type("deals", deals)
    if isinstance(deals, Sized):
        return list(deals)
    listed = list(islice(deals, _MOST_FROM_ITERATOR + 1))
    if len(listed) > _MOST_FROM_ITERATOR:
        raise WordedError(Phrase("solver.errors.endless", most=_MOST_FROM_ITERATOR))
    return listed


def _check_position(number: int, position: object, sample: Position, asked: Iterable[str]) -> None:
    if not isinstance(position, Position):
        raise arguments.wrong_type("mixed", position, number=number)
    is_same_game = position.game == sample.game
    if not is_same_game or any(position.terms[name] != sample.terms[name] for name in asked):
        titles = {"found": position.title, "wanted": sample.title}
        raise WordedError(Phrase("solver.errors.other_rules", number=number, **titles))
    position.check_cards(partial=False)
