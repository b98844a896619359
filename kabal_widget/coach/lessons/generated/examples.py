"""For each rule, a few cards that show it, and the moves to make or to judge."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from kabal_widget.core.cards import RANK, SUIT, Card, Cards
from kabal_widget.core.moves import ANY_CELL, COLUMNS, DRAW, FOUNDATION, Move
from kabal_widget.core.rules.position import RulesPosition

#: In a pile of an example: a card that plays no part.
ANY = "?"


class NoRoom(Exception):
    """The game has too few columns or cards for an example."""


class Example(NamedTuple):
    #: The name of its text in the topic, and the cards that the text names.
    task: str
    cards: dict[str, Card]
    start: RulesPosition
    moves: list[Move]
    #: Whether the pupil is asked if the one move is allowed, and doesn't make it.
    is_question: bool = False


class Table:
    """Lays out a few cards under a game's rules."""

    def __init__(self, sample: RulesPosition) -> None:
        self.sample, self.rules, self.order = sample, sample.rules, sample.order
        #: A middle rank, counted from the one that the foundations start with.
        self.middle = min(self.rules.ranks // 2 + 2, self.rules.ranks)

    def card(self, level: int, suit: str = "S") -> Card:
        if not 1 <= level <= self.rules.ranks:
            raise NoRoom
        return self.order.ranks[level - 1] + (suit if self.rules.suits > 1 else "S")

    def child(self, parent: Card) -> Card:
        """Of another suit, where the rules allow that."""
        children = [card for card in self.order.children[parent] if not self.sample.is_up(card)]
        if not children:
            raise NoRoom
        return min(children, key=lambda card: card[1] == parent[1])

    def to_play(self) -> tuple[Card, Move, list[Cards], dict[str, Any]]:
        """A card with a place to go, its move, and the columns and piles that give it the place."""
        if self.rules.foundations == "suits":
            card = next(card for card in self.order.next_up(self.sample.foundations) if "S" in card)
            return card, Move(card, FOUNDATION), [], {}
        higher, card = self.card(self.middle, "H"), self.card(self.middle - 1)
        if self.rules.foundations == "one":
            return card, Move(card, FOUNDATION), [], {"played": (higher,)}
        parent = self.card(self.middle)
        return card, Move(card, parent), [(parent,)], {}

    def laid(self, *columns: Cards, hidden: int = 0, **piles: Any) -> RulesPosition:
        """`hidden` cards of the first column lie face down. Piles that aren't given are empty."""
        rules, count = self.rules, len(self.rules.columns)
        if len(columns) > count:
            raise NoRoom
        piles = {"stock": (), "reserve": (), "cells": (), **piles}
        if rules.foundations == "one":
            piles.setdefault("played", (ANY,))
        loose = [each for name, each in piles.items() if name != "foundations"]
        spares = self._spares([cards for cards in (*columns, *loose) if cards])

        def filled(cards: Cards) -> Cards:
            return tuple(next(spares, ANY) if card == ANY else card for card in cards)

        table = tuple(map(filled, (*columns, *[()] * (count - len(columns)))))
        piles |= {name: filled(cards) for name, cards in piles.items() if name != "foundations"}
        piles["cells"] += (None,) * (rules.cells - len(piles["cells"]))
        piles["reserve"] += (None,) * (rules.reserve - len(piles["reserve"])) * rules.open_reserve
        position = replace(
            self.sample, columns=table, face_down=(hidden, *[0] * (count - 1)), **piles
        )
        if Counter(position.cards()) - Counter(rules.deck):
            raise NoRoom
        return position

    def _spares(self, piles: list[Cards]) -> Iterator[Card]:
        """Those first that have least to do with the example's cards. Equal cards come last, and
        none is equal to a card at the end of a pile, which a move may name."""
        level, used = self.order.level, Counter(card for cards in piles for card in cards)
        levels = {level[card] for card in used if card != ANY} | {1, self.rules.ranks}
        named = {card for cards in piles for card in (cards[0], cards[-1])}
        left = Counter(self.rules.deck) - used - Counter(chain(*self.sample.foundation_cards()))

        def nearness(spare: tuple[int, Card]) -> tuple[int, bool, int]:
            copy, card = spare
            is_near = any(abs(level[card] - each) <= 1 for each in levels)
            return copy + used[card], is_near, (5 * level[card] + 3 * SUIT[card]) % 13

        copies = ((copy, card) for card in left if card not in named for copy in range(left[card]))
        return (card for _, card in sorted(copies, key=nearness))


def foundation(table: Table) -> Example:
    if table.rules.foundations == "runs":
        suit = tuple(table.card(level) for level in range(table.rules.ranks, 0, -1))
        cut = -1 if table.rules.move == "one" else -min(3, len(suit) - 1)
        start = table.laid(suit[:cut], suit[cut:], *[(ANY,)] * (len(table.rules.columns) > 2))
        return Example("runs", {"card": suit[cut]}, start, [Move(suit[cut], COLUMNS[0])])
    card, move, _, piles = table.to_play()
    level = table.order.level[card]
    second = table.card(level + 1)
    columns = [(second,), (card,), (ANY,)] if table.rules.columns[2:] else [(ANY, second, card)]
    task = "single" if table.rules.foundations == "one" else "suits"
    cards, moves = {"card": card, "second": second}, [move, Move(second, FOUNDATION)]
    return Example(task, cards, table.laid(*columns, **piles), moves)


def wrap(table: Table) -> Example:
    ace, top = table.card(1), table.card(table.rules.ranks, "H")
    start, cards = table.laid((ANY, ace), played=(top,)), {"card": ace, "top": top}
    is_question = not table.rules.wrap
    return Example(
        "ask" if is_question else "task", cards, start, [Move(ace, FOUNDATION)], is_question
    )


def build(table: Table) -> Example:
    parent = table.card(table.middle)
    if table.rules.build == "none":
        card = table.card(table.middle - 1, "H")
        start = table.laid((card,), (parent,))
        return Example("ask", {"card": card, "top": parent}, start, [Move(card, parent)], True)
    card = table.child(parent)
    # One of the right rank that the rules refuse, if there is one, and one a rank too high.
    ranks = table.order.ranks[table.middle - 1 : table.middle + 1]
    wrong = [each for each in table.order.level if card not in table.order.children[each]]
    decoys = [(each,) for rank in ranks for each in [x for x in wrong if x[0] == rank][-1:]]
    start = table.laid((card,), *decoys[: len(table.rules.columns) - 2], (parent,))
    return Example("task", {"card": card}, start, [Move(card, parent)])


def counting_round(table: Table) -> Example:
    ace = next(card for card in table.order.level if RANK[card] == 1)
    card = table.child(ace)
    return Example("task", {"card": card}, table.laid((card,), (ace,)), [Move(card, ace)])


def move(table: Table) -> Example:
    rules, parent = table.rules, table.card(min(table.middle + 1, table.rules.ranks))
    if rules.build == "none" and rules.move == "any" and rules.empty != "none":
        card = table.card(rules.ranks)
        start = table.laid((ANY, card, ANY), ())
        return Example("to_gap", {"card": card}, start, [Move(card, COLUMNS[1])])
    if rules.move == "one" or rules.build == "none":
        card, play, columns, piles = table.to_play()
        start = table.laid((card, ANY), *columns, **piles)
        return Example("ask" if columns else "ask_up", {"card": card}, start, [play], True)
    card = table.child(parent)
    run = (card, *((ANY, ANY) if rules.move == "any" else table.order.in_a_run[card][:1]))
    if not run[1:]:
        raise NoRoom
    return Example("task", {"card": card}, table.laid(run, (parent,)), [Move(card, parent)])


def shortcut(table: Table) -> Example:
    parent = table.card(min(table.middle + 1, table.rules.ranks))
    card = table.child(parent)
    start = table.laid((card, table.child(card)), (parent,))
    return Example("task", {"card": card}, start, [Move(card, parent)])


def empty(table: Table) -> Example:
    rules = table.rules
    if rules.empty == "reserve":
        card, play, columns, piles = table.to_play()
        others = [(ANY,)] * (len(rules.columns) - 1 - len(columns))
        start = table.laid((card,), *columns, *others, reserve=(ANY, ANY)[: rules.reserve], **piles)
        return Example("reserve", {"card": card}, start, [play])
    card = table.card(rules.ranks if rules.empty != "any" else table.middle)
    others = [(ANY,)] * min(2, len(rules.columns) - 2) * (rules.empty == "king")
    hidden = int(bool(rules.face_down))
    start = table.laid((ANY, card), *others, (), hidden=hidden)
    to_gap = Move(card, COLUMNS[1 + len(others)])
    return Example(rules.empty, {"card": card}, start, [to_gap], rules.empty == "none")


def turning(table: Table) -> Example:
    card, play, columns, piles = table.to_play()
    start = table.laid((ANY, ANY, card), *columns, hidden=2, **piles)
    return Example(_way(play), {"card": card}, start, [play])


def _way(play: Move) -> str:
    return "up" if play.to == FOUNDATION else "onto"


def cells(table: Table) -> Example:
    card, play, columns, piles = table.to_play()
    start = table.laid((ANY, card, ANY), *columns, **piles)
    cover = start.columns[0][-1]
    cards = {"card": card, "cover": cover}
    return Example(_way(play), cards, start, [Move(cover, ANY_CELL), play])


def reserve(table: Table) -> Example:
    card, play, columns, piles = table.to_play()
    is_filled = table.rules.empty == "reserve"
    others = [(ANY,)] * (len(table.rules.columns) - len(columns) if is_filled else 1)
    start = table.laid(*columns, *others, reserve=(ANY, ANY, card)[-table.rules.reserve :], **piles)
    return Example(_way(play), {"card": card}, start, [play])


def stock(table: Table) -> Example:
    rules = table.rules
    if rules.deals_rows:
        row = (ANY,) * min(rules.stock_size, len(rules.columns))
        return Example("rows", {}, table.laid(*[(ANY,)] * len(rules.columns), stock=row), [DRAW])
    card, play, columns, piles = table.to_play()
    if rules.has_waste:
        drawn = (ANY,) * (min(rules.turn, rules.stock_size) - 1) + (card,)
        cards = (*drawn, ANY)[: rules.stock_size]
        start = table.laid(*columns or [(ANY,)], stock=cards, **piles)
        return Example(_way(play), {"card": card}, start, [DRAW, play])
    far = table.card(table.middle - 1, "H")  # of the same rank, so the card doesn't fit yet
    start = table.laid((ANY, card), stock=piles["played"], played=(far,))
    return Example("single", {"card": card}, start, [DRAW, play])


def passes(table: Table) -> Example:
    start = table.laid((ANY,), waste=(ANY,) * min(4, table.rules.stock_size))
    is_question = table.rules.passes == 1
    return Example("ask" if is_question else "task", {}, start, [DRAW], is_question)


def gaps_and_rows(table: Table) -> Example:
    count = len(table.rules.columns)
    row = (ANY,) * min(table.rules.stock_size, count)
    return Example("ask", {}, table.laid(*[(ANY,)] * (count - 1), stock=row), [DRAW], True)


def come_back(table: Table) -> Example:
    level = min(table.middle, table.rules.ranks - 1)
    card = table.card(level)
    piles: dict[str, Any] = {"played": (card,)}
    if table.rules.foundations == "suits":
        heights = list(table.sample.foundations)
        heights[table.rules.foundation_suits.index("S")] = level
        piles = {"foundations": tuple(heights)}
    parent = next((each for each in table.order.level if card in table.order.children[each]), None)
    start = table.laid((parent,) if parent else (), *[(ANY,)] * (not parent), **piles)
    is_question = not table.rules.come_back
    down = Move(card, COLUMNS[0])
    return Example("ask" if is_question else "task", {"card": card}, start, [down], is_question)


def score(table: Table) -> Example:
    return foundation(table)._replace(task="task")


EXAMPLES: dict[str, Callable[[Table], Example]] = {
    each.__name__: each
    for each in (
        *(foundation, wrap, build, counting_round, move, shortcut, empty, turning),
        *(cells, reserve, stock, passes, gaps_and_rows, come_back, score),
    )
}
