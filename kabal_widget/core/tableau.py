"""Rules that several games share: columns built down in alternating colours, suits built up."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeVar

from kabal_widget.core.cards import (
    CHILDREN,
    COLOUR,
    DECK,
    RANK,
    RANKS,
    SUIT,
    SUITS,
    Card,
    Cards,
    card_of,
    other_colour,
    run_length,
)
from kabal_widget.core.errors import IllegalMove, refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import COLUMNS, FOUNDATION, Move, MoveLike, as_move, move_of
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Lifted, Position

_INDEX = {place: index for index, place in enumerate(COLUMNS)}
_Item = TypeVar("_Item")


@dataclass(frozen=True, repr=False)
class Tableau(Position):
    """Runs move as one, and only a king fills a gap, unless a game says otherwise.

    A game with more piles extends `lift`, `_movable`, `_checked_place`, `_taken` and `_put`.
    """

    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    foundations: tuple[int, ...]

    cards_go_up: ClassVar[bool] = True

    @property
    def deck(self) -> Cards:
        """The game's cards, from the aces up."""
        return DECK

    @staticmethod
    def _grip(face_up: Cards) -> int:
        """How many cards at the top of a column can be picked up together."""
        return run_length(face_up)

    def _fills_gap(self, cards: Cards) -> bool:
        return RANK[cards[0]] == len(RANKS)

    @property
    def _spare_place(self) -> str | None:
        """A place that takes any one card from a column."""
        return None

    @property
    def is_won(self) -> bool:
        return sum(self.foundations) == len(self.deck)

    @property
    def key(self) -> Hashable:
        return tuple(sorted(zip(self.columns, self.face_down, strict=True))), self.foundations

    def takers(self, card: Card) -> Cards:
        return tuple(parent for parent in self.deck if card in CHILDREN[parent])

    # The foundations.

    def fits_foundation(self, card: Card) -> bool:
        return self.foundations[SUIT[card]] == RANK[card] - 1

    def cards_to_send_up(self) -> Iterator[Card]:
        return filter(self.fits_foundation, (column[-1] for column in self.columns if column))

    def is_safe_to_send_up(self, card: Card) -> bool:
        """Both of the cards that could be built on it are up."""
        clubs, diamonds, hearts, spades = self.foundations
        others = min(clubs, spades) if COLOUR[card] == "red" else min(diamonds, hearts)
        return RANK[card] <= others + 1

    # The legal moves.

    def legal_moves(self, *, single: bool = False) -> list[Move]:
        wanted: dict[Card, list[str]] = {}
        for place, column in zip(COLUMNS, self.columns, strict=False):
            for child in CHILDREN[column[-1]] if column else ():
                wanted.setdefault(child, []).append(place)
        gap = COLUMNS[self.columns.index(())] if () in self.columns else None
        spare, going_up, moves = self._spare_place, _next_up(self.foundations), []
        movable = self._movable()
        if single and self.run_limit():  # only a run that has a limit stands for several moves
            movable = [each for each in movable if len(each[1]) == 1]
        for source, cards in movable:
            card = cards[0]
            if card in going_up and len(cards) == 1:
                moves.append(move_of(card, FOUNDATION))
            if card in wanted:
                moves += [move_of(card, place) for place in wanted[card] if place != source]
            if spare and source in _INDEX and len(cards) == 1:
                moves.append(move_of(card, spare))
            if gap and self._fills_gap(cards) and cards not in self.columns:
                moves.append(move_of(card, gap))
        return moves

    def _movable(self) -> list[Lifted]:
        """Everything that may move, whether or not it has anywhere to go."""
        limit, movable = self.run_limit() or len(DECK), list[Lifted]()
        for place, column, hidden in zip(COLUMNS, self.columns, self.face_down, strict=False):
            movable += _tails(place, column[hidden:][-limit:], self._grip)
        return movable

    # One move, or its refusal.

    def lift(self, card: Card) -> Lifted:
        for index, column in enumerate(self.columns):
            if card in column and (depth := column.index(card)) >= self.face_down[index]:
                cards = column[depth:]
                if len(cards) > 1 and (grip := self._grip(cards)) < len(cards):
                    raise refusal("not_a_run", card=card, cover=cards[-grip])
                return COLUMNS[index], cards
        height = self.foundations[SUIT[card]]
        if RANK[card] > height:
            raise refusal("not_in_sight", card=card)
        if not self.cards_come_down:
            raise refusal("stays_up", card=card)
        if RANK[card] < height:
            raise refusal("under_foundation", card=card, cover=card_of(height, SUIT[card]))
        return FOUNDATION, (card,)

    def _lifted(self, card: Card, source: str | None) -> Lifted:
        lifted = self.lift(card)
        if source and source != lifted[0]:
            pile = Phrase(f"{self.game}.column", number=_INDEX[source] + 1)
            raise refusal("not_there", card=card, pile=pile)
        return lifted

    def resolve(self, move: MoveLike) -> Move:
        move = as_move(move)
        if move.card is None or move.to is None:
            return super().resolve(move)
        return move_of(
            move.card, self._checked_place(*self._lifted(move.card, move.source), move.to)
        )

    def _after(self, move: Move) -> Self:
        if move.card is None or move.to is None:
            raise refusal("no_stock")
        source, cards = self._lifted(move.card, move.source)
        to = self._checked_place(source, cards, move.to)
        fields = self._taken(source, cards)
        return self._with(**fields | self._put(cards, to, fields))

    def _checked_place(self, source: str, cards: Cards, to: str) -> str:
        if to in RANK:
            return self._checked_place(source, cards, self._place_of_top_card(to))
        if to == source:
            raise refusal("already_there", card=cards[0])
        if to == FOUNDATION:
            self._check_foundation(cards)
        elif to in _INDEX:
            self._check_column(cards, _INDEX[to])
        else:
            raise refusal("no_cells")
        return to

    def _place_of_top_card(self, card: Card) -> str:
        for pile in self.piles():
            if card in pile.face_up and pile.kind in ("column", "cell"):
                if card != pile.cards[-1]:
                    raise refusal("covered", card=card, cover=pile.cards[-1])
                return pile.id
        if RANK[card] == self.foundations[SUIT[card]]:
            return FOUNDATION
        raise refusal("not_a_place", card=card)

    def _check_foundation(self, cards: Cards) -> None:
        card = cards[0]
        if len(cards) > 1:
            raise refusal("one_at_a_time", card=card, cover=cards[-1])
        if not self.fits_foundation(card):
            height = self.foundations[SUIT[card]]
            code = "foundation_order" if height else "foundation_ace"
            raise refusal(code, card=card, needed=card_of(height + 1, SUIT[card]))

    def _check_column(self, cards: Cards, index: int) -> None:
        if index >= len(self.columns):
            raise refusal("no_such_column", count=len(self.columns))
        card, column = cards[0], self.columns[index]
        if not column and not self._fills_gap(cards[:1]):
            raise refusal("kings_only", card=card)
        if column and card not in CHILDREN[column[-1]]:
            if RANK[card] == RANK[self.deck[-1]]:
                raise IllegalMove(Phrase(f"{self.game}.king_needs_room", card=card))
            wanted = {"colour": other_colour(card), "rank": RANKS[RANK[card]]}
            raise refusal("needs_parent", card=card, top=column[-1], **wanted)

    def _taken(self, source: str, cards: Cards) -> dict[str, Any]:
        """The fields that change when the cards leave their place."""
        if source == FOUNDATION:
            return {"foundations": with_item(self.foundations, SUIT[cards[0]], RANK[cards[0]] - 1)}
        index = _INDEX[source]
        rest = self.columns[index][: -len(cards)]
        fields: dict[str, Any] = {"columns": with_item(self.columns, index, rest)}
        if rest and self.face_down[index] == len(rest):
            fields["face_down"] = with_item(self.face_down, index, len(rest) - 1)
        return fields

    def _put(self, cards: Cards, to: str, taken: dict[str, Any]) -> dict[str, Any]:
        """The fields that change when they are then put down."""
        if to == FOUNDATION:
            return {"foundations": with_item(self.foundations, SUIT[cards[0]], RANK[cards[0]])}
        columns, index = taken.get("columns", self.columns), _INDEX[to]
        return {"columns": with_item(columns, index, columns[index] + cards)}

    def rules_for(self, move: Move) -> list[Phrase]:
        card, (moved, source, target, *_) = move.card, self.effect(move)
        if target.kind == "foundation":
            key = "explanation.next_up" if target.cards else "explanation.ace"
            return [Phrase(key, card=card, top=target.cards and target.cards[-1])]
        rules = [Phrase(f"{self.game}.gap_takes")]
        if target.cards:
            rules = [Phrase("explanation.builds", card=card, top=target.cards[-1])]
        if len(moved) > 1:
            limit = self.run_limit(to_empty_column=not target.cards)
            rules.append(Phrase(f"{self.game}.moves_as_one", count=len(moved), limit=limit))
        if source and source.kind == "foundation":
            rules.append(Phrase("explanation.comes_down"))
        return rules

    # The table.

    def pile_for(self, move: Move) -> str:
        is_up = move.card and move.to == FOUNDATION
        return FOUNDATION + str(move.card)[1] if is_up else super().pile_for(move)

    def _column_piles(self, y: float = 1, left: float = 0, room: int = 0) -> list[Pile]:
        return [
            column_pile(self.game, x, left + x, y, column, self.face_down[x], room)
            for x, column in enumerate(self.columns)
        ]

    def _foundation_piles(self) -> tuple[Pile, ...]:
        """Above the last four columns, or further right if the cells need the room."""
        first = max(len(self.cells), len(self.columns) - len(SUITS))
        return foundation_piles(self.foundations, first)


def with_item(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


# A move leaves most columns as they were, so what follows from one is worth keeping.


@lru_cache(maxsize=2**12)
def _tails(place: str, face_up: Cards, grip: Callable[[Cards], int]) -> tuple[Lifted, ...]:
    return tuple((place, face_up[-size:]) for size in range(grip(face_up), 0, -1))


@lru_cache(maxsize=2**12, typed=True)
def column_pile(
    game: str, index: int, x: float, y: float, cards: Cards, hidden: int, room: int
) -> Pile:
    name = Phrase(f"{game}.column", number=index + 1)
    return Pile(COLUMNS[index], "column", name, x, y, cards, hidden, room=room)


@lru_cache(maxsize=2**12)
def _next_up(foundations: tuple[int, ...]) -> frozenset[Card]:
    return frozenset(card for card in DECK if foundations[SUIT[card]] == RANK[card] - 1)


@lru_cache(maxsize=2**12)
def foundation_piles(heights: tuple[int, ...], x: int, *, down: bool = False) -> tuple[Pile, ...]:
    """In a row from `x`, or one below the other."""
    piles = []
    for suit, height in enumerate(heights):
        name, cards = Phrase("piles.foundation", suit=SUITS[suit]), DECK[suit : 4 * height : 4]
        place = (x, suit) if down else (x + suit, 0)
        piles.append(Pile(FOUNDATION + SUITS[suit], "foundation", name, *place, cards))
    return tuple(piles)
