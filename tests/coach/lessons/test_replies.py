"""Tries the short lines of every built-in task, and checks what each reply says of the table."""

from collections import defaultdict
from itertools import pairwise

import pytest

from kabal_widget import lessons
from kabal_widget.coach.lessons.attempt import Attempt
from kabal_widget.coach.lessons.course import Play
from kabal_widget.coach.lessons.prose import Prose, plain
from kabal_widget.coach.lessons.reading import built_in
from kabal_widget.core.cards import RANK
from kabal_widget.core.moves import COLUMNS, Move
from kabal_widget.core.shortcuts import is_legal

#: So many moves are tried from the start, and from each point of the author's answer.
DETOUR = 3


def every_move(position):
    """Also a whole column to an empty one, which `legal_moves` leaves out as pointless."""
    columns = list(zip(COLUMNS, position.columns, strict=False))
    shifts = (
        Move(f"{source}:{cards[0]}", gap)
        for source, cards in columns
        for gap, there in columns
        if cards and not there
    )
    return dict.fromkeys([*position.legal_moves(), *(m for m in shifts if is_legal(position, m))])


def replies_to_short_lines(step):
    """Each reply in the author's words, with the games that get it."""
    replies, seen = defaultdict(list), set()
    games = [step.start, *step.task.answer[:-1]]
    for _ in range(DETOUR if len(games) < 5 else 1):
        games, earlier = [], games
        for game in earlier:
            for move in every_move(game.position):
                attempt = Attempt(step)
                attempt.history = game
                reached = (attempt.play([move]) or [attempt.table])[0]
                if attempt.feedback is None and (key := reached.position.key) not in seen:
                    seen.add(key)
                    games.append(reached)
                elif attempt.feedback and isinstance(attempt.feedback.words, Prose):
                    replies[plain(attempt.feedback.words, "en")].append(reached)
    replies[plain(step.success, "en")].append(step.end)
    return replies


def can(*moves):
    return lambda game: all(is_legal(game.position, move) for move in moves)


def cannot(*moves):
    return lambda game: not any(is_legal(game.position, move) for move in moves)


def limit(cards):
    return lambda game: game.position.run_limit() == cards


def turned(count):
    return lambda game: sum(game.start.face_down) - sum(game.position.face_down) == count


def size_of_last_move(game):
    return len(game.undone().position.lift(game.moves[-1].card)[1])


def moved(count):
    return lambda game: size_of_last_move(game) == count


def takes_from_the_run(start, move, *, to_gap):
    """From the first column, to an empty column or else onto a card."""
    move = start.resolve(move)
    if move.card not in start.columns[0] or move.to not in COLUMNS:
        return False
    return to_gap == (not start.columns[COLUMNS.index(move.to)])


def more_can_move(*, to_gap):
    def claim(game):
        start, (move,) = game.start, game.moves
        alike = [m for m in start.legal_moves() if takes_from_the_run(start, m, to_gap=to_gap)]
        most = max(len(start.lift(each.card)[1]) for each in alike)
        return takes_from_the_run(start, move, to_gap=to_gap) and size_of_last_move(game) < most

    return claim


def is_beside_the_task(*, to_gap):
    return lambda game: not takes_from_the_run(game.start, game.moves[-1], to_gap=to_gap)


def queens_on_kings(position):
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return {(under, on) for under, on in pairs if (under[0], on[0]) == ("K", "Q")}


def cards_moved(game):
    return {move.card for move in game.moves}


def on_top(card):
    return lambda game: card in [column[-1] for column in game.position.columns if column]


def under_in_waste(card, count):
    return lambda game: game.position.waste[::-1].index(card) == count


def is_stuck(game):
    return not game.position.legal_moves()


def is_won(game):
    return game.position.is_won


def advice(_):
    """The reply gives advice, or states a rule, and says nothing of the table."""
    return True


#: test_built_in.py and the games' test_lesson.py prove these by search.
loses = advice

#: By words that only one reply has, or only replies that say the same.
CLAIMS = {
    "Your first move": lambda game: game.played == 1,
    "One up, 51 to go": lambda game: sum(game.position.foundations) == 1,
    "an ace is of no use": on_top("AH"),
    "must wait for the 5": cannot("6H f", "2D f", "2S f"),
    "could go on next": can("6S 7H"),
    "that is the rule exactly": can("7H 8S"),
    "Three cards in one move": moved(3),
    "Splitting a run": lambda game: "8S" in game.position.columns[4],
    "An ace!": lambda game: on_top("AS")(game) or on_top("AD")(game),
    "the other one is stuck": lambda game: turned(0)(game) and cannot("5D 6C")(game),
    "took his queen along": lambda game: moved(2)(game) and turned(1)(game),
    "One step back": lambda game: game.position.foundations[2] == 4,
    "beneath it in the waste is free": lambda game: game.position.waste,
    "You covered the red 8": under_in_waste("8H", 1),
    "First the 10, then the ace": lambda game: [m.card for m in game.moves[-2:]] == ["TS", "AD"],
    "three cards cover the ace": under_in_waste("AD", 3),
    "It comes round again": advice,
    "would have stayed covered": advice,
    "15 points:": lambda game: game.score == 15 and game.moves[0].card in ("2H", "AC"),
    "That gave 10": lambda game: game.score == 10 and turned(0)(game),
    "gives only 5": lambda game: game.score == 5,
    "Four kings on top": is_won,
    "Three turned, one to go": lambda game: turned(3)(game) and sum(game.position.face_down) == 1,
    "Nothing is hidden": lambda game: not any(game.position.face_down),
    "You won!": is_won,
    "soon an empty column": on_top("2H"),
    "between the two 10s": lambda game: game.moves[0].card not in ("TS", "TC"),
    "needs a red king": on_top("9H"),
    "gives no king a queen": lambda game: (
        queens_on_kings(game.position) <= queens_on_kings(game.start)
    ),
    "look at the one beneath": advice,
    "both take a card from the waste": lambda game: not cards_moved(game) <= set(game.start.waste),
    "Hold a card back": advice,
    "it turns no card": turned(0),
    "can come down again": lambda game: game.position.foundations[2] == 2,
    "Two cards turned": turned(2),
    "The aim is to move both": lambda game: cards_moved(game) != {"4S", "4C"},
    "check what covers it": advice,
    "Three aces went by": lambda game: sum(RANK[card] == 1 for card in game.position.waste) == 3,
    "the game is lost": loses,
    "must wait for its own ace": cannot("2C f"),
    "And the ace is free": can("AD f"),
    "buries the ace deeper": lambda game: game.position.columns[0] == ("AD", "9C", "8H"),
    "paid for it with free cells": lambda game: any(game.position.cells),
    "All clear": lambda game: not any(game.position.cells),
    "made room for two cards": lambda game: ("8H", "7S") in game.position.columns,
    "3 of hearts stayed": lambda game: game.position.foundations[2] == 2,
    "Just 1": moved(1),
    "3 cards.": moved(3),
    "5 cards:": moved(5),
    "6 cards,": moved(6),
    "10 cards:": moved(10),
    "Only 5": moved(5),
    "more cards of the run can move": more_can_move(to_gap=False),
    "more cards of the run can go to the empty": more_can_move(to_gap=True),
    "from the first column onto another card": is_beside_the_task(to_gap=False),
    "from the first column to the empty one": is_beside_the_task(to_gap=True),
    "From 2 to 4": limit(4),
    "makes it 3": limit(3),
    "the limit is still 2": limit(2),
    "That is a win": is_won,
    "can follow, which frees a cell": can("2S f"),
    "nothing can move at all": is_stuck,
    "two 2s can go up": lambda game: can("2D f")(game) and can("2H f")(game.after("2D f")),
    "That run of two": lambda game: size_of_last_move(game.undone()) == 2,
    "an empty column doubles": lambda game: () in game.position.columns,
    "A cell is free again": lambda game: None in game.position.cells,
    "not one move left": is_stuck,
    "on the way to the ace": lambda game: game.position.columns[4][-1] == "TC",
    "leaves no move": is_stuck,
    "it can go straight up": lambda game: is_legal(game.start, "AH f"),
    "ace of spades has to wait": cannot("AS f"),
    "but it is covered": lambda game: not on_top("8C")(game),
    "does fit on a red 7": lambda game: ("7H", "6S") in game.position.columns,
    "Four cards in one move": moved(4),
    "still covers the face-down": turned(0),
    "needs an empty column to move to": turned(1),
    "work backwards": advice,
    "change which card is on top": advice,
    "safe to send up once": advice,
    "A red queen": on_top("QD"),
    "now there is no move left": lambda game: turned(0)(game) and is_stuck(game),
    "Red on red": lambda game: ("8D", "7H") in game.position.columns,
    "was face up already": turned(0),
    "fits on either jack": can("TC t4", "TC t9"),
    "You may split a run": on_top("8S"),
    "only a king could have gone": advice,
    "useful moves before you deal": advice,
    "the row was dealt": lambda game: not game.position.stock,
    "it turns nothing": turned(0),
    "it finishes no run": lambda game: not game.position.completed,
    "so it stays on the table": lambda game: len(game.position.columns[2]) == 13,
    "two columns emptied": lambda game: game.position.columns.count(()) == 2,
    "either 8 can move onto it": can("8S 9S", "8H 9S"),
    "With a heart on it": lambda game: len(game.position.order.runs(game.position.columns[1])) == 1,
    "7 of hearts is stuck": cannot("7H 8C"),
    "First the 7, then the 6": turned(2),
    "the column is empty again": lambda game: turned(1)(game) and () in game.position.columns,
    "Three moves are just enough": lambda game: game.played == 3,
    "5 + 8 = 13": advice,
    "A queen always goes": advice,
    "Remove a king as soon": advice,
    "stock shows its next card": lambda game: game.position.stock == game.start.stock[1:],
    "That was a draw": lambda game: game.moves[-1].card is None,
    "You may draw even when": advice,
    "covers the 6 of hearts": under_in_waste("6H", 1),
    "buried the 2 of spades deeper": under_in_waste("2S", 2),
    "the one beneath is free at once": advice,
    "draw covered it again": under_in_waste("2S", 1),
    "The order never changes": advice,
    "covers the queen of hearts": under_in_waste("QH", 1),
    "six cards to spare": lambda game: is_won(game) and len(game.position.cards()) == 6,
    "takes nothing from the pyramid": lambda game: game.position.rows == game.start.rows,
    "There is no need to draw": lambda game: game.moves[-1].card is None,
    "9 of clubs is waiting": can("4H 9C"),
    "can never go": loses,
    "A draw does no harm": lambda game: game.moves[-1].card is None,
    "That turned a card.": turned(1),
    "fitted, but it had to wait": lambda game: "2S" in game.position.waste,
    "the king is still in the stock": lambda game: (
        "KC" in game.position.stock + game.position.waste
    ),
    "got a cell back": lambda game: None in game.position.cells and all(game.position.columns),
    "The 9 of spades can go up": can("9S f"),
    "Yes. Before you build": advice,
    "7 of clubs is free for": can("6S 7C"),
    "That freed the 6 of diamonds": can("6D 7H"),
}
TASKS = [
    pytest.param(step, id=f"{name}-{number}")
    for name in lessons()
    for number, step in enumerate(built_in(name).steps, 1)
    if isinstance(step.task, Play)
]


@pytest.mark.parametrize("step", TASKS)
def test_every_reply_is_true_of_every_line_that_gets_it(step):
    for reply, games in replies_to_short_lines(step).items():
        claims = [claim for words, claim in CLAIMS.items() if words in reply]
        assert claims, f"say what this claims: {reply}"
        for game in games:
            assert all(claim(game) for claim in claims), (reply, game.moves)
