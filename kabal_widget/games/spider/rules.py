"""The rules of Spider: two decks, built down in any suit and moved in one."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeAlias

from kabal_widget.core import fields
from kabal_widget.core.cards import RANK, RANKS, Card, Cards
from kabal_widget.core.deals import LAST_PYSOL_DEAL, check_deal, pysol_shuffle
from kabal_widget.core.errors import FormatError, IllegalMove, refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import COLUMNS, DRAW, STOCK, Move, MoveLike, as_move, move_of
from kabal_widget.core.piles import Pile, card_named, places_of
from kabal_widget.core.position import Effect, Lifted, Position
from kabal_widget.core.tableau import column_pile

LAST_DEAL = LAST_PYSOL_DEAL
SUIT_COUNTS = (1, 2, 4)
#: What the eight suits of two decks are played as, in the order C, D, H, S.
SUITS_IN_PLAY = {1: "SSSS", 2: "SHHS", 4: "CDHS"}
_SUITS_TO_FINISH = 8
_FINISHED_SUIT_POINTS = 100
_READABLE_CARDS = 22
#: Columns, each with its top card.
_Tops: TypeAlias = tuple[tuple[str, Card], ...]


def _refused(code: str, **arguments: object) -> IllegalMove:
    return IllegalMove(Phrase(f"spider.{code}", **arguments))


@lru_cache(maxsize=2**14)  # a search meets the same columns again and again
def run_in_suit(cards: Cards) -> int:
    """How many cards at the top of a pile run down in one suit."""
    start = len(cards) - 1
    while start > 0 and continues(cards[start - 1], cards[start]):
        start -= 1
    return len(cards) - max(start, 0)


def continues(under: Card, card: Card) -> bool:
    return under[1] == card[1] and RANK[under] == RANK[card] + 1


@lru_cache(maxsize=2**14)
def _moves_of(source: str, card: Card, parents: _Tops, gaps: tuple[str, ...]) -> tuple[Move, ...]:
    """Onto its own suit, onto another, and into a gap."""
    places = [to for to, _ in sorted(parents, key=lambda top: top[1][1] != card[1])]
    return tuple(move_of(f"{source}:{card}", to) for to in (*places, *gaps))


@dataclass(frozen=True, repr=False)
class SpiderPosition(Position):
    suits: int
    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    stock: Cards
    #: The suits that have left the table, in the order that they did.
    completed: tuple[str, ...] = ()

    game: ClassVar[str] = "spider"
    keeps_score: ClassVar[bool] = True
    first_score: ClassVar[int] = 500
    has_twins: ClassVar[bool] = True

    # Data.

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        fields.check_keys(data, ("game", "suits", "columns", "face_down", "stock", "completed"))
        columns = fields.read_columns(data.get("columns"), len(COLUMNS))
        face_down = fields.read_face_down(data, columns)
        stock = fields.read_cards("stock", data.get("stock", []))
        listed = fields.read_list("completed", data.get("completed", []))
        completed = tuple(fields.read_choice("completed", suit, tuple("CDHS")) for suit in listed)
        present = {card[1] for pile in (*columns, stock) for card in pile}.union(completed)
        fewest = next(count for count in SUIT_COUNTS if present <= set(SUITS_IN_PLAY[count]))
        suits = fields.read_choice("suits", data.get("suits", fewest), SUIT_COUNTS)
        if len(stock) % len(COLUMNS):
            raise FormatError(Phrase("spider.uneven_stock", count=len(stock)))
        for number, (column, hidden) in enumerate(zip(columns, face_down, strict=True), 1):
            ends = range(hidden, len(column) + 1)
            if any(run_in_suit(column[hidden:end]) == len(RANKS) for end in ends):
                raise FormatError(Phrase("spider.suit_left_lying", number=number))
        return cls(suits, columns, face_down, stock, completed)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "suits": self.suits,
            "columns": [list(column) for column in self.columns],
            "face_down": list(self.face_down),
            "stock": list(self.stock),
            "completed": list(self.completed),
        }

    def visible(self) -> dict[str, Any]:
        """By place, since a face-down card may have a twin that is face up."""
        columns = zip(self.columns, self.face_down, strict=True)
        return self.to_dict() | {
            "columns": [[None] * hidden + list(column[hidden:]) for column, hidden in columns],
            "stock": [None] * len(self.stock),
        }

    def check_cards(self, *, partial: bool) -> None:
        wanted = Counter(rank + suit for rank in RANKS for suit in 2 * SUITS_IN_PLAY[self.suits])
        found = Counter(self.cards())
        for code, cards in (("extra", found - wanted), ("missing", wanted - found)):
            if cards and not (partial and code == "missing"):
                copies = _SUITS_TO_FINISH // self.suits
                named = {"cards": " ".join(cards.elements()), "suits": self.suits}
                raise FormatError(Phrase(f"spider.{code}", copies=copies, **named))

    @property
    def options(self) -> dict[str, Any]:
        return {"suits": self.suits}

    @property
    def key(self) -> Hashable:
        """While rows are still to be dealt, the order of the columns matters."""
        columns = zip(self.columns, self.face_down, strict=True)
        return tuple(columns if self.stock else sorted(columns)), self.stock

    @property
    def is_won(self) -> bool:
        return not (self.stock or any(self.columns))

    # The legal moves.

    def grip(self, index: int) -> int:
        """How many cards at the top of a column can move as one."""
        return run_in_suit(self.columns[index][self.face_down[index] :])

    @property
    def can_draw(self) -> bool:
        return bool(self.stock) and all(self.columns)

    def legal_moves(self, *, single: bool = False) -> list[Move]:
        tops: list[_Tops] = [()] * (len(RANKS) + 2)  # by rank, with an empty one above the king
        gaps: tuple[str, ...] = ()
        for place, column in zip(COLUMNS, self.columns, strict=True):
            if column:
                tops[RANK[column[-1]]] += ((place, column[-1]),)
            else:
                gaps += (place,)
        moves: list[Move] = []
        for index, column in enumerate(self.columns):
            for card in column[len(column) - self.grip(index) :]:
                if (parents := tops[RANK[card] + 1]) or gaps:
                    moves += _moves_of(COLUMNS[index], card, parents, gaps)
        # With no more rows to deal all gaps are alike, and a whole column gains nothing by one.
        if gaps and not self.stock:
            moves = [move for move in moves if move.to not in gaps or self._uses_gap(move, gaps[0])]
        return moves + [DRAW] * self.can_draw

    def _uses_gap(self, move: Move, first_gap: str) -> bool:
        return move.to == first_gap and len(self._moved(move)) < len(self._column(move.source))

    def tap(self, card: str) -> Move:
        """Of equal cards, the only one that can move is meant."""
        sources = list(dict.fromkeys(m.origin for m in self.legal_moves() if m.card == card))
        if sources[1:]:
            raise refusal("which", card=card, choices=", ".join(map(str, sources)))
        return super().tap(str(sources[0]) if sources else card)

    def finishing_move(self) -> Move | None:
        """A whole run onto its own suit."""
        for move in () if self.stock else self.legal_moves():
            moved, target = self._moved(move), self._column(move.to)
            is_whole = len(moved) == self.grip(COLUMNS.index(str(move.source)))
            if is_whole and target and continues(target[-1], moved[0]):
                return move
        return None

    # One move, or its refusal.

    def _column(self, place: str | None) -> Cards:
        return self.columns[COLUMNS.index(str(place))]

    def _moved(self, move: Move) -> Cards:
        """The cards of a resolved move."""
        column = self._column(move.source)
        return column[RANK[column[-1]] - RANK[str(move.card)] - 1 :]

    def lift(self, card: str) -> Lifted:
        return self._lifts(card)[0]

    def _lifts(self, name: str) -> list[Lifted]:
        """Each run that the name may mean. Raises IllegalMove if none is free."""
        card, source = card_named(name), name.rpartition(":")[0]
        found = [
            (place, run[run.index(card) :])
            for index, place in enumerate(COLUMNS)
            if source in ("", place) and not name.endswith("'")
            if card in (run := self.columns[index][len(self.columns[index]) - self.grip(index) :])
        ]
        if found:
            return found
        for pile, _ in places_of(self.piles(), name):
            if pile.kind == "foundation":
                raise _refused("has_left", card=card)
            raise _refused("not_a_run", card=card, cover=pile.cards[-run_in_suit(pile.face_up)])
        if source in COLUMNS:
            column = Phrase("spider.column", number=COLUMNS.index(source) + 1)
            raise refusal("not_there", card=card, pile=column)
        raise refusal("not_in_sight", card=card)

    def resolve(self, move: MoveLike) -> Move:
        move = as_move(move)
        if move.origin is None or move.to is None:
            return self._checked_draw()
        lifts, places = self._lifts(move.origin), self._places(move.to)
        tried = [(source, cards[0], to) for source, cards in lifts for to in places]
        faults = [self._fault(*each) for each in tried]
        allowed = [
            move_of(f"{source}:{card}", to)
            for (source, card, to), fault in zip(tried, faults, strict=True)
            if fault is None
        ]
        if allowed[1:]:
            unclear = move.card if len({each.source for each in allowed}) > 1 else move.to
            raise refusal("which", card=unclear, choices=", ".join(map(str, allowed)))
        if not allowed:
            raise next(filter(None, faults))
        return allowed[0]

    def _checked_draw(self) -> Move:
        if not self.stock:
            raise _refused("stock_is_empty")
        if () in self.columns:
            raise _refused("gap_before_deal", number=self.columns.index(()) + 1)
        return DRAW

    def _places(self, to: str) -> list[str]:
        if to in COLUMNS:
            return [to]
        if to not in RANK:
            raise _refused("only_columns")
        tops = zip(COLUMNS, self.columns, strict=True)
        if places := [place for place, column in tops if column[-1:] == (to,)]:
            return places
        raise _refused("not_a_place", card=to)

    def _fault(self, source: str, card: Card, to: str) -> IllegalMove | None:
        target = self._column(to)
        if to == source:
            return refusal("already_there", card=card)
        if not target or RANK[target[-1]] == RANK[card] + 1:
            return None
        if RANK[card] == len(RANKS):
            return _refused("king_needs_room", card=card)
        return _refused("needs_higher", card=card, top=target[-1], rank=RANKS[RANK[card]])

    def _after(self, move: Move) -> Self:
        return self._settled(self._laid(self.resolve(move)), draws=move.card is None)

    def _laid(self, move: Move) -> list[Cards]:
        """The columns after a resolved move, before a suit leaves."""
        if move.card is None:
            return [(*column, card) for column, card in zip(self.columns, self.stock, strict=False)]
        columns, moved = list(self.columns), self._moved(move)
        columns[COLUMNS.index(str(move.source))] = self._column(move.source)[: -len(moved)]
        columns[COLUMNS.index(str(move.to))] += moved
        return columns

    def _settled(self, columns: list[Cards], *, draws: bool) -> Self:
        """Finished suits leave, and face-down cards on top are turned."""
        completed, face_down = self.completed, list(self.face_down)
        for index, column in enumerate(columns):
            if column is not self.columns[index]:
                if run_in_suit(column[face_down[index] :]) == len(RANKS):
                    completed, column = (*completed, column[-1][1]), column[: -len(RANKS)]
                columns[index] = column
                face_down[index] = min(face_down[index], max(0, len(column) - 1))
        stock = self.stock[len(COLUMNS) :] if draws else self.stock
        return self._with(
            columns=tuple(columns), face_down=tuple(face_down), stock=stock, completed=completed
        )

    # What a move does.

    def effect(self, move: Move) -> Effect:
        piles, after = {pile.id: pile for pile in self.piles()}, self.after(move)
        depths = zip(self.columns, self.face_down, after.face_down, strict=True)
        turned = tuple(column[new] for column, old, new in depths if new < old)
        completed = tuple(RANKS[-1] + suit for suit in after.completed[len(self.completed) :])
        if move.card is None:
            dealt = self.stock[: len(COLUMNS)]
            return Effect((), None, piles[STOCK], turned, dealt, completed=completed)
        source, target = piles[str(move.source)], piles[str(move.to)]
        return Effect(self._moved(move), source, target, turned, (), completed=completed)

    def points(self, move: Move) -> int:
        return _FINISHED_SUIT_POINTS * (len(self.after(move).completed) - len(self.completed)) - 1

    def rules_for(self, move: Move) -> list[Phrase]:
        effect = self.effect(move)
        moved, target = effect.moved, effect.target.cards
        if not moved:
            rules = [Phrase("spider.may_deal")]
        elif target:
            rules = [Phrase("spider.builds", card=moved[0], top=target[-1])]
        else:
            rules = [Phrase("spider.gap_takes")]
        rules += [Phrase("spider.moves_as_one", count=len(moved))] * (len(moved) > 1)
        return rules + [Phrase("spider.suit_leaves")] * bool(effect.completed)

    # The table.

    def piles(self) -> tuple[Pile, ...]:
        """Columns grow long here, so they get the whole height, with the other piles beside."""
        columns = [
            column_pile(self.game, x, x, 0, column, self.face_down[x], _READABLE_CARDS)
            for x, column in enumerate(self.columns)
        ]
        return (*columns, *_side_piles(self.stock, self.completed))


@lru_cache(maxsize=256)
def _side_piles(stock: Cards, completed: tuple[str, ...]) -> tuple[Pile, ...]:
    """The stock, and then each finished suit a little below the last, with its king on top."""
    piles = [Pile(STOCK, "stock", Phrase("piles.stock"), len(COLUMNS), 0, stock[::-1], len(stock))]
    for index in range(max(_SUITS_TO_FINISH, len(completed))):
        cards = tuple(rank + suit for suit in completed[index : index + 1] for rank in RANKS)
        name, y = Phrase("spider.finished", number=index + 1), 1.15 + 0.3 * index
        piles.append(
            Pile(f"f{index + 1}", "foundation", name, len(COLUMNS), y, cards, outlined=not index)
        )
    return tuple(piles)


def deal(number: int, *, suits: int = 1) -> SpiderPosition:
    """The deal that PySolFC gives this number."""
    suits = fields.read_choice("suits", suits, SUIT_COUNTS)
    played_as = str.maketrans("CDHS", SUITS_IN_PLAY[suits])
    shuffled = pysol_shuffle(check_deal(number, LAST_DEAL), decks=2)
    cards = iter(card.translate(played_as) for card in shuffled)
    columns: list[list[Card]] = [[] for _ in COLUMNS]
    for step in (1, 1, 1, 1, 3, 1):  # the fifth row goes to every third column
        for column in columns[::step]:
            column.append(next(cards))
    face_down = tuple(len(column) - 1 for column in columns)
    return SpiderPosition(suits, tuple(map(tuple, columns)), face_down, tuple(cards))
