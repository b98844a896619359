"""What a loss has made impossible: a knot in words, and pointed out on the table.

Only the knot needs a search. The rest of the words tell where some cards lie, or follow from it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kabal_widget.coach.knots import Knot, lower_in_suit
from kabal_widget.coach.narration import in_a_row, listed, needed_by, paragraph
from kabal_widget.core.cards import RANK, Card, Cards
from kabal_widget.core.language import Phrase
from kabal_widget.core.marks import Marks
from kabal_widget.core.piles import cards_over, pile_with
from kabal_widget.core.position import Position
from kabal_widget.core.rules.moving import gap_takes
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.core.rules.wording import column_words
from kabal_widget.core.shortcuts import can_lift

#: With no more cards than this to go up first, a player will ask why a card can't follow them.
_FEW_LOWER_CARDS = 2


class Cause(NamedTuple):
    phrase: Phrase
    #: The cards that it says can never move.
    blocked: Cards
    #: The cards that it is about, and from each an arrow to the cards that could take it.
    subjects: Cards
    arrows: tuple[tuple[Card, Card], ...]

    def marks(self, position: Position) -> Marks:
        """For the lost position, or a later one."""
        return Marks.of_cards(position.piles(), self.subjects, self.arrows)


def cause_of(position: Position, knot: Knot, *, is_deal: bool) -> Cause:
    when = _because("in_deal" if is_deal else "after_move")
    if knot.rivals:
        return _of_rivals(position, knot, when)
    card = str(knot.stuck)
    if _is_next_up(position, card) and (over := cards_over(position.piles(), card)):
        # If its cover ever left, the card would go up.
        lead = _because("pinned", when=when, card=card, cover=over[0])
        return _with_needs(position, over[0], lead, (card, over[0]))
    return _with_needs(position, card, _what_stays(position, card, when), (card,))


def _because(name: str, **arguments: object) -> Phrase:
    return Phrase(f"cause.{name}", **arguments)


def _is_next_up(position: Position, card: Card) -> bool:
    if isinstance(position, RulesPosition) and position.cards_go_up:
        return card in position.wanted_up
    return False


def _of_rivals(position: Position, knot: Knot, when: Phrase) -> Cause:
    first, *others = rivals = knot.rivals
    kind = "removed" if pile_with(position.piles(), first).kind == "slot" else "moved"
    sentences = [_because(f"rivals.{kind}", when=when, cards=listed(rivals), count=len(others))]
    takers = position.takers(first)
    if not all(position.takers(each) == takers for each in others):
        takers = ()
    if takers:
        named = {"need": needed_by(position, first), "places": _places(position, takers, None)}
        sentences.append(_because("all_need", count=len(others), **named))
    if knot.stuck:
        sentences.append(_because("under_rivals", card=knot.stuck, count=len(others)))
    arrows = tuple((card, taker) for card in rivals for taker in takers)
    return Cause(paragraph(*sentences), (knot.stuck,) if knot.stuck else (), rivals, arrows)


def _what_stays(position: Position, card: Card, when: Phrase) -> Phrase:
    pile = pile_with(position.piles(), card)
    is_hidden = card not in pile.face_up and pile.kind != "stock"
    subject = _because("face_down", card=card) if is_hidden else listed((card,))
    named = {"when": when, "card": card, "subject": subject}
    under = pile.cards[: pile.cards.index(card)]
    if pile.kind in ("stock", "waste"):
        return _because("never_drawn" if _is_next_up(position, card) else "stays_in_stock", **named)
    if pile.kind == "slot":
        return _because("never_removed", **named)
    if not under:
        return _because("stays_in", pile=pile.the_name, **named)
    if len(under) <= pile.face_down:
        return _because("hides", count=len(under), pile=pile.the_name, **named)
    return _because("buries", under=min(under[pile.face_down :], key=RANK.__getitem__), **named)


def _with_needs(position: Position, card: Card, lead: Phrase, blocked: Cards) -> Cause:
    """Tells what would let a card leave, and where that is."""
    if _is_next_up(position, card):  # only the stock keeps it from going up
        return Cause(paragraph(lead), blocked, (card,), ())
    takers = tuple(each for each in position.takers(card) if each in position.cards())
    sentences = [lead, *_needs(position, card, takers), *_competition(position, card)]
    lower = lower_in_suit(position, card)
    if lower and (card in cards_over(position.piles(), lower[0]) or not lower[_FEW_LOWER_CARDS:]):
        place = _where(position, lower[0], card)
        named = {"lower": lower[0], "place": Phrase(place.key, count=1, **place.arguments)}
        sentences.append(_because("cannot_go_up", card=card, **named))
    return Cause(paragraph(*sentences), blocked, (card,), tuple((card, each) for each in takers))


def _needs(position: Position, card: Card, takers: Cards) -> Iterator[Phrase]:
    is_in_slot = pile_with(position.piles(), card).kind == "slot"
    if position.rules.foundations == "one" if position.rules else is_in_slot and not takers:
        yield _because("never_fits", card=card)
        return
    room = [_because("gap", **column_words(position.rules))] * _fits_a_gap(position, card)
    room += [_because("cell")] * bool(position.cells)
    ways = [needed_by(position, card), *room] if takers else room
    if ways:
        needs = _because(
            "needs", card=card, count=len(ways), ways=in_a_row(ways, "narration.either")
        )
        places = _places(position, takers, card) if takers else None
        yield _because("because", needs=needs, places=places) if places else needs


def _fits_a_gap(position: Position, card: Card) -> bool:
    return isinstance(position, RulesPosition) and gap_takes(position, card)


def _competition(position: Position, card: Card) -> Iterator[Phrase]:
    """Among slots, the cards over a card use up the partners that it needs itself."""
    piles, takers = position.piles(), position.takers(card)
    if takers and pile_with(piles, card).kind == "slot":
        over = tuple(each for each in cards_over(piles, card) if position.takers(each) == takers)
        if over:
            need = needed_by(position, card)
            yield _because("go_first", cards=listed(over), count=len(over), need=need)


def _places(position: Position, takers: Cards, needy: Card | None) -> Phrase:
    """Where the takers of a `needy` card lie. Cards in one place share their words."""
    places = [
        (needy and _why_not_taken(position, each, needy)) or _where(position, each, needy)
        for each in takers
    ]
    parts = []
    for index, place in enumerate(places):
        if place not in places[:index]:
            alike = tuple(card for card, own in zip(takers, places, strict=True) if own == place)
            counted = Phrase(place.key, count=len(alike), **place.arguments)
            parts.append(_because("lies", cards=listed(alike), place=counted))
    return in_a_row(parts, "cause.and")


def _why_not_taken(position: Position, taker: Card, needy: Card) -> Phrase | None:
    """Of a taker that seems within reach. Each answer follows from the needy card being stuck."""
    piles, rules = position.piles(), position.rules
    pile, own = pile_with(piles, taker), pile_with(piles, needy)
    is_lifted = own.kind == "column" and can_lift(position, needy)
    if own.kind == "slot":
        if taker in cards_over(piles, needy):
            return _because("is.first", needy=needy)
        is_beneath = needy in cards_over(piles, taker)
        return _because("is.blocked" if is_beneath else "is.mistimed", needy=needy)
    if pile.kind in ("stock", "waste"):
        is_always_lifted = is_lifted and rules and rules.move == "run" and rules.has_waste
        return _because("is.stranded" if is_always_lifted else "is.late")
    if pile.kind == "column" and pile != own and taker == pile.cards[-1]:
        if is_lifted:
            return _because("is.too_far", size=len(position.lift(needy)[1]))
        is_in_stock = own.kind in ("stock", "waste")
        return _because("is.undrawn" if is_in_stock else "is.mistimed", needy=needy)
    return None


def _where(position: Position, card: Card, needy: Card | None) -> Phrase:
    piles = position.piles()
    pile, over = pile_with(piles, card), cards_over(piles, card)
    if pile.kind == "foundation":
        return _because("is.up")
    if needy in over:
        return _because("is.beneath", needy=needy)
    if needy and card in cards_over(piles, needy):
        return _because("is.above", needy=needy)
    if pile.kind not in ("column", "slot"):
        return _because("is.in", pile=pile.the_name)
    if card not in pile.face_up:
        return _because("is.hidden", pile=pile.the_name)
    if not over or pile.kind == "slot":
        return _because("is.covered" if over else "is.free")
    return _because("is.taken" if card in position.takers(over[0]) else "is.under", cover=over[0])
