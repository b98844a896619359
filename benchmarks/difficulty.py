"""How often another simple player wins the rated deals: `python -m benchmarks.difficulty`.

It shares nothing with the players who rated them: it follows a list of priorities, with no
estimate and no look ahead. The fair hints are a second witness, where there are any.
"""

import argparse
import random

from benchmarks.comparing import MAIN_MODES, timed
from kabal_widget import agents, evaluate
from kabal_widget.coach.dealing import dealing
from kabal_widget.coach.difficulty import rated_deals
from kabal_widget.coach.stuck import can_take_back
from kabal_widget.core.cards import RANK, SUIT
from kabal_widget.core.moves import COLUMNS, Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import MODES
from kabal_widget.runtime import finish

PATIENCE, MOST_MOVES = 60, 1000


def priority(position: Position, move: Move) -> float:
    """The lower, the sooner it is played. From 10 on, it gains nothing by itself."""
    if move.card is None:
        return 10
    if move.source:
        return spider_priority(position, move)
    moved, source, target, turned, _, removed, _ = position.effect(move)
    if removed:
        return 2 - (source.kind == "slot") - (target.kind == "slot")
    if source.kind == "foundation":
        return 30
    if turned or target.kind == "foundation":
        return 1 - source.face_down / 10
    left = source.face_up[: -len(moved)]
    if source.kind != "column" or (target.cards and not can_take_back(position, move)):
        return 3
    wanted = [RANK[card] == position.foundations[SUIT[card]] + 1 for card in reversed(left)]
    return 11 + wanted.index(True) if any(wanted) else 20


def spider_priority(position: Position, move: Move) -> float:
    """Into suit, or else off a card that it doesn't fit; the highest card first."""
    index = COLUMNS.index(move.source)
    column, target = position.columns[index], position.columns[COLUMNS.index(move.to)]
    depth = len(column) - 1 - (RANK[move.card] - RANK[column[-1]])
    under = column[depth - 1] if depth > position.face_down[index] else None
    fits = under is not None and RANK[under] == RANK[move.card] + 1
    if not target:
        return 20 if fits or not depth else 9
    if target[-1][1] == move.card[1] and not (fits and under[1] == move.card[1]):
        return 2 - RANK[move.card] / 20
    return 20 if fits else 3 - RANK[move.card] / 20


def wins(position: Position, generator: random.Random) -> bool:
    visited, idle = {position.key}, 0
    while not position.is_won and idle < PATIENCE and len(visited) < MOST_MOVES:
        moves = [move for move in position.legal_moves() if position.after(move).key not in visited]
        if not moves:
            break
        rank, _, move = min((priority(position, m), generator.random(), m) for m in moves)
        position, idle = position.after(move), (idle + 1) * (rank >= 10)
        visited.add(position.key)
    return position.is_won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modes", nargs="*", default=MAIN_MODES)
    parser.add_argument("--hints", action="store_true", help="follow the fair hints instead")
    parser.add_argument("--deals", type=int, default=100, help="of each difficulty")
    parser.add_argument("--tries", type=int, default=3, help="at each deal")
    arguments = parser.parse_args()
    for mode in map(MODES.get, arguments.modes):
        seconds = timed(lambda mode=mode: finish(dealing(mode.dealt, None, False, "hard")))[1]
        rates = {}
        for name, deals in rated_deals(mode.dealt(1)).items():
            starts = list(map(mode.dealt, deals[: arguments.deals]))
            if arguments.hints:
                table = evaluate({"hints": agents.hints}, mode.game.name, deals=starts)
                won = [row["won"] for row in table.to_records()]
            else:
                won = [
                    wins(start, random.Random(seed))
                    for start in starts
                    for seed in range(arguments.tries)
                ]
            rates[name] = f"{sum(won) / len(won):.0%}"
        print(f"{mode.name:<10}{rates}, first deal in {seconds:.4f} s", flush=True)


if __name__ == "__main__":
    main()
