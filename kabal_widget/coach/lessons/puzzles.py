"""A game's puzzles as lessons, one for each difficulty. tools/puzzles.py finds the positions."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from pathlib import Path
from typing import Any

from kabal_widget.coach.account import Account, explaining_move
from kabal_widget.coach.difficulty import DIFFICULTIES
from kabal_widget.coach.lessons.course import Course, Play, Reply, Step
from kabal_widget.coach.lessons.prose import Prose, with_cards_marked
from kabal_widget.coach.narration import move_words, paragraph
from kabal_widget.coach.stuck import can_take_back
from kabal_widget.core.cards import Cards
from kabal_widget.core.errors import WordedError
from kabal_widget.core.fields import read_choice
from kabal_widget.core.history import History
from kabal_widget.core.language import LANGUAGES, Phrase, joined
from kabal_widget.core.marks import Marks
from kabal_widget.core.moves import DRAW, Move
from kabal_widget.core.position import Position
from kabal_widget.core.registry import GAMES, Game, read_game_name
from kabal_widget.runtime import finish
from kabal_widget.solver.dead_ends import listing

#: In a game's folder.
DATA = Path("data/puzzles.json")
#: A wrong move whose dead end is larger gets no more than its pattern.
MOST_POSITIONS = 2500
_KEPT_TOGETHER = ",\N{NO-BREAK SPACE}"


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


def unpacked(game: Game, puzzle: Mapping[str, Any]) -> tuple[Position, dict[str, list[Move]]]:
    """A stored puzzle's position, and its lists of moves by their names."""
    lines = {
        key: [Move(text) for text in puzzle[key].split(",") if text]
        for key in ("moves", "right", "win", "tempting")
    }
    deal = game.deal(puzzle["deal"], **puzzle["options"])
    return reduce(Position.after, lines["moves"], deal), lines


def _step(game: Game, puzzle: Mapping[str, Any]) -> Step:
    position, lines = unpacked(game, puzzle)
    moves, right, win, (tempting,) = lines.values()
    start, keys = History.new(position, is_stock_seen=True), {position.after(m).key for m in right}
    named = {"move": move_words(position, tempting)}
    named["right"] = joined("narration.then", [move_words(position, move) for move in right])
    is_waiting = len(right) > 1 and DRAW in right and can_take_back(position, DRAW)
    task = Phrase("puzzles.task_or_wait" if is_waiting else "puzzles.task", count=len(right))
    success = paragraph(Phrase("puzzles.success", count=len(right), **named))

    def reply(history: History) -> Reply:
        if history.position.key == position.key:
            return Reply(Phrase("puzzles.no_change"))
        is_right = history.position.key in keys
        move = tempting if is_right else history.moves[0]
        cause, better, pattern = account_of(position, move, win)
        # The line is cut short with no solver, so it may have become one that loses.
        pattern = pattern if better and better.moves[0] in right else None
        if not (is_right or cause or pattern):
            return Reply(Phrase("puzzles.dead_end"))
        lead = [
            success if is_right else Phrase("puzzles.loses"),
            *([cause.phrase] if cause else []),
        ]
        lesson = [paragraph(pattern.principle) if is_right else pattern.phrase] if pattern else []
        marks = cause.marks(history.position) if cause and not is_right else Marks()
        return Reply(_prose(paragraph(*lead), *lesson), marks)

    return Step(
        title=_prose(Phrase("puzzles.place", deal=puzzle["deal"], number=len(moves) + 1)),
        text=_prose(task, *_told(position)),
        start=start,
        task=Play(lambda game: game.position.key in keys, (start.after(right[0]),), 1, reply=reply),
        hint=_prose(Phrase("puzzles.hint", **named)),
        success=_prose(success),
    )


def account_of(position: Position, move: Move, win: Sequence[Move]) -> Account:
    """A pupil is answered at once, so no solver is asked, and none is waited for."""
    can_free = finish(listing(position.after(move), MOST_POSITIONS))
    return finish(explaining_move(position, move, win, can_free))


def _told(position: Position) -> Iterator[Phrase]:
    """What a player of the whole game would know, and the table doesn't show."""
    if position.options:
        figures = [
            Phrase("puzzles.figure", name=Phrase(f"board.fact.{name}"), value=value)
            for name, value in position.figures.items()
        ]
        yield paragraph(position.title, *figures)
    size = position.rules.turn if position.rules else 1
    if size > 1:
        yield from _in_draws(position, size)
        return
    for name, cards in (("stock", position.stock), ("waste", position.waste)):
        if cards:
            yield Phrase(f"lesson.{name}", cards=_marked_up(cards))


def _in_draws(position: Position, size: int) -> Iterator[Phrase]:
    """The rest of this pass and the whole of the next, as the draws will show them."""
    again = position.waste + position.stock
    again = again[::-1] if position.options.get("redeal") == "reversed" else again
    for name, cards in (("this_pass", position.stock), ("next_pass", again)):
        draws = [cards[at : at + size] for at in range(0, len(cards), size)]
        if draws and (position.waste or name == "this_pass"):
            text = " ".join(f"({_marked_up(each, _KEPT_TOGETHER)})" for each in draws)
            yield Phrase(f"puzzles.{name}", cards=text)


def _marked_up(cards: Cards, joint: str = ", ") -> str:
    return joint.join(f"[{card}]" for card in cards)


def _prose(*paragraphs: Phrase) -> Prose:
    texts = {each: "\n\n".join(phrase.say(each) for phrase in paragraphs) for each in LANGUAGES}
    return Prose({each: with_cards_marked(text, each) for each, text in texts.items()})
