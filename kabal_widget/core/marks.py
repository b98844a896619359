"""What is pointed out on a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.fields import is_whole
from kabal_widget.core.language import Phrase
from kabal_widget.core.piles import Pile, find_name


@dataclass(frozen=True, slots=True)
class Marks:
    """Each name is a face-up card or a pile's id."""

    highlights: tuple[str, ...] = ()
    labels: tuple[tuple[str, str], ...] = ()
    arrows: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of_move(cls, card: str | None, pile: str) -> Self:
        """A card and the pile that it goes to; for a draw, only the stock."""
        return cls((card,), arrows=((card, pile),)) if card else cls((pile,))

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

    def with_cards(self, piles: Sequence[Pile], cards: Iterable[str]) -> Self:
        """Highlights those of the cards that lie in just one place; out of sight, their pile."""
        names = list(self.highlights)
        for card in cards:
            holders = [pile for pile in piles for each in pile.cards if each == card]
            for pile in holders if len(holders) == 1 else ():
                in_sight = pile.face_up if pile.kind == "column" else pile.face_up[-pile.fanned :]
                names.append(card if card in in_sight else pile.id)
        return replace(self, highlights=tuple(dict.fromkeys(names)))

    def to_dict(self) -> dict[str, Any]:
        return {
            "highlights": list(self.highlights),
            "labels": [list(label) for label in self.labels],
            "arrows": [list(arrow) for arrow in self.arrows],
        }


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
