"""The rules of Pyramid, as Microsoft has them: free cards that add up to 13 are removed."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any, ClassVar, Self

from kabal_widget.core import fields
from kabal_widget.core.cards import DECK, RANK, RANKS, SUITS, Card, Cards, read_card
from kabal_widget.core.deals import LAST_PYSOL_DEAL, check_deal, pysol_shuffle
from kabal_widget.core.errors import FormatError, IllegalMove, quoted, refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import DRAW, FOUNDATION, STOCK, WASTE, Move, MoveLike, as_move, move_of
from kabal_widget.core.piles import Pile
from kabal_widget.core.position import Effect, Lifted, Position

LAST_DEAL = LAST_PYSOL_DEAL
#: None is no limit.
PASSES = (1, 2, 3, None)
TOTAL = 13
ROW_COUNT = 7
STOCK_SIZE = 24
#: The row of each slot, and its place in that row, from the top left.
SLOTS = tuple((row, place) for row in range(ROW_COUNT) for place in range(row + 1))
#: The slots that cover each slot.
COVERS = tuple(
    (slot + row + 1, slot + row + 2) if row < ROW_COUNT - 1 else ()
    for slot, (row, _) in enumerate(SLOTS)
)
_ROW_STEP = 0.46


def _refused(code: str, **arguments: object) -> IllegalMove:
    return IllegalMove(Phrase(f"pyramid.{code}", **arguments))


def _impossible(code: str, **arguments: object) -> FormatError:
    return FormatError(Phrase(f"pyramid.{code}", **arguments))


@dataclass(frozen=True, repr=False)
class PyramidPosition(Position):
    #: The card in each of `SLOTS`; None where it has been removed.
    slots: tuple[Card | None, ...]
    #: Its next card is face up.
    stock: Cards
    waste: Cards
    passes: int | None = 3
    #: The present pass counts.
    passes_used: int = 1

    game: ClassVar[str] = "pyramid"

    # Data.

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        fields.check_keys(data, ("game", "passes", "passes_used", "rows", "stock", "waste"))
        slots = tuple(
            None if card is None else read_card(card)
            for index, row in enumerate(fields.read_list("rows", data.get("rows"), ROW_COUNT))
            for card in fields.read_list(f"rows[{index}]", row, index + 1)
        )
        for slot, covers in enumerate(COVERS):
            for cover in (slots[each] for each in covers if slots[each] and not slots[slot]):
                raise _impossible("hole", row=SLOTS[slot][0] + 1, cover=cover)
        stock, waste = (fields.read_cards(name, data.get(name, [])) for name in (STOCK, WASTE))
        if len(stock) + len(waste) > STOCK_SIZE:
            raise _impossible("large_stock", count=len(stock) + len(waste), most=STOCK_SIZE)
        passes, used = (
            fields.read_choice("passes", data.get("passes", 3), PASSES),
            data.get("passes_used", 1),
        )
        if not fields.is_whole(used, 1, passes or float("inf")):
            raise _impossible("passes_used", passes=passes, text=quoted(used))
        return cls(slots, stock, waste, passes, int(used))

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "passes": self.passes,
            "passes_used": self.passes_used,
            "rows": [list(row) for row in self.rows],
            "stock": list(self.stock),
            "waste": list(self.waste),
        }

    @property
    def rows(self) -> tuple[tuple[Card | None, ...], ...]:
        """From the top. A removed card is None."""
        return tuple(self.slots[SLOTS.index((row, 0)) :][: row + 1] for row in range(ROW_COUNT))

    def check_cards(self, *, partial: bool) -> None:
        """The cards that are not there must have been removed, in pairs."""
        fields.check_deck(self.cards(), partial=True)
        left = Counter(RANK[card] for card in self.cards())
        for low in () if partial else range(1, TOTAL // 2 + 1):
            if left[low] != left[TOTAL - low]:
                gone = [
                    rank + suit
                    for rank in (RANKS[low - 1], RANKS[TOTAL - low - 1])
                    for suit in SUITS
                ]
                missing = " ".join(card for card in gone if card not in self.cards())
                raise _impossible("unpaired", cards=missing)

    @property
    def options(self) -> dict[str, Any]:
        return {"passes": self.passes}

    @property
    def key(self) -> Hashable:
        return self.slots, self.stock, self.waste, self.passes and self.passes - self.passes_used

    @property
    def is_won(self) -> bool:
        return not any(self.slots)

    @property
    def figures(self) -> dict[str, int]:
        return {"passes_left": self.passes - self.passes_used} if self.passes else {}

    @property
    def gauge(self) -> tuple[Phrase, int]:
        return Phrase("pyramid.cards_left"), sum(map(bool, self.slots))

    # The legal moves.

    def free_in_pyramid(self) -> list[Card]:
        """From the lowest row up, since a low card covers the most."""
        slots = self.slots
        return [
            card
            for card, covers in zip(slots[::-1], COVERS[::-1], strict=True)
            if card and not (covers and (slots[covers[0]] or slots[covers[1]]))
        ]

    def takers(self, card: Card) -> Cards:
        return tuple(other for other in self.cards() if RANK[card] + RANK[other] == TOTAL)

    @property
    def can_draw(self) -> bool:
        return bool(self.stock or (self.waste and self.passes_used != self.passes))

    def legal_moves(self, *, single: bool = False) -> list[Move]:
        """A card's partner in the pyramid comes before the waste's, and that before the stock's."""
        free = [*self.free_in_pyramid(), *self.waste[-1:], *self.stock[:1]]
        return _removals(free) + [DRAW] * self.can_draw

    def every_move(self) -> list[Move]:
        return [*_removals(DECK), DRAW]

    # One move, or its refusal.

    def lift(self, card: Card) -> Lifted:
        if card in self.slots:
            slot = self.slots.index(card)
            for cover in filter(None, (self.slots[each] for each in COVERS[slot])):
                raise refusal("covered", card=card, cover=cover)
            return _slot_id(slot), (card,)
        if card in self.waste[:-1]:
            raise refusal("covered", card=card, cover=self.waste[-1])
        if card not in (*self.waste[-1:], *self.stock[:1]):
            raise refusal("not_in_sight", card=card)
        return WASTE if card in self.waste else STOCK, (card,)

    def resolve(self, move: MoveLike) -> Move:
        move = as_move(move)
        card, partner = move.card, move.to
        if card is None or partner is None:
            if not (self.stock or self.waste):
                raise refusal("nothing_to_draw")
            if not self.can_draw:
                raise _refused("last_pass", count=self.passes)
            return DRAW
        if move.source or not (partner in RANK or partner == FOUNDATION):
            raise _refused("no_places")
        self.lift(card)
        if RANK[card] == TOTAL:
            if partner != FOUNDATION:
                raise _refused("king_alone", card=card)
            return move
        wanted = RANKS[TOTAL - RANK[card] - 1]
        if partner in (FOUNDATION, card):
            raise _refused("needs_partner", card=card, rank=wanted)
        self.lift(partner)
        if partner[0] != wanted:
            total = RANK[card] + RANK[partner]
            raise _refused("wrong_sum", card=card, partner=partner, total=total, rank=wanted)
        return _pair(card, partner)

    def _after(self, move: Move) -> Self:
        move = self.resolve(move)
        if move.card is None and self.stock:
            return self._with(stock=self.stock[1:], waste=self.waste + self.stock[:1])
        if move.card is None:
            return self._with(stock=self.waste, waste=(), passes_used=self.passes_used + 1)
        gone = (move.card, move.to)
        return self._with(
            slots=tuple(None if card in gone else card for card in self.slots),
            stock=tuple(card for card in self.stock if card not in gone),
            waste=tuple(card for card in self.waste if card not in gone),
        )

    # What a move does.

    def dropped(self, card: str, pile: Pile) -> Move:
        """On a card, it is paired with that one."""
        return move_of(card, pile.cards[-1] if pile.cards else FOUNDATION)

    def pile_for(self, move: Move) -> str:
        partner = (pile.id for pile in self.piles() if move.to in pile.cards)
        return next(partner, FOUNDATION if move.card else STOCK)

    def effect(self, move: Move) -> Effect:
        piles, after = {pile.id: pile for pile in self.piles()}, self.after(move)
        target = piles[self.pile_for(move)]
        turned = after.stock[:1] if after.stock != self.stock else ()
        if move.card is None:  # what it brings into play is the stock's next card
            return Effect((), None, target, (), turned)
        removed = (move.card,) if move.to == FOUNDATION else (move.card, str(move.to))
        return Effect((move.card,), piles[self.lift(move.card)[0]], target, turned, (), removed)

    def rules_for(self, move: Move) -> list[Phrase]:
        if move.card is None:
            return [Phrase("explanation.draw" if self.stock else "explanation.new_pass")]
        code = "king_goes" if move.to == FOUNDATION else "adds_up"
        return [Phrase(f"pyramid.{code}", card=move.card, partner=move.to)]

    # The table.

    def piles(self) -> tuple[Pile, ...]:
        """The stock, the waste and the place that removed cards go to lie beside the top."""
        hidden = max(0, len(self.stock) - 1)
        return (
            Pile(STOCK, "stock", Phrase("piles.stock"), 0, 0, self.stock[::-1], hidden),
            Pile(WASTE, "waste", Phrase("piles.waste"), 1, 0, self.waste),
            Pile(FOUNDATION, "foundation", Phrase("pyramid.removed"), ROW_COUNT - 1, 0, ()),
            *(_slot_pile(slot, card) for slot, card in enumerate(self.slots)),
        )


def _removals(cards: Sequence[Card]) -> list[Move]:
    kings = [move_of(card, FOUNDATION) for card in cards if RANK[card] == TOTAL]
    pairs = (two for two in combinations(cards, 2) if RANK[two[0]] + RANK[two[1]] == TOTAL)
    return kings + [_pair(*two) for two in pairs]


def _pair(card: Card, partner: Card) -> Move:
    return move_of(*sorted((card, partner), key=RANK.__getitem__))


def _slot_id(slot: int) -> str:
    return f"p{slot + 1}"


@cache
def _slot_pile(slot: int, card: Card | None) -> Pile:
    row, place = SLOTS[slot]
    name = Phrase("pyramid.slot", row=row + 1, place=place + 1)
    x, y = (ROW_COUNT - 1 - row) / 2 + place, round(row * _ROW_STEP, 2)
    return Pile(_slot_id(slot), "slot", name, x, y, (card,) if card else (), outlined=False)


def deal(number: int, *, passes: int | None = 3) -> PyramidPosition:
    """PySolFC's shuffle for this number, laid out from the top."""
    passes = fields.read_choice("passes", passes, PASSES)
    cards = tuple(pysol_shuffle(check_deal(number, LAST_DEAL)))
    return PyramidPosition(cards[: len(SLOTS)], cards[len(SLOTS) :], (), passes)
