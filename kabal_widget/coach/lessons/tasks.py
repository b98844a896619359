"""Reads what a step asks, and checks that its answer is right and its mistakes wrong."""

from collections.abc import Mapping, Sequence
from functools import partial

from kabal_widget.coach.lessons.course import Choice, Goal, Mistake, Play, Point, Question
from kabal_widget.coach.lessons.entries import Entries, fault, read_number, read_table
from kabal_widget.coach.lessons.goals import reaching, read_goal
from kabal_widget.coach.lessons.prose import Prose
from kabal_widget.coach.lessons.scenes import read_line, read_names, scene_keys
from kabal_widget.core.history import History
from kabal_widget.core.language import LANGUAGES
from kabal_widget.core.position import Position
from kabal_widget.core.shortcuts import AUTO_PLAY

_KINDS = ("answer", "point", "choices")
_PLAY_KEYS = ("goal", "most_moves", "auto_play", "unfold", "own_game")
_OF_ANY_TASK = ("hint", "success", "wrong", "explore")


def step_keys() -> tuple[str, ...]:
    shown = ("highlight", "labels", "arrows", "figures")
    task = (*_KINDS, *_PLAY_KEYS, *_OF_ANY_TASK, "mistakes")
    return ("title", "text", "on_screen", *scene_keys(), *shown, *task)


def read_task(entries: Entries, start: History) -> Play | Point | Question | None:
    kinds = [key for key in _KINDS if key in entries]
    if len(kinds) > 1:
        raise fault("two_tasks", first=kinds[0], second=kinds[1])
    if "answer" in entries:
        return _read_play(entries, start)
    if "goal" in entries:
        raise fault("goal_alone")
    entries.refuse(_PLAY_KEYS, without="answer")
    if "point" in entries:
        return _read_point(entries, start.position)
    entries.refuse(["mistakes"], without="answer / point")
    if "choices" in entries:
        return _read_question(entries)
    entries.refuse(_OF_ANY_TASK, without=" / ".join(_KINDS))
    return None


def _read_play(entries: Entries, start: History) -> Play:
    auto_play = entries.choice("auto_play", AUTO_PLAY)
    read_moves = partial(read_line, start, auto_play=auto_play)
    answer = entries.need("answer", read_moves)
    goal = entries.get("goal", read_goal) or reaching(answer[-1].position)
    _check_answer(goal, start, answer)
    most_moves = entries.get("most_moves", partial(read_number, least=len(answer)))
    most_moves = most_moves or (None if "goal" in entries else len(answer))
    right = {history.position.key for history in (start, *answer)}

    def read_mistake(table: object) -> Mistake:
        mistake = _below_step(table, "mistakes", ("moves", "reply", "stays"))
        line = mistake.need("moves", read_moves)
        if any(map(goal, line)) or line[-1].position.key in right:
            raise fault("not_wrong")
        if most_moves and len(line) > most_moves:
            raise fault("too_long", count=most_moves)
        return Mistake(line[-1], mistake.need("reply", Prose.read), mistake.flag("stays"))

    mistakes = {each.history.position.key: each for each in entries.each("mistakes", read_mistake)}
    unfold, own_game = entries.flag("unfold"), entries.flag("own_game")
    if own_game and ("goal" not in entries or any(key in entries for key in scene_keys())):
        raise fault("own_game", key="own_game")
    return Play(goal, answer, most_moves, mistakes, auto_play, unfold, own_game)


def _check_answer(goal: Goal, start: History, answer: tuple[History, ...]) -> None:
    met = [goal(history) for history in (start, *answer)]
    if True not in met:
        raise fault("goal_missed")
    if met[0]:
        raise fault("goal_at_start")
    if met.index(True) < len(answer):
        raise fault("goal_early", number=met.index(True))


def _read_point(entries: Entries, position: Position) -> Point:
    answer = entries.need("point", partial(read_names, position))

    def read_mistake(table: object) -> dict[str, Prose]:
        mistake = _below_step(table, "mistakes", ("point", "reply"))
        names = mistake.need("point", partial(read_names, position))
        in_answer = (pile.face_up for pile in position.piles() if pile.id in answer)
        if set(names) & set(answer).union(*in_answer):
            raise fault("not_wrong")
        return dict.fromkeys(names, mistake.need("reply", Prose.read))

    replies = entries.each("mistakes", read_mistake)
    return Point(answer, {name: reply for each in replies for name, reply in each.items()})


def _read_question(entries: Entries) -> Question:
    choices = entries.each("choices", _read_choice)
    if {choice.is_right for choice in choices} != {True, False}:
        raise fault("choices")
    return Question(tuple(choices))


def _below_step(table: object, name: str, keys: Sequence[str]) -> Entries:
    """In TOML, all that follows a heading belongs to it, whatever the author meant."""
    for key in read_table(table):
        # A mistake's `moves` or `point` in the wrong kind of task is another slip.
        if key in step_keys() and key not in (*keys, "moves", "point"):
            raise fault("below_heading", key=key, name=name)
    return Entries(table, keys)


def _read_choice(value: object) -> Choice:
    if not isinstance(value, Mapping) or value.keys() <= set(LANGUAGES):
        return Choice(Prose.read(value), False, None)
    entries = _below_step(value, "choices", ("text", "right", "reply"))
    return Choice(entries.need("text", Prose.read), entries.flag("right"), entries.prose("reply"))
