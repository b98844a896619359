"""Finds a way to a task's goal from wherever the pupil's own moves have led."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice

from kabal_widget.coach.lessons.course import Play
from kabal_widget.core.best_first import best_first, estimate_of
from kabal_widget.core.history import History
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position

#: Enough for the endgames that lessons set, and few enough to try while a button is pressed.
_MOST_POSITIONS = 2000


def way_to_goal(task: Play, history: History, known: Sequence[History]) -> list[History]:
    """The game after each action of a way there; empty if none was found.

    It keeps to a `known` line that passes here, so that one hint never undoes another.
    """
    for line in known:
        way = _rest_of(line, history)
        if way and task.goal(way[-1]) and task.allows(way[-1]):
            return way
    return _searched(task, history, lambda _: 0) or _searched(task, history, estimate_of)


def _rest_of(line: History, history: History) -> list[History]:
    while line.played and line.position != history.position:
        line = line.undone()
    actions = line.actions(line.played) if line.position == history.position else ()
    return [*accumulate(actions, lambda game, moves: game.extended([moves]), initial=history)][1:]


def _searched(task: Play, history: History, estimate: Callable[[Position], int]) -> list[History]:
    """With no estimate it finds a shortest way, which holds no move that is beside the point."""
    games = {history.position.key: history}

    def ways(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
        for move in position.legal_moves():
            game = games[position.key].after(move, task.auto_play)
            if game.position.key not in task.mistakes and task.allows(game):
                games.setdefault(game.position.key, game)
                yield (move,), game.position

    for node in islice(best_first(history.position, ways, estimate), _MOST_POSITIONS):
        if task.goal(games[node.position.key]):
            return [games[each.position.key] for each in node.path()]
    return []
