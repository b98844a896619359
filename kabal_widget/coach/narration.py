"""Moves in words."""

from kabal_widget.engine import Move, Position
from kabal_widget.engine.game import Game
from kabal_widget.engine.moves import COLUMNS, FOUNDATION
from kabal_widget.language import Phrase, joined

#: Of more cards than this going up together, only the number is said.
_MOST_NAMED = 4


def destination(position: Position, move: Move) -> Phrase:
    """Where a resolved move goes: "onto the 8 of spades", "to free cell 2"."""
    if move.to == FOUNDATION:
        return Phrase("narration.to_foundation")
    pile = next(pile for pile in position.piles() if pile.id == move.to)
    if pile.cards:
        return Phrase("narration.onto", card=pile.cards[-1])
    return Phrase("narration.to_gap" if move.to in COLUMNS else "narration.to_pile", pile=pile.name)


def move_words(position: Position, move: Move) -> Phrase:
    """A resolved move: "7 of hearts onto the 8 of spades". It names no card that the move turns."""
    if move.card is None:
        return Phrase("narration.draw" if position.stock else "narration.new_pass")
    others = len(position.lift(move.card)[1]) - 1
    key = "narration.run" if others else "narration.card"
    return Phrase(key, card=move.card, count=others, where=destination(position, move))


def told(position: Position, move: Move) -> Phrase:
    """A resolved move, and the card that it turns up."""
    words, after = move_words(position, move), position.after(move)
    if move.card is None:
        return Phrase("narration.shows", move=words, card=after.waste[-1])
    for column, hidden, now in zip(after.columns, position.face_down, after.face_down, strict=True):
        if now < hidden:
            return Phrase("narration.turns", move=words, card=column[now])
    return words


def progress(game: Game, since: int) -> Phrase:
    """What has happened since so many moves were played, which is one action."""
    first, *followers = game.moves_since(since)
    sentences = [told(game.at(since).position, first)]
    if len(followers) > _MOST_NAMED:
        sentences.append(Phrase("narration.many_went_up", count=len(followers)))
    elif followers:
        cards = [Phrase("narration.the_card", card=move.card) for move in followers]
        sentences.append(Phrase("narration.went_up", cards=joined("narration.comma", cards)))
    if game.position.is_won:
        sentences.append(Phrase("narration.won", count=game.played))
    elif not game.position.legal_moves():
        sentences.append(Phrase("narration.stuck"))
    return paragraph(*sentences)


def taken_back(game: Game) -> Phrase:
    move = move_words(game.position, game.at(game.played + 1).moves_since(game.played)[0])
    return paragraph(Phrase("narration.taken_back", move=move))


def paragraph(*phrases: Phrase) -> Phrase:
    """The phrases as sentences, one after another."""
    return joined("narration.space", [Phrase("narration.sentence", text=each) for each in phrases])
