"""What a game's position must tell, and all that follows from that."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from kabal_widget.core.cards import Card, Cards
from kabal_widget.core.errors import refusal
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import STOCK, Move, MoveLike, as_move
from kabal_widget.core.picture import picture, still_bundle
from kabal_widget.core.piles import Pile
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
    cards_come_down: ClassVar[bool] = False

    # What a game must tell.

    @classmethod
    @abstractmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        """The position in `to_dict`'s form. `from_dict` goes on to check the deck."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The position as plain data, which `from_dict` reads back."""

    @abstractmethod
    def piles(self) -> tuple[Pile, ...]:
        """Every pile, and where it lies on the table."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """Every move that makes a difference: of several empty cells or columns, the leftmost.

        A tap on a card makes the first of that card's.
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

    @property
    def key(self) -> Hashable:
        """Equal for positions that differ only in the order of their columns or cells."""
        return self

    def resolve(self, move: MoveLike) -> Move:
        """The move with its place spelt out. Raises IllegalMove if the rules refuse it."""
        self._after(as_move(move))
        return as_move(move)

    def lift(self, card: Card) -> Lifted:
        """Where a card lies and what moves with it. Raises IllegalMove if it isn't free."""
        for pile in self.piles():
            if card in pile.face_up:
                if pile.kind == "foundation":
                    raise refusal("stays_up", card=card)
                if card != pile.cards[-1]:
                    raise refusal("covered", card=card, cover=pile.cards[-1])
                return pile.id, (card,)
        raise refusal("not_in_sight", card=card)

    def pile_for(self, move: Move) -> str:
        """The id of the pile that a resolved move goes to; for a draw, the stock's."""
        return move.to or STOCK

    def tap(self, card: Card) -> Move:
        """The move that one tap on a card makes. Raises IllegalMove if there is none."""
        for move in self.legal_moves():
            if move.card == card:
                return move
        self.lift(card)
        raise refusal("nowhere", card=card)

    def rules_for(self, move: Move) -> list[Phrase]:
        """The rules that allow a resolved move."""
        return [Phrase("explanation.allowed" if move.card else "explanation.draw")]

    @property
    def can_draw(self) -> bool:
        return bool(self.stock)

    def cards_to_send_up(self) -> Iterator[Card]:
        """The cards that automatic moves may take to the foundations."""
        return iter(())

    def is_safe_to_send_up(self, card: Card) -> bool:
        """Whether no win can need this card on the table. The plain search relies on it."""
        return False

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
        return Phrase(f"{self.game}.title", **self.options)

    def cards(self) -> list[Card]:
        """Every card in the position: all 52, except in a lesson's."""
        return [card for pile in self.piles() for card in pile.cards]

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

    def _with(self, **fields: object) -> Self:
        """`dataclasses.replace` in a third of the time, which is most of a move's."""
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__, **fields)
        return changed

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return still_bundle(self)

    def __str__(self) -> str:
        return text_board(self.piles())

    def __repr__(self) -> str:
        return f"from_dict({self.to_dict()!r})"
