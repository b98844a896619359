"""Makes a game's puzzles from positions near a simple player's losing move, in the deals
from 200001 on.

A position will do if at most two moves keep the win, a move that looks good loses, and that can be
told from what is in sight. The more positions the losing moves lead to, the harder the puzzle.
The easy set begins with the puzzles that a look at the face-up cards decides.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, count, islice, takewhile
from typing import Any

from kabal_widget import solve
from kabal_widget.coach.difficulty import DIFFICULTIES
from kabal_widget.coach.lessons.puzzles import DATA, MOST_POSITIONS, account_of, unpacked
from kabal_widget.coach.stuck import can_take_back
from kabal_widget.core.best_first import best_first, single_moves
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES, Game
from kabal_widget.core.shortcuts import drawn_positions, is_legal
from kabal_widget.runtime import finish
from kabal_widget.solver import wait_until_ready
from kabal_widget.solver.choosing import searching
from kabal_widget.solver.search import Budget
from tools.players import plans

FIRST_DEAL, SIZE = 200_001, 20
OPTIONS: dict[str, dict[str, Any]] = {"klondike": {"turn": 3}}
#: Options that make a game simpler, and how many of its first puzzles have them.
SIMPLER: dict[str, dict[str, Any]] = {"klondike": {"turn": 1}}
SIMPLER_PUZZLES = 8
#: How far a game is played, and how many positions are tried near its losing move.
MOST_MOVES, NEARBY = 80, 50
#: The fewest legal moves in a puzzle. Klondike has few, and a draw hardly ever loses there.
CHOICES = {"klondike": 2}
#: Of so many orders of the face-down cards, the fewest that a right move wins, and the most that a
#: wrong one does.
SAMPLES, LEAST_RIGHT, MOST_WRONG = 30, 15, 6


@lru_cache(maxsize=4096)
def is_won_quickly(position: Position) -> bool:
    return finish(searching(position, Budget(max_states=2000), "verdict")).verdict == "winnable"


@lru_cache(maxsize=64)
def may_be_won(position: Position) -> bool:
    outcome = finish(searching(position, Budget(max_states=10**6), "verdict"))
    return outcome.verdict != "unwinnable"


def near_a_blunder(start: Position, generator: random.Random) -> Iterator[History]:
    """The games that keep the win, and keep open a move by which a simple player lost it."""
    if not is_won_quickly(start):
        return
    before = History.new(start)
    for blunder in islice(chain.from_iterable(plans(start, 0, generator)), MOST_MOVES):
        if not is_won_quickly(before.position.after(blunder)):
            break
        if blunder.card and len(before.position.legal_moves()) == 2:
            yield before  # to draw on might have been the blunder
        before = before.after(blunder)
    else:
        return
    if wins_after(blunder, before.position, 4) > 1:
        return

    def ways(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
        for moves, after in single_moves(position):
            if is_won_quickly(after) and any(
                is_legal(at, blunder) for at in drawn_positions(after)
            ):
                yield moves, after

    yield before
    nodes = best_first(before.position, ways, lambda position: 3 * len(position.legal_moves()))
    for node in islice(nodes, NEARBY):
        yield before.extended([node.moves()])


def along_a_win(start: Position, _: random.Random) -> Iterator[History]:
    """The games on the way to a win, from its end, where the stock is small."""
    if is_won_quickly(start):
        win = History.new(start).extended([move] for move in solve(start, shorten=False).moves)
        yield from (win.at(played) for played in reversed(range(win.played)))


def wins_after(
    move: Move,
    position: Position,
    samples: int,
    is_won: Callable[[Position], bool] = is_won_quickly,
) -> int:
    """For a player who is told the stock."""
    known = Knowledge.of(History.new(position, is_stock_seen=True))
    return sum(is_won(known.sample(random.Random(n)).after(move)) for n in range(samples))


def size_of_loss(position: Position) -> int | None:
    """None if the loss can't be proved, or is too large to see with every card in sight."""
    nodes = [*islice(best_first(position, single_moves, lambda _: 0), MOST_POSITIONS)]
    if len(nodes) < MOST_POSITIONS:
        return None if any(node.position.is_won for node in nodes) else 1 + len(nodes)
    return MOST_POSITIONS if any(position.face_down) and not may_be_won(position) else None


def puzzle_at(position: Position, *, is_trap: bool) -> tuple[int, Move, list[Move]] | None:
    """The size of its losses, the tempting move, and the right ones.

    In a trap, the tempting move looks better than the right ones do.
    """
    moves = position.legal_moves()
    if len(moves) < CHOICES.get(position.game, 3):
        return None
    right = [*islice((move for move in moves if is_won_quickly(position.after(move))), 3)]
    can_wait = right[1:] and any(move.card and can_take_back(position, move) for move in right)
    if len(right) not in (1, 2) or right == moves or can_wait:
        return None
    wrong = [move for move in moves if move not in right]
    looks = {move: position.after(move).estimate() for move in moves}
    tempting = min(wrong, key=looks.__getitem__)
    is_tempting = looks[tempting] < max(position.estimate(), min(looks[move] for move in right))
    if is_trap and not (is_tempting if tempting.card else len(moves) == 2):
        return None
    for test in (is_won_quickly, may_be_won):  # the first is a cheap sieve
        if any(wins_after(move, position, SAMPLES, test) > MOST_WRONG for move in wrong):
            return None
    if any(wins_after(move, position, SAMPLES) < LEAST_RIGHT for move in right):
        return None
    sizes = [*takewhile(bool, (size_of_loss(position.after(move)) for move in wrong))]
    return (sum(sizes), tempting, right) if len(sizes) == len(wrong) else None


def is_plain(game: Game, puzzle: dict[str, Any]) -> bool:
    """Whether each wrong move leaves a face-up card stuck, which a right move frees at once."""
    position, lines = unpacked(game, puzzle)
    right, win = lines["right"], lines["win"]
    in_sight = {card for pile in position.piles() if pile.kind != "waste" for card in pile.face_up}
    wrong = (move for move in position.legal_moves() if move not in right)
    return all(
        cause
        and pattern
        and in_sight.issuperset(cause.subjects)
        and better.moves in [(move,) for move in right]
        for cause, better, pattern in (account_of(position, move, win) for move in wrong)
    )


def puzzles_of(game: Game, *, simpler: bool = False) -> Iterator[tuple[int, dict[str, Any]]]:
    """At most one from each deal."""
    options = (SIMPLER if simpler else OPTIONS).get(game.name, {})
    games, kinds = along_a_win if simpler else near_a_blunder, Counter[tuple[bool, ...]]()
    for deal in count(FIRST_DEAL):
        for history in games(game.deal(deal, **options), random.Random(deal)):
            if not (found := puzzle_at(history.position, is_trap=not simpler)):
                continue
            size, tempting, right = found
            # Each way for a draw to matter has its share, or a pupil could just guess.
            kind = (tempting == DRAW, DRAW in right, right == [DRAW])
            if any(kind) and kinds[kind] == SIZE:
                continue
            win = solve(history.position, progress=False).moves
            lines = {"moves": history.moves, "tempting": [tempting], "right": right, "win": win}
            texts = {name: ",".join(map(str, moves)) for name, moves in lines.items()}
            puzzle = {"deal": deal, "options": options, **texts}
            if not simpler or is_plain(game, puzzle):
                kinds[kind] += 1
                print(f"{kinds.total()}: deal {deal}, losses of {size} positions", flush=True)
                yield size, puzzle
                break


def easy_set(game: Game, easiest: list[dict[str, Any]]) -> list[dict[str, Any]]:
    simpler = islice(puzzles_of(game, simpler=True), SIMPLER_PUZZLES * (game.name in SIMPLER))
    first = [puzzle for _, puzzle in sorted(simpler, key=lambda each: each[0])]
    return first + sorted(easiest, key=lambda each: not is_plain(game, each))


def write(game: Game, found: list[dict[str, Any]]) -> None:
    """From the easiest puzzle."""
    sets = [easy_set(game, found[:SIZE]), found[SIZE : 2 * SIZE], found[2 * SIZE :]]
    parts = [
        f'"{name}": [\n' + ",\n".join(map(json.dumps, puzzles)) + "\n]"
        for name, puzzles in zip(DIFFICULTIES, sets, strict=True)
    ]
    (game.folder / DATA).write_text('{"version": 1, "puzzles": {\n' + ",\n".join(parts) + "}}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    game = GAMES[parser.parse_args().game]
    wait_until_ready(game.name)
    found = sorted(islice(puzzles_of(game), SIZE * len(DIFFICULTIES)), key=lambda each: each[0])
    write(game, [puzzle for _, puzzle in found])


if __name__ == "__main__":
    main()
