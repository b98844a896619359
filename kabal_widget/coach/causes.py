"""Why a move loses. Whatever is said here has been played out by the rules.

The best cause is a card that can never be played again, for a reason that can be seen. Failing
that, it is the step of a win that the move has made impossible.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kabal_widget.coach.narration import listed, move_words, paragraph
from kabal_widget.core.best_first import best_first, single_moves
from kabal_widget.core.cards import RANK, Card, Cards
from kabal_widget.core.errors import IllegalMove
from kabal_widget.core.language import Phrase, joined
from kabal_widget.core.moves import COLUMNS, Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES
from kabal_widget.core.relative_moves import GAP, Aim, aims_of, move_for
from kabal_widget.core.shortcuts import drawn_positions, steps_from
from kabal_widget.runtime import Work

#: A dead end that is larger than this isn't gone through.
MOST_POSITIONS = 2500
_SLICE_POSITIONS = 64
#: The refusals that are clearer when it is just said where their card lies.
_OUT_OF_REACH = (
    *("covered", "one_at_a_time", "cell_holds_one", "already_there"),
    *("not_in_sight", "not_a_place", "stays_up"),
)


class Cause(NamedTuple):
    phrase: Phrase
    #: Those that it speaks of.
    cards: Cards = ()
    #: Whether it names the move that should have been made.
    gives_away: bool = False


class DeadEnd(NamedTuple):
    """Every position that can still be reached, and every card that is played on the way."""

    positions: list[Position]
    played: set[Card]


def explaining(before: Position, move: Move, win: Sequence[Move]) -> Work[Cause]:
    """Of a move that is known to lose, beside a win from the position before it."""
    after = before.after(move)
    cause: Cause | None = GAMES[after.game].trap(after)
    if cause:
        return cause
    dead_end = None if after.has_twins else (yield from exploring(after))
    if not dead_end:
        return _where_the_win_breaks(before, move, win)
    played = dead_end.played.union(_cards_played(before, move))
    if not after.cards_go_up:  # the stock and the waste need not be played then
        played.update(after.stock, after.waste)
    for cards in (_cards_played(*step) for step in steps_from(before, win)):
        if card := next((each for each in cards if each not in played), None):
            cause = _why_it_stays(card, cards, dead_end)
            break
    if not cause:
        cause = _where_the_win_breaks(before, move, win)
        for card in (each for each in cause.cards[:1] if each not in played):
            cause = cause._replace(phrase=paragraph(cause.phrase, _because("never", card=card)))
    return cause


def exploring(start: Position) -> Work[DeadEnd | None]:
    found = DeadEnd([start], set())

    def ways(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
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
    if not takers or in_deck & dead_end.played or any(_lies_free(now, each) for each in takers):
        return None
    places = [
        _because("is.stranded", card=each) if each in in_deck else _whereabouts(now, each)
        for each in takers
    ]
    said = _because("takers", card=cards[-1], count=len(takers), places=joined("cause.and", places))
    cells = [pile.cards for pile in now.piles() if pile.kind == "cell"]
    notes = [Phrase("refusals.cells_full")] if cells and all(cells) else []
    return Cause(paragraph(phrase, said, *notes), cards + takers)


# The step of a win that fails.


def _where_the_win_breaks(before: Position, played: Move, win: Sequence[Move]) -> Cause:
    """The win's moves are tried after the move that was played."""
    position, (done,) = before.after(played), aims_of(before, [played])
    aims = list(aims_of(before, win))
    skipped = aims.index(done) if done in aims else None
    for index, (along, move) in enumerate(steps_from(before, win)):
        try:
            position = position if index == skipped else _after_aim(position, aims[index])
        except IllegalMove as error:
            why, words = _obstacle(position, aims[index], error), move_words(along, move)
            said = _because("later" if index else "at_once", move=words, why=why)
            return Cause(said, _cards_of(aims[index]), gives_away=not index)
    return Cause(_because("unfinished", move=move_words(before, win[0])), gives_away=True)


def _cards_of(aim: Aim) -> Cards:
    names = (aim.card, aim.to) if isinstance(aim, Move) else aim
    return tuple(name for name in names if name and name in RANK)


def _after_aim(position: Position, aim: Aim) -> Position:
    """With the draws that it takes to reach its cards, since the move may have shifted them."""
    wanted = tuple(card for card in _cards_of(aim) if _is_in_deck(position, card))
    options = drawn_positions(position) if wanted else [position]
    ready = next((at for at in options if not any(_refusal(at, card) for card in wanted)), None)
    if ready is None:
        raise IllegalMove(_because("not_drawn", count=len(wanted), cards=listed(wanted)))
    move = move_for(aim, ready)
    return ready.after(move) if move else ready


def _obstacle(position: Position, aim: Aim, error: IllegalMove) -> Phrase:
    if isinstance(aim, Move) and aim.to in COLUMNS and not _refusal(position, str(aim.origin)):
        target = next(pile for pile in position.piles() if pile.id == aim.to)
        return _because("ends_in", pile=target.the_name, card=target.cards[-1])
    if isinstance(aim, tuple) and aim[1] in RANK and not _lies_free(position, aim[1]):
        return _whereabouts(position, aim[1])
    if error.code.removeprefix("refusals.") in _OUT_OF_REACH and not position.has_twins:
        return _whereabouts(position, str(error.phrase.arguments["card"]))
    if isinstance(aim, tuple) and aim[1] == GAP and all(position.columns):
        return _because("no_gap")
    return error.phrase


# Where a card lies.


def _is_in_deck(position: Position, card: Card) -> bool:
    """In the stock or the waste. Of equal cards, the one meant is on the table."""
    return card in (*position.stock, *position.waste) and not position.has_twins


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


def _lies_free(position: Position, card: Card) -> bool:
    return _whereabouts(position, card).key == "cause.is.free"


def _whereabouts(position: Position, card: Card) -> Phrase:
    pile = next((pile for pile in position.piles() if card in pile.cards), None)
    if pile is None:
        return _because("is.gone", card=card)
    if pile.kind == "foundation":
        return _because("is.up", card=card)
    if pile.kind in ("stock", "waste", "cell"):
        return _because("is.in", card=card, pile=pile.the_name)
    if card not in pile.face_up:
        return _because("is.hidden", card=card, pile=pile.the_name)
    cover = _cover(position, card)
    return _because("is.under", card=card, cover=cover) if cover else _because("is.free", card=card)
