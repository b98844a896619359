"""A game's puzzles as lessons, one for each difficulty. tools/puzzles.py finds the positions."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

from kabal_widget.coach.causes import Cause, explaining
from kabal_widget.coach.difficulty import DIFFICULTIES
from kabal_widget.coach.lessons.course import Course, Play, Step
from kabal_widget.coach.lessons.prose import Prose
from kabal_widget.coach.narration import move_words, paragraph
from kabal_widget.coach.stuck import can_take_back
from kabal_widget.core.cards import Cards
from kabal_widget.core.errors import WordedError
from kabal_widget.core.fields import read_choice
from kabal_widget.core.history import History
from kabal_widget.core.language import LANGUAGES, Phrase, joined
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES, Game, read_game_name
from kabal_widget.runtime import finish

#: In a game's folder.
DATA = Path("data/puzzles.json")


def puzzle_sets() -> dict[str, tuple[Game, str]]:
    """The game and the difficulty of each, by its name as a lesson."""
    return {
        f"{game.name}-puzzles-{difficulty}": (game, difficulty)
        for game in GAMES.values()
        if game.data_file(DATA)
        for difficulty in DIFFICULTIES
    }


def puzzles_name(game: object, difficulty: object) -> str:
    wanted = read_game_name(game), read_choice("difficulty", difficulty, DIFFICULTIES)
    names = {each: name for name, each in puzzle_sets().items()}
    if wanted not in names:
        games = ", ".join(dict.fromkeys(repr(each.name) for each, _ in names))
        raise WordedError(Phrase("puzzles.none", game=wanted[0].sample.name, games=games))
    return names[wanted]


def outline(name: str) -> tuple[Prose, int]:
    """A set's title and size, without playing its puzzles out."""
    game, difficulty = puzzle_sets()[name]
    title = Phrase(f"puzzles.title.{difficulty}", game=game.sample.name)
    return _prose(title), len(_stored(game)[difficulty])


def read_puzzles(name: str) -> Course:
    game, difficulty = puzzle_sets()[name]
    steps = tuple(_step(game, each) for each in _stored(game)[difficulty])
    harder = DIFFICULTIES[DIFFICULTIES.index(difficulty) + 1 :]
    sequel = puzzles_name(game.name, harder[0]) if harder else None
    return Course(outline(name)[0], game.name, steps, sequel)


@cache
def _stored(game: Game) -> dict[str, list[dict[str, Any]]]:
    puzzles: dict[str, list[dict[str, Any]]] = json.loads(
        Path(game.folder or "", DATA).read_bytes()
    )["puzzles"]
    return puzzles


def _step(game: Game, puzzle: Mapping[str, Any]) -> Step:
    moves, right, win, (tempting,) = (
        [Move(text) for text in puzzle[key].split(",") if text]
        for key in ("moves", "right", "win", "tempting")
    )
    position = reduce(Position.after, moves, game.deal(puzzle["deal"], **puzzle["options"]))
    start, keys = History.new(position, is_stock_seen=True), {position.after(m).key for m in right}
    named = {"move": move_words(position, tempting)}
    named["right"] = joined("narration.then", [move_words(position, move) for move in right])
    is_waiting = len(right) > 1 and DRAW in right and can_take_back(position, DRAW)
    task = Phrase("puzzles.task_or_wait" if is_waiting else "puzzles.task", count=len(right))
    success = paragraph(Phrase("puzzles.success", count=len(right), **named))

    def reply(history: History) -> Cause:
        if history.position.key == position.key:
            return Cause(Phrase("puzzles.no_change"))
        if history.position.key in keys:
            cause = finish(explaining(position, tempting, win))
            return Cause(paragraph(success, cause.phrase) if cause else success)
        if cause := finish(explaining(position, history.moves[0], win)):
            return cause._replace(phrase=paragraph(Phrase("puzzles.loses"), cause.phrase))
        return Cause(Phrase("puzzles.dead_end"))

    return Step(
        title=_prose(Phrase("puzzles.place", deal=puzzle["deal"], number=len(moves) + 1)),
        text=_prose(task, *_told(position)),
        start=start,
        task=Play(lambda game: game.position.key in keys, (start.after(right[0]),), 1, reply=reply),
        hint=_prose(Phrase("puzzles.hint", **named)),
        success=_prose(success),
    )


def _told(position: Position) -> Iterator[Phrase]:
    """What a player of the whole game would know, and the table doesn't show."""
    if position.options:
        figures = [
            Phrase("puzzles.figure", name=Phrase(f"board.fact.{name}"), value=value)
            for name, value in position.figures.items()
        ]
        yield paragraph(position.title, *figures)
    for name, cards in (("stock", position.stock), ("waste", position.waste)):
        if cards:
            yield Phrase(f"lesson.{name}", cards=_marked_up(cards))


def _marked_up(cards: Cards) -> str:
    return ", ".join(f"[{card}]" for card in cards)


def _prose(*paragraphs: Phrase) -> Prose:
    return Prose(
        {each: "\n\n".join(phrase.say(each) for phrase in paragraphs) for each in LANGUAGES}
    )
