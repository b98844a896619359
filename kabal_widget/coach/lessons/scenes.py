"""Reads where a step's cards lie, lines of moves, and the names of what is on the table."""

from typing import Any

from kabal_widget.coach.lessons.entries import Entries, fault, read_items, read_words
from kabal_widget.engine import FormatError, IllegalMove, Position
from kabal_widget.engine.cards import RANK, find_card, read_card, run_length
from kabal_widget.engine.catalogue import read_position
from kabal_widget.engine.errors import quoted
from kabal_widget.engine.game import Game
from kabal_widget.engine.position import refusal
from kabal_widget.language import Phrase

_PILES = ("columns", "foundations", "cells", "stock", "waste")
_OPTIONS = ("turn", "redeal")
SCENE_KEYS = ("deal", *_PILES, *_OPTIONS, "moves")
_AUTO_COMPLETE = "auto-complete"
_MOST_MOVES = 1000


def read_scene(entries: Entries, sample: Position, before: Game | None) -> Game:
    """The game that a step starts with. `sample` is any position of the lesson's game."""
    has_piles = any(key in entries for key in _PILES)
    if "deal" in entries and has_piles:
        raise fault("deal_and_cards")
    if "deal" in entries or has_piles:
        position = _laid_out(entries, sample)
        game = Game.new(entries.get("deal", position.dealt) or position)
    elif before is None:
        raise fault("no_position")
    else:
        entries.refuse(_OPTIONS, without="deal / columns")
        game = _afresh(before)
    return entries.get("moves", lambda moves: _afresh(read_line(game, moves)[-1])) or game


def _afresh(game: Game) -> Game:
    """The same position and score, with nothing to undo."""
    return Game.new(game.position, score=game.score or 0)


def _laid_out(entries: Entries, sample: Position) -> Position:
    columns = entries.each("columns", _read_column)
    if len(columns) > len(sample.columns):
        raise refusal("no_such_column", count=len(sample.columns))
    columns += [([], 0)] * (len(sample.columns) - len(columns))
    data: dict[str, Any] = {"game": sample.game, "columns": [cards for cards, _ in columns]}
    if any(hidden for _, hidden in columns):
        data["face_down"] = [hidden for _, hidden in columns]
    readers = {
        "foundations": _read_foundations,
        "cells": lambda value: _padded(_read_cards(value), len(sample.cells)),
        "stock": _read_cards,
        "waste": _read_cards,
        **dict.fromkeys(_OPTIONS, lambda value: value),
    }
    data |= {key: entries.need(key, read) for key, read in readers.items() if key in entries}
    for key in sorted(data.keys() - sample.to_dict().keys()):
        raise fault("all_face_up") if key == "face_down" else fault("other_game", key=key)
    if not sample.cells:
        _check_runs(columns)
    return read_position(data, partial=True)


def _check_runs(columns: list[tuple[list[str], int]]) -> None:
    """Klondike's own refusal asks for a number of face-down cards, which a lesson doesn't give."""
    for number, (cards, hidden) in enumerate(columns, 1):
        shown = tuple(cards[hidden:])
        if (length := run_length(shown)) < len(shown):
            example = " ".join([*cards[:-length], "|", *cards[-length:]])
            raise fault("no_bar", number=number, cards=" ".join(shown), example=example)


def _read_cards(value: object) -> list[str]:
    return [read_card(word) for word in read_words(value)]


def _padded(cards: list[str], length: int) -> list[str | None]:
    return [*cards, *[None] * (length - len(cards))]


def _read_column(value: object) -> tuple[list[str], int]:
    """The cards, and how many are face down: those before a bar."""
    hidden, _, shown = " ".join(read_words(value)).rpartition("|")
    if hidden and not shown:
        raise fault("top_face_down")
    return _read_cards([hidden, shown]), len(hidden.split())


def _read_foundations(value: object) -> dict[str, int]:
    tops = _read_cards(value)
    heights = {card[1]: RANK[card] for card in tops}
    if len(heights) < len(tops):
        raise fault("foundation_tops")
    return heights


def read_line(start: Game, value: object, auto_play: str = "off") -> tuple[Game, ...]:
    """The game after each of some moves, of which there is at least one."""
    games, moves = [start], read_items(value)
    if len(moves) > _MOST_MOVES:
        raise FormatError(Phrase("formats.limit.moves", most=_MOST_MOVES))
    for number, move in enumerate(moves, 1):
        game, words = games[-1], move.lower().split()
        if len(words) > 2 or (len(words) == 2 and "draw" in words):
            raise fault("no_commas", text=quoted(move))
        try:
            is_finish = move.lower() == _AUTO_COMPLETE
            games.append(game.completed() if is_finish else game.after(move, auto_play))
        except IllegalMove as error:
            raise IllegalMove(error.phrase, number) from None
    if len(games) == 1:
        raise fault("empty")
    return tuple(games[1:])


def read_names(position: Position, value: object) -> tuple[str, ...]:
    """Face-up cards and piles. A kind of pile, such as `foundation`, stands for all of them."""
    names = tuple(name for word in read_words(value) for name in _named(position, word))
    if not names:
        raise fault("empty")
    return names


def read_name(position: Position, value: object) -> str:
    name, *others = read_names(position, value)
    if others:
        raise fault("not_one", text=quoted(value))
    return name


def _named(position: Position, word: str) -> list[str]:
    piles = position.piles()
    if card := find_card(word):
        if not any(card in pile.face_up for pile in piles):
            raise refusal("not_in_sight", card=card)
        return [card]
    if ids := [pile.id for pile in piles if word.lower() in (pile.id.lower(), pile.kind)]:
        return ids
    raise fault("not_name", text=quoted(word), piles=", ".join(pile.id for pile in piles))
