"""One FreeCell win and one Klondike win, written as other programs and courses write them."""

import json
from itertools import pairwise, zip_longest

from kabal_widget.core.cards import DECK, RANK, SUITS
from kabal_widget.core.moves import CELLS, COLUMNS
from kabal_widget.engine import freecell
from kabal_widget.formats import to_pyksolve, to_standard_notation
from kabal_widget.readers.reading import read_line
from tests.readers.texts import BOARD, DEAL_1, TURN_3, positions_along, sample, turn_3_win

RUNS = read_line(sample("deal-1-snx.txt"), DEAL_1).moves
SINGLES = tuple(
    single
    for position, move in zip(positions_along(DEAL_1, RUNS), RUNS, strict=False)
    for single in position.unfold(move)
)
KLONDIKE_WIN = turn_3_win()
SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
NAMES = dict(zip(SUITS, ("club", "diamond", "heart", "spade"), strict=True))
RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"


def lines(each):
    return "".join(f"{line}\n" for line in each)


def ten(card):
    return card.replace("T", "10")


def suit_first(card, ace=1):
    return f"{card[1]}{RANK[card] - 1 + ace}"


def course_board(position, ace):
    return lines(" ".join(suit_first(card, ace) for card in each) for each in position.columns)


def in_words(start, moves, spell, *, cell, gap, onto, up):
    """A line for each move, by the form for its kind of place."""
    for position, move in zip(positions_along(start, moves), moves, strict=False):
        form, column, under = cell if move.to in CELLS else up, None, ()
        if move.to in COLUMNS:
            under = position.columns[column := COLUMNS.index(move.to)]
            form = onto if under else gap
        yield form.format(card=spell(move.card), onto=under and spell(under[-1]), column=column)


def patsolve(start, moves):
    forms = {"cell": "{card} to temp", "gap": "{card} to empty pile", "up": "{card} out"}
    return lines(in_words(start, moves, str, onto="{card} to {onto}", **forms))


def course_words(start, moves):
    forms = {"cell": "freecell {card}", "gap": "newstack {card}", "up": "foundation {card}"}
    written = in_words(start, moves, suit_first, onto="stack {card} {onto}", **forms)
    return lines([len(moves), *written])


def course_sentences(start, moves):
    places = {"cell": "Free cell", "up": "Foundation", "gap": "stack {column}"}
    forms = {kind: "move card {card} to " + place for kind, place in places.items()}
    written = in_words(start, moves, lambda card: suit_first(card, 0), onto=forms["gap"], **forms)
    return lines([f"Solution Length: {len(moves)} ", *written])


def planned(card):
    return NAMES[card[1]] + ten(card[0])


def pddl(position):
    facts = [f"(cellspace N{position.cells.count(None)}) (colspace N{position.columns.count(())})"]
    for column in filter(None, position.columns):
        facts.append(f"(bottomcol {planned(column[0])}) (clear {planned(column[-1])})")
        facts += [f"(on {planned(x)} {planned(y)})" for y, x in pairwise(column)]
    facts += [f"(incell {planned(card)})" for card in position.cells if card]
    for suit, height in enumerate(position.foundations):
        top = planned(DECK[4 * height - 4 + suit]) if height else f"{NAMES[SUITS[suit]]}0"
        facts.append(f"(home {top})")
    opening = [
        "; a task (on c2 d3)",
        "; c2 d3",
        "; h2 s3 ...",
        "(define (problem task)",
        "(:domain freecell)",
        "(:init",
    ]
    return lines([*opening, *facts, ")", "(:goal (and (home spadeK))))"])


def plan(start, moves):
    """Only the cards that tell the move are right."""
    forms = {"cell": "(sendtofree {card} x n1 n0)", "gap": "(sendtonewcol {card} x n1 n0)"}
    forms |= {"onto": "(move {card} spade0 {onto})", "up": "(sendtohome-b {card} x n0 n1)"}
    return lines([*in_words(start, moves, planned, **forms), "; cost = 9 (unit cost)"])


def pipe_table(start, moves):
    """Each ace goes up by itself, but for the first move."""
    rows = []
    for word, move in zip(to_standard_notation(start, moves).split(), moves, strict=True):
        if rows and RANK[move.card] == 1 and move.to == "f":
            rows[-1][-1].append(move.card)
        else:
            rows.append([str(len(rows) + 1), word[:2], move.card, "e", []])
    return lines("|".join([*row[:-1], ";".join(row[-1])]) for row in rows)


def kpat(start, moves, current, names, options=""):
    """Turning the waste over is a step of its own."""
    states, last = [], {}
    for position, move in zip_longest(positions_along(start, moves), moves):
        piles = {names[pile.id]: (pile.cards, pile.face_down) for pile in position.piles()}
        states.append((piles, len(states) - sum(each[1] is None for each in states) == current))
        if move and move.card is None and not position.stock:
            turned = {"pile": ((), 0), "talon": (position.waste[::-1], len(position.waste))}
            states.append((piles | turned, None))
    text = ['<?xml version="1.0" encoding="UTF-8"?>']
    text.append(f'<kpat-game game-type="{start.game}"{options} deal-number="1">')
    for piles, is_current in states:
        text.append('\t<state current="true">' if is_current else "\t<state>")
        for name, (cards, hidden) in piles.items():
            for place, card in enumerate(cards):
                before, last[card] = last.get(card, (None,) * 3), (name, place, place < hidden)
                turn = f' turn="face-{"down" if place < hidden else "up"}"'
                rank, turn = RANK_NAMES.split()[RANK[card] - 1], turn * (before[2] != last[card][2])
                if before != last[card]:
                    element = f'<card suit="{NAMES[card[1]]}s" rank="{rank}"{turn}/>'
                    text.append(f'\t\t<move pile="{name}" position="{place}">{element}</move>')
        text.append("\t</state>")
    return lines([*text, "</kpat-game>"])


TARGETS = {f"f{suit}": f"target{3 - index}" for index, suit in enumerate(SUITS)}
KPAT_FREECELL = TARGETS | {place: f"freecell{index}" for index, place in enumerate(CELLS)}
KPAT_FREECELL |= {place: f"store{index}" for index, place in enumerate(COLUMNS)}
KPAT_KLONDIKE = TARGETS | {place: f"play{index}" for index, place in enumerate(COLUMNS)}
KPAT_KLONDIKE |= {"stock": "talon", "waste": "pile"}


def klondike_steps():
    """Each card move: the draws before it, the new passes among those, its source and effect."""
    draws = passes = 0
    for position, move in zip(positions_along(TURN_3, KLONDIKE_WIN), KLONDIKE_WIN, strict=False):
        if move.card is None:
            draws, passes = draws + 1, passes + (not position.stock)
        else:
            yield draws, passes, position.effect(move)
            draws = passes = 0


def letters(suits, *, counts_passes):
    names = dict(
        zip(("waste", *(f"f{suit}" for suit in suits), *COLUMNS), "ABCDEFGHIJKL", strict=False)
    )
    return " ".join(
        "@" * (draws + passes * counts_passes) + names[effect.source.id] + names[effect.target.id]
        for draws, passes, effect in klondike_steps()
    )


def lonelybot():
    names = {"waste": "D"} | {f"f{suit}": sign for suit, sign in SIGNS.items()}
    words = []
    for draws, passes, ((card, *_), *piles, _, _, _, _, _) in klondike_steps():
        source, to = (names.get(pile.id, pile.id[1:]) for pile in piles)
        words += ["="] * (draws + passes) + [f"{ten(card[0])}{SIGNS[card[1]]}:{source}▸{to}"]
    return "  ".join(words)


def klondike_replay(diagram):
    for draws, _, (moved, source, target, turned, *_) in klondike_steps():
        places = (f"tableau {p.id[1:]}" if p.kind == "column" else p.kind for p in (source, target))
        cards = f"{len(moved)} cards" if moved[1:] else moved[0]
        opening = f"Draw {draws} time{'s' * (draws > 1)} and move" if draws else "Move"
        flip = f" and flip tableau {source.id[1:]}" * len(turned)
        yield from (
            "-" * 40,
            "{} {} from {} on to {}{}".format(opening, cards, *places, flip),
            "",
            diagram,
        )


DIAGRAM, _, _SHORT_MOVES = sample("deal-1-turn-3-pyksolve.txt").partition("SolveResult")
SHORT_MOVES = _SHORT_MOVES.partition("\n")[2]
DECK_DIGITS = to_pyksolve(TURN_3)
SMALL = freecell.deal(1, ranks=7)
_IN_ORDER = [card for row in zip_longest(*DEAL_1.columns) for card in row if card]
_PILES = [[ten(card).replace("Q", "12") for card in column] for column in DEAL_1.columns]

#: Each text that has its own board, with that and its moves.
GAMES = {
    "deck line": (" ".join(map(ten, _IN_ORDER)) + "\n", DEAL_1, ()),
    "ace as 0": (course_board(SMALL, 0), SMALL, ()),
    "ace as 1": (course_board(DEAL_1, 1), DEAL_1, ()),
    "solvitaire": (json.dumps({"tableau piles": _PILES, "cells": []}) + "\n", DEAL_1, ()),
    "patsolve": (BOARD + patsolve(DEAL_1, SINGLES), DEAL_1, SINGLES),
    "course words": (course_board(DEAL_1, 1) + course_words(DEAL_1, SINGLES), DEAL_1, SINGLES),
    "course sentences": (
        course_board(DEAL_1, 0) + course_sentences(DEAL_1, SINGLES),
        DEAL_1,
        SINGLES,
    ),
    "pddl": (pddl(DEAL_1) + plan(DEAL_1, SINGLES), DEAL_1, SINGLES),
    "pipe table": (BOARD + pipe_table(DEAL_1, RUNS), DEAL_1, RUNS),
    "catalogue": ("#1 by Ada\n" + to_standard_notation(DEAL_1, RUNS), DEAL_1, RUNS),
    "f for home": (
        BOARD + to_standard_notation(DEAL_1, SINGLES).replace("h", "f").upper(),
        DEAL_1,
        SINGLES,
    ),
    "kpat freecell": (kpat(DEAL_1, RUNS, 0, KPAT_FREECELL), DEAL_1, RUNS),
    "kpat klondike": (
        kpat(TURN_3, KLONDIKE_WIN, 0, KPAT_KLONDIKE, ' game-type-options="3"'),
        TURN_3,
        KLONDIKE_WIN,
    ),
    "command": (
        f'./KlondikeSolver -dc 3 /deck "{DECK_DIGITS[:70]}\n{DECK_DIGITS[70:]}" /R\n',
        TURN_3,
        (),
    ),
    "replay": (
        lines([DIAGRAM, "Solved in 99 moves. Took 9 ms.", *klondike_replay(DIAGRAM), SHORT_MOVES]),
        TURN_3,
        KLONDIKE_WIN,
    ),
    "minimal klondike": (
        f"Deal: {DECK_DIGITS}\n\n  A        B  C  D  E\n\n  F  G  H\n+QH 7H 5D\n\n"
        f"Moves: {letters('CDSH', counts_passes=False)}\n\n(Deal Result: Solved Moves: 12)\n",
        TURN_3,
        KLONDIKE_WIN,
    ),
    "lonelybot's letters": (
        lines([DECK_DIGITS, letters("HDCS", counts_passes=True)]),
        TURN_3,
        KLONDIKE_WIN,
    ),
    "lonelybot": (
        f"{DECK_DIGITS}\nRun in 0.2 ms\nStatistic\nTotal visit: 12\nSolvable in 89 moves\n\n"
        f"PS A♥, R 5♠, \n\n{lonelybot()}\n\n{letters('HDCS', counts_passes=True)}\n",
        TURN_3,
        KLONDIKE_WIN,
    ),
}
