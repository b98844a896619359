"""Short ways to set up a position in a test."""

import random

import pytest

from kabal_widget.core.registry import read_position
from kabal_widget.engine import IllegalMove


def _foundations(text):
    return {card[1]: "A23456789TJQK".index(card[0]) + 1 for card in text.split()}


def klondike_with(*columns, stock="", waste="", up="", **options):
    return _with("klondike", columns, up, stock=stock.split(), waste=waste.split(), **options)


def yukon_with(*columns, up=""):
    return _with("yukon", columns, up)


def _with(game, columns, up, **others):
    """Only the cards named. In a column, those before a `|` are face down."""
    columns = [*columns, *[""] * (7 - len(columns))]
    data = {
        "game": game,
        "columns": [column.replace("|", " ").split() for column in columns],
        "face_down": [len(column.rpartition("|")[0].split()) for column in columns],
        "foundations": _foundations(up),
        **others,
    }
    return read_position(data, partial=True)


def freecell_with(*columns, cells="", up=""):
    """Only the cards named; columns left out are empty."""
    data = {
        "game": "freecell",
        "columns": [column.split() for column in [*columns, *[""] * (8 - len(columns))]],
        "cells": [*cells.split(), None, None, None, None][:4],
        "foundations": _foundations(up),
    }
    return read_position(data, partial=True)


def random_line(position, seed, length):
    """Up to `length` random legal moves from a position."""
    generator, moves = random.Random(seed), []
    while len(moves) < length and (legal := position.legal_moves()):
        moves.append(generator.choice(legal))
        position = position.after(moves[-1])
    return moves


def played(position, moves):
    """The position after moves with commas between them."""
    for move in moves.split(", "):
        position = position.after(move)
    return position


def refusal_of(position, move):
    """The reason that a move is refused. Fails if it is not."""
    with pytest.raises(IllegalMove) as caught:
        position.after(move)
    return caught.value.reason
