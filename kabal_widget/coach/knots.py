"""Finds the knot of a lost position: a card that can never leave its place, or a few cards that
can't all leave theirs."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from kabal_widget.core.cards import Card, Cards
from kabal_widget.core.moves import Move
from kabal_widget.core.piles import cards_over, pile_with
from kabal_widget.core.position import Position
from kabal_widget.core.registry import methods_for
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.runtime import Work
from kabal_widget.solver.dead_ends import CanFree, freed_since, loose_cards

#: A longer list of cards explains nothing.
_MOST_RIVALS = 3


class Knot(NamedTuple):
    """It has a stuck card, some rivals, or both."""

    #: A card that can never leave its place.
    stuck: Card | None = None
    #: Each can leave its place, but not all of them. A stuck card lies under them all.
    rivals: Cards = ()

    @property
    def cards(self) -> Cards:
        """No line of play frees all of these."""
        return self.rivals or (str(self.stuck),)


def in_order_of_win(before: Position, after: Position, win: Sequence[Move]) -> Cards:
    """The loose cards after a losing move, in the order that a win from before it frees them."""
    freed, line = freed_since(before), accumulate(win, Position.after, initial=before)
    order = dict.fromkeys(card for position in line for card in sorted(freed(position)))
    loose = loose_cards(after)
    return tuple(card for card in order if card in loose)


def plainest_first(position: Position) -> Cards:
    """The loose cards. First come those that lie over cards that they need, after their covers."""
    piles = position.piles()

    def count_needed_beneath(card: Card) -> int:
        needed = [*position.takers(card), *lower_in_suit(position, card)[:1]]
        return sum(card in cards_over(piles, each) for each in needed)

    cards = sorted(loose_cards(position), key=count_needed_beneath, reverse=True)
    order = (each for card in cards for each in (*cards_over(piles, card)[::-1], card))
    return tuple(card for card in dict.fromkeys(order) if card in cards)


def lower_in_suit(position: Position, card: Card) -> Cards:
    """The cards that have to go up before a card can. Those that lie under the card come first."""
    if not (isinstance(position, RulesPosition) and position.cards_go_up):
        return ()
    [suit] = [cards for cards in position.order.full_foundations if card in cards]
    piles, on_table = position.piles(), position.cards()
    lower = (c for c in suit[: suit.index(card)] if c in on_table and not position.is_up(c))
    return tuple(sorted(lower, key=lambda each: card not in cards_over(piles, each)))


def finding_knot(position: Position, cards: Cards, can_free: CanFree | None) -> Work[Knot | None]:
    """The first of the loose `cards` that is stuck, or else the first few that are rivals."""
    if trapped := methods_for(position).trap(position):
        return Knot(trapped)
    if can_free is None:
        return None
    piles, free, doubtful = position.piles(), list[Card](), set[Card]()
    for card in cards:
        over = cards_over(piles, card)
        answer = None if doubtful.intersection(over) else (yield from can_free((card,)))
        if answer is False:
            # A column's cards leave one after another, but a slot's covers lie side by side.
            covers = [c for c in free if c in over and pile_with(piles, c).kind == "slot"]
            return Knot(card, (yield from _finding_rivals(covers, can_free)))
        if answer:
            free.append(card)
        else:
            doubtful.add(card)
    rivals = yield from _finding_rivals(free, can_free)
    return Knot(rivals=rivals) if rivals else None


def _finding_rivals(cards: list[Card], can_free: CanFree) -> Work[Cards]:
    """The first of the cards that can't all be freed, less each card that makes no difference."""
    for count in range(2, len(cards) + 1):
        if (yield from can_free(rivals := tuple(cards[:count]))) is False:
            for card in rivals[:-1]:
                others = tuple(each for each in rivals if each != card)
                rivals = others if (yield from can_free(others)) is False else rivals
            return rivals if len(rivals) <= _MOST_RIVALS else ()
    return ()
