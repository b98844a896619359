"""Lays a deck out as a game's first position."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from kabal_widget.core.cards import RANK, Card
from kabal_widget.core.rules.keywords import first_card_of
from kabal_widget.core.rules.position import RulesPosition

if TYPE_CHECKING:
    from kabal_widget.core.rules.rules import Rules


def laid_out(rules: "Rules", deck: Sequence[Card], order: Sequence[int] | None) -> RulesPosition:
    """`order` has the column of each card that is dealt; by default they go row by row."""
    rest = list(deck)
    up = [card for card in rest if RANK[card] == 1] if rules.first == "aces" else []
    up += filter(None, [first_card_of(rules)])
    for card in up:
        rest.remove(card)
    cards = iter(rest)
    columns: list[list[Card]] = [[] for _ in rules.columns]
    for index in order or _row_by_row(rules.columns):
        columns[index].append(next(cards))
    cells = (*islice(cards, rules.filled_cells), *[None] * (rules.cells - rules.filled_cells))
    reserve = tuple(islice(cards, rules.reserve))
    up += islice(cards, rules.first == "dealt")
    start = RulesPosition(
        rules,
        columns=tuple(map(tuple, columns)),
        face_down=tuple(rules.face_down or [0] * len(columns)),
        cells=cells,
        reserve=reserve,
        stock=tuple(cards),
        played=tuple(up) if rules.foundations == "one" else (),
        **_foundations(rules, up),
    )
    return start.settled()


def _row_by_row(heights: Sequence[int]) -> list[int]:
    return [at for row in range(max(heights)) for at, height in enumerate(heights) if row < height]


def _foundations(rules: "Rules", up: Sequence[Card]) -> dict[str, Any]:
    if rules.foundations != "suits":
        return {}
    heights = [int(rules.first == "aces")] * len(rules.foundation_suits)
    for card in up[:1]:
        heights[rules.foundation_suits.index(card[1])] = 1
    return {"foundations": tuple(heights), "lowest": RANK[up[0]] if up else 1}
