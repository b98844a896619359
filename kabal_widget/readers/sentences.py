"""Solutions with a move on each line, in words. A format is a table of its forms."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from kabal_widget.core.cards import Card, find_card
from kabal_widget.core.errors import refusal
from kabal_widget.core.moves import COLUMNS, DRAW, STOCK, move_of
from kabal_widget.core.position import Position
from kabal_widget.core.relative_moves import GAP
from kabal_widget.readers.formats import (
    Dialect,
    Entry,
    Meanings,
    Moves,
    Solution,
    misfit,
    named,
    not_a_move,
)
from kabal_widget.readers.limits import BOARD_WIDTH, check_length
from kabal_widget.readers.lines import Lines, TextLine, is_remark, words
from kabal_widget.readers.notations import exactly, may_be_moves, unnumbered, without_last
from kabal_widget.readers.pile_moves import PileMove, after_draws
from kabal_widget.readers.typed_board import heading_of

#: Also takes a mistyped card, so that its line is refused and not passed over.
_CARD = r"(?:club|diamond|heart|spade)\w\w?|(?![0-9]+\b)\S{2,3}"
_SLOTS = {
    **{name: f"(?P<{name}>{_CARD})" for name in ("card", "onto")},
    **{name: f"(?P<{name}>[0-9]{{1,3}})" for name in ("source", "column", "count", "draws")},
}
_COUNT = re.compile(r"\s*[0-9]+")


@dataclass(frozen=True)
class Sentences:
    name: str
    game: str
    #: Each pattern, with the place that its card goes to, unless `{onto}` or `{column}` tells.
    #: A draw has the stock.
    forms: Mapping[str, str | None]
    #: For a refusal.
    examples: str
    card: Callable[[str], Card | None] = find_card
    first_column: int = 1
    #: The lines to pass over between the moves.
    furniture: str = "$^"

    @cached_property
    def _patterns(self) -> dict[re.Pattern[str], str | None]:
        return {re.compile(form.format(**_SLOTS), re.I): to for form, to in self.forms.items()}

    def _parts(self, line: TextLine) -> tuple[dict[str, str], str | None] | None:
        text = " ".join(words(unnumbered(line.text[:BOARD_WIDTH]))).removesuffix(".")
        found = ((pattern.fullmatch(text), to) for pattern, to in self._patterns.items())
        return next(((parts.groupdict(), to) for parts, to in found if parts), None)

    def _is_furniture(self, line: TextLine) -> bool:
        return not line.text or bool(re.match(self.furniture, " ".join(line.text.split()), re.I))

    def begins(self, line: TextLine) -> bool:
        """Whether the line is a move in this format, and in no list of plain moves."""
        return (
            bool(self._meanings(line)) and not self._is_furniture(line) and not may_be_moves(line)
        )

    def resembles(self, line: TextLine) -> bool:
        """Whether the line is a move, or may be a mistyped one: words around a card or two."""
        entries = list(words(unnumbered(line.text[:BOARD_WIDTH]).strip(": ")))
        cards = sum(bool(self.card(word.strip("<>-."))) for word in entries)
        is_mistyped = 0 < cards < min(4, len(entries)) and not heading_of(line.text)
        return is_mistyped or bool(self._parts(line))

    def first_line(self, lines: Lines, sure: int) -> int:
        """Where the moves begin, of which line `sure` is one. Their count may stand above."""
        first = sure
        for index in reversed(range(sure)):
            if _COUNT.fullmatch(lines[index].text):
                return index
            if self.resembles(lines[index]):
                first = index
            elif lines[index].text:
                break
        return first

    def read(self, lines: Lines) -> Solution:
        own = [line for line in lines if not self._is_furniture(line)]
        own = without_last(own, lambda line: is_remark(line) and not self.resembles(line))
        own = own[1:] if _COUNT.fullmatch(own[0].text) else own
        check_length(len(own))
        steps = []
        for line in own:
            if (meanings := self._meanings(line)) is None:
                raise not_a_move(line, line.text.strip(), self.name, self.examples)
            steps.append(Entry(line.text.strip(), line.number, meanings))
        return Solution([Dialect(named(self.name), self.game, steps)])

    def _meanings(self, line: TextLine) -> Meanings | None:
        parts, to = self._parts(line) or ({}, None)
        to = to or self.card(parts.get("onto", "")) or self._column(parts.get("column"))
        card, source = self.card(parts.get("card", "")), self._column(parts.get("source"))
        if to == STOCK:
            return partial(exactly, [DRAW])
        if to and source:
            return PileMove(source, to, int(parts["count"]))
        if to and card:
            return partial(after_draws, int(parts.get("draws") or 0), partial(one_card, card, to))
        return None

    def _column(self, number: str | None) -> str | None:
        index = int(number or -1) - self.first_column
        return COLUMNS[index] if 0 <= index < len(COLUMNS) else None


def one_card(card: Card, to: str, position: Position) -> list[Moves]:
    """Where a format moves only single cards, a covered one may not take its run along."""
    _, (_, *covering) = position.lift(card)
    if covering:
        raise refusal("covered", card=card, cover=covering[-1])
    return [[move_of(card, leftmost_gap(position) if to == GAP else to)]]


def leftmost_gap(position: Position) -> str:
    if () not in position.columns:
        raise misfit("no_gap")
    return COLUMNS[position.columns.index(())]
