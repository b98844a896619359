"""What is pointed out on a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from kabal_widget.core.cards import Card, Cards, short_name
from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.fields import is_whole
from kabal_widget.core.language import Phrase
from kabal_widget.core.piles import Pile, find_name, place_name


@dataclass(frozen=True, slots=True)
class Marks:
    """Each name is a face-up card, a face-down card's `place_name`, or a pile's id."""

    highlights: tuple[str, ...] = ()
    labels: tuple[tuple[str, str], ...] = ()
    arrows: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of_move(cls, card: str | None, pile: str) -> Self:
        """A card and the pile that it goes to; for a draw, only the stock."""
        return cls((card,), arrows=((card, pile),)) if card else cls((pile,))

    @classmethod
    def of_moves(cls, moves: Iterable[tuple[str | None, str, str]]) -> Self:
        """Several moves, each with a label. Moves of one card have their labels where they go."""
        moves = list(moves)
        starts = [card or pile for card, pile, _ in moves]
        labels = (
            (start if starts.count(start) == 1 else pile, label)
            for start, (_, pile, label) in zip(starts, moves, strict=True)
        )
        arrows = tuple((card, pile) for card, pile, _ in moves if card)
        return cls(tuple(dict.fromkeys(starts)), tuple(labels), arrows)

    @classmethod
    def read(
        cls,
        piles: Sequence[Pile],
        highlights: Iterable[object] = (),
        labels: Mapping[Any, object] | None = None,
        arrows: Iterable[tuple[object, object]] = (),
    ) -> Self:
        """Marks from names as users write them. Raises ValueError for one that isn't in sight."""
        arrows = list(arrows)
        are_pairs = all(isinstance(arrow, tuple | list) and len(arrow) == 2 for arrow in arrows)
        if not are_pairs or not isinstance(labels or {}, Mapping):
            raise WordedError(Phrase("errors.marks"))
        return cls(
            tuple(_in_sight(piles, name) for name in _each_name(highlights)),
            tuple((_in_sight(piles, name), str(text)) for name, text in (labels or {}).items()),
            tuple((_in_sight(piles, start), _in_sight(piles, end)) for start, end in arrows),
        )

    @classmethod
    def of_cards(
        cls, piles: Sequence[Pile], cards: Cards, arrows: Sequence[tuple[Card, Card]] = ()
    ) -> Self:
        """Points at cards wherever they lie. One that can't be seen there gets a label."""
        ends = [end for _, end in arrows]
        lying = {card: pile for pile in piles for card in pile.cards if card in (*cards, *ends)}
        names = {card: _name_on_table(pile, card) for card, pile in lying.items()}
        pairs = [pair for pair in arrows if lying.keys() >= set(pair)]
        # Within one pile an arrow is too short to read, so a highlight stands in for it.
        near = [end for start, end in pairs if lying[start] == lying[end]]
        unseen: dict[str, list[str]] = {}
        for card in (card for card in names if names[card] != card):
            unseen.setdefault(names[card], []).append(short_name(card))
        return cls(
            tuple(dict.fromkeys(names[card] for card in (*cards, *near) if card in names)),
            tuple((name, " ".join(texts)) for name, texts in unseen.items()),
            tuple((names[start], names[end]) for start, end in pairs if end not in near),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "highlights": list(self.highlights),
            "labels": [list(label) for label in self.labels],
            "arrows": [list(arrow) for arrow in self.arrows],
        }


def _name_on_table(pile: Pile, card: Card) -> str:
    """A card that is buried in a squared pile is pointed out by that pile."""
    if card in (pile.face_up if pile.kind == "column" else pile.face_up[-pile.fanned :]):
        return card
    return place_name(pile, pile.cards.index(card)) if pile.kind == "column" else pile.id


def _each_name(names: Iterable[object]) -> Iterator[object]:
    """Names may come one by one, in a list, or in one text with spaces between."""
    for name in names:
        if isinstance(name, str):
            yield from name.split()
        elif isinstance(name, Iterable):
            yield from _each_name(name)
        else:
            yield name


def _in_sight(piles: Sequence[Pile], name: object) -> str:
    if found := find_name(piles, f"t{name}" if is_whole(name) else str(name).strip()):
        return found
    ids = ", ".join(pile.id for pile in piles)
    raise WordedError(Phrase("errors.mark", text=quoted(name), piles=ids))
