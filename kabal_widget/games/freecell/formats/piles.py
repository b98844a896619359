"""The position that a FreeCell board's piles make. Their size tells the game's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from kabal_widget.core.cards import DECK, SUITS, Card, Cards
from kabal_widget.core.position import Position
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.games.freecell.rules import USUAL, deal
from kabal_widget.readers import boards
from kabal_widget.readers.lines import Lines

#: With more cards missing or astray than this, a short deck is not what was meant.
_MOST_SLIPS = 3


def position_of(
    columns: Sequence[Cards], cells: Sequence[Card | None], up: tuple[int, ...], lines: Lines = ()
) -> RulesPosition:
    cards = [*chain(*columns), *filter(None, cells), *boards.cards_up(up)]
    deck = deck_for(cards)
    boards.check_deck(cards, lines, deck)
    with boards.blaming(next(iter(lines), None)):
        sample = _sample(len(cells), len(columns), len(deck) // len(SUITS))
    return replace(sample, columns=tuple(columns), cells=tuple(cells), foundations=up)


@cache
def _sample(cells: int, columns: int, ranks: int) -> RulesPosition:
    return deal(1, cells=cells, columns=columns, ranks=ranks)


def deck_for(cards: Iterable[Card]) -> Cards:
    """The deck that these cards are, but for a slip or two."""
    found = set(cards)
    decks = (DECK[:size] for size in range(len(DECK), 0, -len(SUITS)))
    return next((deck for deck in decks if len(found ^ set(deck)) <= _MOST_SLIPS), DECK)


def padded(cells: Sequence[Card | None]) -> list[Card | None]:
    return [*cells, *[None] * (USUAL["cells"] - len(cells))]


def sized_like(position: Position, model: Position) -> Position:
    """fc-solve's positions don't show how many cells are empty."""
    is_alike = position.options == model.options
    return position if is_alike else position.with_options(USUAL | model.options)
