"""Why a move loses: a card that can never be played again. That has been played out by the rules.

Where there is no such card, or too many positions to tell, no cause is given.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kabal_widget.coach.narration import paragraph
from kabal_widget.core.best_first import best_first, single_moves
from kabal_widget.core.cards import RANK, Card, Cards
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.language import Phrase, joined
from kabal_widget.core.moves import COLUMNS, Move, move_of
from kabal_widget.core.position import Position
from kabal_widget.core.registry import methods_for
from kabal_widget.core.shortcuts import is_legal, steps_from
from kabal_widget.runtime import Work

#: A dead end that is larger than this isn't gone through.
MOST_POSITIONS = 2500
_SLICE_POSITIONS = 64


class Cause(NamedTuple):
    phrase: Phrase
    #: Those that it speaks of.
    cards: Cards = ()


class DeadEnd(NamedTuple):
    """Every position that can still be reached, and every card that is played on the way."""

    positions: list[Position]
    played: set[Card]


def explaining(before: Position, move: Move, win: Sequence[Move]) -> Work[Cause | None]:
    """Of a move that is known to lose, beside a win from the position before it."""
    after = before.after(move)
    cause: Cause | None = methods_for(after).trap(after)
    if cause:
        return cause
    dead_end = None if after.has_twins else (yield from exploring(after))
    if not dead_end:
        return None
    played = dead_end.played.union(_cards_played(before, move))
    if not after.cards_go_up:  # the stock and the waste need not be played then
        played.update(after.stock, after.waste)
    for cards in (_cards_played(*step) for step in steps_from(before, win)):
        if card := next((each for each in cards if each not in played), None):
            stays = Cause(_because("stays", card=card), (card,))
            return _why_it_stays(card, cards, dead_end) or stays
    return None


def exploring(start: Position) -> Work[DeadEnd | None]:
    found = DeadEnd([start], set())

    def ways(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
        found.played.update(_shifted_whole(position))
        for moves, after in single_moves(position):
            found.played.update(_cards_played(position, *moves))
            yield moves, after

    for count, node in enumerate(best_first(start, ways, lambda _: 0), 1):
        found.positions.append(node.position)
        if count == MOST_POSITIONS:
            return None
        if count % _SLICE_POSITIONS == 0:
            yield None
    return found


def _because(name: str, **arguments: object) -> Phrase:
    return Phrase(f"cause.{name}", **arguments)


def _cards_played(position: Position, move: Move) -> Cards:
    """Those that move, and the one that they are paired with."""
    if move.origin is None:
        return ()
    return (*position.lift(move.origin)[1], *([move.to] if move.to in RANK else []))


def _shifted_whole(position: Position) -> Iterator[Card]:
    """The cards that could move with their whole column, which `legal_moves` leaves out."""
    if () in position.columns:
        gap = COLUMNS[position.columns.index(())]
        for column in filter(None, position.columns):
            yield from column if is_legal(position, move_of(column[0], gap)) else ()


# A card that can never be played.


def _why_it_stays(card: Card, company: Cards, dead_end: DeadEnd) -> Cause | None:
    """A win plays the card in this company."""
    now = dead_end.positions[0]
    if _is_in_deck(now, card):
        if all(_refusal(each, card) for each in dead_end.positions):
            return Cause(_because("never_drawn", card=card), (card,))
    elif (cover := _cover(now, card)) and cover not in company:
        if cover in dead_end.played or _cover(now, cover):
            return None
        pinned = _because("pinned", card=card, cover=cover)
        return _for_lack_of_takers(pinned, (card, cover), dead_end)
    elif _refusal(now, card):
        return None
    return _for_lack_of_takers(_because("stays", card=card), (card,), dead_end)


def _for_lack_of_takers(phrase: Phrase, cards: Cards, dead_end: DeadEnd) -> Cause | None:
    """Of the last card. None if one of its takers can be had, so that they aren't the reason."""
    now = dead_end.positions[0]
    takers = tuple(each for each in now.takers(cards[-1]) if each not in cards)
    in_deck = {each for each in takers if _is_in_deck(now, each)}
    if not takers or in_deck & dead_end.played:
        return None
    if any(_can_take(position, each) for position in dead_end.positions for each in takers):
        return None
    places = [
        _because("is.stranded", card=each) if each in in_deck else _whereabouts(now, each)
        for each in takers
    ]
    said = _because("takers", card=cards[-1], count=len(takers), places=joined("cause.and", places))
    cells = [pile.cards for pile in now.piles() if pile.kind == "cell"]
    notes = [Phrase("refusals.cells_full")] if cells and all(cells) else []
    return Cause(paragraph(phrase, said, *notes), cards + takers)


# Where a card lies.


def _is_in_deck(position: Position, card: Card) -> bool:
    return card in (*position.stock, *position.waste)


def _refusal(position: Position, card: Card) -> IllegalMove | None:
    """Why it can't be picked up, if it can't."""
    try:
        position.lift(card)
    except IllegalMove as error:
        return error
    return None


def _cover(position: Position, card: Card) -> Card | None:
    """The card that lies on it in a column, or the one that the rules say is in its way."""
    for column in position.columns:
        if card in column:
            return (*column, None)[column.index(card) + 1]
    error = _refusal(position, card)
    return (
        str(error.phrase.arguments["cover"]) if error and error.code == "refusals.covered" else None
    )


def _can_take(position: Position, card: Card) -> bool:
    """Whether a card lies where another could be put on it, or paired with it."""
    if position.columns:
        return any(card in column[-1:] for column in position.columns)
    return _refusal(position, card) is None


def _whereabouts(position: Position, card: Card) -> Phrase:
    pile = next((pile for pile in position.piles() if card in pile.cards), None)
    if pile is None:
        return _because("is.gone", card=card)
    if pile.kind == "foundation":
        return _because("is.up", card=card)
    if pile.kind in ("stock", "waste", "cell", "reserve"):
        return _because("is.in", card=card, pile=pile.the_name)
    if card not in pile.face_up:
        return _because("is.hidden", card=card, pile=pile.the_name)
    return _because("is.under", card=card, cover=_cover(position, card))
