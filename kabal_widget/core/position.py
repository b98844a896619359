"""What a game's position must tell, and all that follows from that."""

import os
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from itertools import permutations
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from kabal_widget.core import saving, still
from kabal_widget.core.cards import DECK, RANK, Card, Cards
from kabal_widget.core.errors import FormatError, refusal
from kabal_widget.core.fields import check_deck
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import DRAW, FOUNDATION, STOCK, Move, MoveLike, as_move, move_of
from kabal_widget.core.picture import picture
from kabal_widget.core.piles import Pile, card_named, places_of
from kabal_widget.core.raster import png
from kabal_widget.core.text_board import text_board

#: Where a card lies, and the cards that move when it does.
Lifted: TypeAlias = tuple[str, Cards]


class Effect(NamedTuple):
    """What a move does. The piles are as they were before it."""

    moved: Cards
    #: None in a draw, whose target is the stock.
    source: Pile | None
    target: Pile
    #: The cards that it turns face up where they lie.
    turned: Cards
    #: The cards that a draw brings into play.
    dealt: Cards
    #: The cards that it takes off the table: its own, and the one that it is paired with.
    removed: Cards = ()
    #: The first card of each run that it completes, and that then leaves the columns.
    completed: Cards = ()

    @property
    def is_new_pass(self) -> bool:
        return self.source is None and not self.target.cards


class Position(ABC):
    """Where every card lies. A value: each game's is a frozen dataclass.

    Columns and the waste run from the buried card to the top one, the stock from the next card
    drawn. `foundations` holds the number of cards up in each suit, in the order C, D, H, S.
    A game has fields for the piles that it has, and the others are empty.
    """

    columns: tuple[Cards, ...] = ()
    face_down: tuple[int, ...] = ()
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    cells: tuple[Card | None, ...] = ()
    stock: Cards = ()
    waste: Cards = ()

    #: The game's name in data, and the topic of its texts.
    game: ClassVar[str]
    keeps_score: ClassVar[bool] = False
    first_score: ClassVar[int] = 0
    #: Whether single cards are played to foundations, and whether they may come back.
    cards_go_up: ClassVar[bool] = False
    cards_come_down: ClassVar[bool] = False
    #: Whether some cards are equal. They are then told apart by `piles.twin_name`.
    has_twins: ClassVar[bool] = False

    # What a game must tell.

    @classmethod
    @abstractmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        """The position in `to_dict`'s form. `from_dict` goes on to `check_cards`."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The position as plain data, which `from_dict` reads back."""

    @abstractmethod
    def piles(self) -> tuple[Pile, ...]:
        """Every pile, and where it lies on the table."""

    @abstractmethod
    def legal_moves(self, *, single: bool = False) -> list[Move]:
        """Every move that makes a difference: of several empty cells or columns, the leftmost.

        `single=True` leaves out shortcuts, such as a run that moves by way of free cells.
        The moves that are left are the ones that `solve(optimal=True)` counts.
        A tap on a card makes the first of that card's moves.
        """

    @abstractmethod
    def _after(self, move: Move) -> Self:
        """Raises IllegalMove, with the rule that refuses the move."""

    @property
    @abstractmethod
    def is_won(self) -> bool: ...

    # What a game may tell.

    @property
    def options(self) -> dict[str, Any]:
        """The choices of rule, as keywords of the game's `deal`."""
        return {}

    def with_options(self, options: Mapping[str, Any]) -> Self:
        """The same cards under other choices. Raises FormatError if they don't fit those."""
        return self.read({**self.to_dict(), **options})

    @property
    def terms(self) -> dict[str, Any]:
        """What the game's title and rules are filled in with. It has each of `Game.keywords`."""
        return self.options

    @property
    def key(self) -> Hashable:
        """Equal for positions that differ only in the order of their columns or cells."""
        return self

    def check_cards(self, *, partial: bool) -> None:
        """Raises FormatError unless these are the game's cards, or if `partial`, some of them."""
        check_deck(self.cards(), partial=partial)

    def resolve(self, move: MoveLike) -> Move:
        """The move with its place spelt out. Raises IllegalMove if the rules refuse it."""
        self._after(as_move(move))
        return as_move(move)

    def lift(self, card: Card) -> Lifted:
        """Where a card lies and what moves with it. Raises IllegalMove if it isn't free."""
        for pile, _ in places_of(self.piles(), card):
            if pile.kind == "foundation":
                raise refusal("stays_up", card=card)
            if card != pile.cards[-1]:
                raise refusal("covered", card=card, cover=pile.cards[-1])
            return pile.id, (card,)
        raise refusal("not_in_sight", card=card)

    def dropped(self, card: str, pile: Pile) -> Move:
        """What dropping a card on a pile means. Any foundation stands for its own."""
        if pile.kind in ("stock", "waste"):
            raise refusal("not_to_stock")
        return move_of(card, FOUNDATION if pile.kind == "foundation" else pile.id)

    def pile_for(self, move: Move) -> str:
        """The id of the pile that a resolved move goes to; for a draw, the stock's."""
        return move.to or STOCK

    def tap(self, card: Card) -> Move:
        """The move that one tap on a card makes. Raises IllegalMove if there is none."""
        for move in self.card_moves():
            if move.origin == card:
                return move
        self.lift(card)
        raise refusal("nowhere", card=card_named(card))

    def rules_for(self, move: Move) -> list[Phrase]:
        """The rules that allow a resolved move."""
        return [Phrase("explanation.allowed" if move.card else "explanation.draw")]

    def every_move(self) -> list[Move]:
        """All that `legal_moves` may list in a game like this. The order is promised to users."""
        piles, cards = self.piles(), sorted(set(self.cards()), key=DECK.index)
        places = [pile.id for pile in piles if pile.kind in ("column", "cell")]
        if self.has_twins:
            ways = permutations(places, 2)
            moves = [move_of(f"{at}:{card}", to) for at, to in ways for card in cards]
        else:
            moves = [move_of(card, to) for card in cards for to in (FOUNDATION, *places)]
        return moves + [DRAW] * any(pile.kind == "stock" for pile in piles)

    @property
    def can_draw(self) -> bool:
        return bool(self.stock)

    def takers(self, card: Card) -> Cards:
        """The cards that a card could be put on or paired with, where those are few."""
        return ()

    def cards_to_send_up(self) -> Iterator[Card]:
        """The cards that automatic moves may take to the foundations."""
        return iter(())

    def is_safe_to_send_up(self, card: Card) -> bool:
        """Whether no win can need this card on the table. The plain search relies on it."""
        return False

    def finishing_move(self) -> Move | None:
        """The next move of auto-complete, which is offered if such moves win."""
        lowest = min(self.cards_to_send_up(), key=RANK.__getitem__, default=None)
        return move_of(lowest, FOUNDATION) if lowest else None

    def points(self, move: Move) -> int:
        """What a legal move adds to the score."""
        return 0

    def run_limit(self, *, to_empty_column: bool = False) -> int | None:
        """How many cards can move as one; None for any number."""
        return None

    def unfold(self, move: MoveLike) -> list[Move]:
        """The single moves that a move stands for."""
        return [self.resolve(move)]

    @property
    def figures(self) -> dict[str, int]:
        """What the board shows beside the score, by its name in the texts' `board.fact`."""
        return {}

    @property
    def gauge(self) -> tuple[Phrase, int]:
        """The name and value of the figure that best tells how the game stands."""
        return Phrase("player.hidden"), sum(self.face_down)

    # What follows.

    def after(self, move: MoveLike, to: str | int | None = None) -> Self:
        """The position after this one move, with nothing automatic."""
        return self._after(as_move(move) if to is None else Move(move, to))

    def card_moves(self) -> list[Move]:
        """The legal moves but the draw. A pair is there from the side of either card."""
        moves = [move for move in self.legal_moves() if move.card]
        return moves + [move_of(move.to, move.card) for move in moves if move.to in RANK]

    @property
    def is_whole(self) -> bool:
        """False for a lesson's position that leaves cards out."""
        try:
            self.check_cards(partial=False)
        except FormatError:
            return False
        return True

    def effect(self, move: Move) -> Effect:
        """What a resolved move does."""
        piles, to = self.piles(), self.pile_for(move)
        target = next(pile for pile in piles if pile.id == to)
        changes = [
            pair for pair in zip(piles, self.after(move).piles(), strict=True) if pair[1].face_up
        ]
        if move.card is None:
            grown = (new for old, new in changes if new.kind == "waste" or new.cards != old.cards)
            return Effect((), None, target, (), tuple(pile.cards[-1] for pile in grown))
        source = next(pile for pile in piles if move.card in pile.cards)
        turned = tuple(new.face_up[0] for old, new in changes if new.face_down < old.face_down)
        return Effect(self.lift(move.card)[1], source, target, turned, ())

    @property
    def title(self) -> Phrase:
        return Phrase(f"{self.game}.title", **self.terms)

    def cards(self) -> list[Card]:
        """Every card on the table."""
        return [card for pile in self.piles() for card in pile.cards]

    def count_in_play(self) -> int:
        """How many cards are not yet home."""
        return sum(len(pile.cards) for pile in self.piles() if pile.kind != "foundation")

    def hidden_cards(self) -> list[Card]:
        """The face-down cards of the columns, then the stock's from the next one."""
        hidden: list[Card] = []
        for pile in sorted(self.piles(), key=lambda pile: pile.kind == "stock"):
            hidden += pile.cards[: pile.face_down][:: -1 if pile.kind == "stock" else 1]
        return hidden

    def visible(self) -> dict[str, Any]:
        """`to_dict()` with None for each face-down card."""
        hidden = self.hidden_cards()

        def masked(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(masked, value))
            return None if value in hidden else value

        return {name: masked(value) for name, value in self.to_dict().items()}

    def to_svg(self, *, four_colour: bool = False) -> str:
        """A still picture of the table, as a self-contained SVG document."""
        return picture(self, four_colour=four_colour)

    def to_png(self, *, four_colour: bool = False, scale: float = 2) -> bytes:
        """That picture as a PNG file's bytes. It needs the extra `pictures`."""
        return png(self.to_svg(four_colour=four_colour), scale)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file whose name ends with `.png` or `.svg`."""
        saving.export(path, {"png": self.to_png, "svg": self.to_svg})

    def _with(self, **fields: object) -> Self:
        """`dataclasses.replace` in a third of the time, which is most of a move's."""
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__, **fields)
        return changed

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return still.table(self).bundle()

    def __str__(self) -> str:
        return text_board(self.piles())

    def __repr__(self) -> str:
        return f"from_dict({self.to_dict()!r})"
