"""What the built-in lessons say is true. tests/widgets/lesson/test_lesson.py walks their steps."""

import re
import tomllib
from importlib.resources import files
from itertools import pairwise

import pytest

from kabal_widget import IllegalMove, Move, lessons, solve, solver
from kabal_widget.coach.lessons.course import Play, Question
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.coach.lessons.reading import built_in, built_in_files
from kabal_widget.core.language import LANGUAGES
from kabal_widget.core.registry import GAMES
from kabal_widget.engine import freecell, klondike
from tests.positions import reachable

WORDED = {"title", "text", "on_screen", "hint", "success", "wrong", "reply"}
SCREEN_WORDS = {
    "en": r"\b(tap|drag|click|press|button|watch|screen|settings)",
    "nb": r"\b(trykk|dra\b|drar\b|klikk|knapp|følg med|skjerm|innstillinger)",
}
EXERCISES = [
    pytest.param(step, id=f"{name}-{number}")
    for name in ("klondike-strategy", "freecell-strategy")
    for number, step in enumerate(built_in(name).steps, 1)
    if isinstance(step.task, Play) and step.task.mistakes
]
needs_solver = pytest.mark.skipif(not solver.is_available(), reason="numba is not installed")


def step_called(name, title):
    course = built_in(name)
    return course.steps[course.step_titles("en").index(title)]


def verdict(position):
    return solve(position, time_limit=None, shorten=False, progress=False).verdict


def texts_in(table):
    for key, value in table.items():
        if key in WORDED:
            yield value
        elif key == "labels":
            yield from value.values()
        elif key in ("steps", "mistakes", "choices"):
            yield from (text for item in value for text in texts_in(item))


def test_every_file_is_listed():
    assert {*files("kabal_widget").glob("games/*/lessons/*")} == {*built_in_files().values()}
    assert [built_in(name).sequel for name in lessons()] == [*lessons()[1:], None]


@pytest.mark.parametrize("name", lessons())
def test_every_text_is_in_both_languages_and_names_the_same_cards(name):
    data = tomllib.loads(built_in_files()[name].read_text(encoding="utf-8"))
    for text in texts_in(data):
        if isinstance(text, str):
            assert not any(map(str.isalpha, text))
        else:
            assert tuple(text) == LANGUAGES
            english, norwegian = (set(re.findall(r"\[\w\w\]", each)) for each in text.values())
            assert english == norwegian


@pytest.mark.parametrize("name", lessons())
def test_every_task_has_a_hint_and_names_only_cards_that_are_there(name):
    data = tomllib.loads(built_in_files()[name].read_text(encoding="utf-8"))
    for table, step in zip(data["steps"], built_in(name).steps, strict=True):
        assert (step.hint is None) == (step.task is None)
        named = re.findall(r"\[(\w\w)\]", str(list(texts_in(table))))
        assert set(named) <= set(step.start.position.cards())


def printed(step):
    """The author's words on a handout and its answer sheet."""
    choices = step.task.choices if isinstance(step.task, Question) else ()
    yield from (step.title, step.text, step.success, *(text for _, text in step.labels))
    yield from (choice.text for choice in choices)
    yield from (choice.reply for choice in choices if choice.is_right)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", lessons())
def test_what_is_printed_needs_no_screen(name, language):
    for step in built_in(name).steps:
        for words in filter(None, printed(step)):
            assert not re.search(SCREEN_WORDS[language], plain(words, language).lower())


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_one_norwegian_word_for_a_column(game):
    other = r"kolonne|\bstab(el|le)|\bcelle" if game == "freecell" else "stab(el|le)"
    folder = GAMES[game].folder
    for file in (folder / "texts" / "nb.toml", *folder.glob("lessons/*.toml")):
        assert not re.search(other, file.read_text(encoding="utf-8").lower()), file.name


@pytest.mark.parametrize("name", lessons())
def test_a_win_goes_on_in_the_pupils_own_game_and_names_no_card_of_it(name):
    for before, step in pairwise(built_in(name).steps):
        if isinstance(before.task, Play) and isinstance(step.task, Play):
            goes_on = step.start.position == before.end.position
            assert step.task.own_game or not (goes_on and step.end.position.is_won)
            if step.task.own_game:
                assert "[" not in step.text.source("en") + step.success.source("en")


def test_only_experiments_and_guesses_are_free_to_miss():
    numbers = {
        name: [number for number, step in enumerate(built_in(name).steps, 1) if step.explore]
        for name in lessons()
    }
    assert {name: found for name, found in numbers.items() if found} == {
        "klondike-strategy": [6],
        "freecell": [10, 11, 12, 13, 15, 18],
    }


@pytest.mark.parametrize(
    ("title", "cells", "gaps", "size", "singles"),
    [
        ("How many can move? No free cell", 0, 0, 1, 1),
        ("Two free cells", 2, 0, 3, 5),
        ("Four free cells", 4, 0, 5, 9),
        ("Two cells and an empty column", 2, 1, 6, 15),
        ("Four cells and an empty column", 4, 1, 10, 27),
        ("Into the empty column", 4, 1, 5, 9),
    ],
)
def test_the_run_limit_is_found_by_trying_one_card_more(title, cells, gaps, size, singles):
    step = step_called("freecell", title)
    position, (move,) = step.start.position, step.end.moves
    assert (position.cells.count(None), position.columns.count(())) == (cells, gaps)
    assert (len(position.lift(move.card)[1]), len(position.unfold(move))) == (size, singles)
    assert step.task.unfold == (size > 1)
    codes = set()
    for column in range(2, 9):
        with pytest.raises(IllegalMove) as raised:
            position.after(Move(position.columns[0][-size - 1], column))
        codes.add(raised.value.code)
    assert "refusals.run_too_long" in codes


def test_every_free_six_is_a_right_answer():
    step = step_called("freecell", "Which cards can move?")
    tops = (pile.cards[-1] for pile in step.start.position.piles() if pile.cards)
    free = {card for card in tops if card[0] == "6"}
    assert set(step.task.answer) == free


@pytest.mark.parametrize("name", ["klondike", "freecell"])
def test_the_rules_end_with_a_win(name):
    assert built_in(name).steps[-1].end.position.is_won


def test_there_is_an_exercise_for_each_piece_of_advice():
    assert len(EXERCISES) == 9 + 7


def right_endings(step):
    """Every position that the step accepts as solved."""
    games = [step.start]
    for _ in range(step.task.most_moves):
        games = [game.after(move) for game in games for move in game.position.legal_moves()]
        yield from (game.position for game in games if step.task.goal(game))
        games = [game for game in games if not step.task.goal(game)]


@needs_solver
@pytest.mark.parametrize("step", EXERCISES)
def test_the_tempting_move_loses_and_every_accepted_answer_wins(step):
    assert {verdict(position) for position in right_endings(step)} == {"winnable"}
    assert {verdict(each.history.position) for each in step.task.mistakes.values()} == {
        "unwinnable"
    }


@pytest.mark.parametrize(
    ("name", "title", "card"),
    [
        ("klondike-strategy", "Two cards, one place", "TS"),
        ("klondike-strategy", "Which king?", "QC"),
        ("klondike-strategy", "Look before you draw", "3S"),
        ("klondike-strategy", "Up is not always best", "5D"),
        ("klondike-strategy", "Borrow a card back", "2S"),
        ("klondike-strategy", "Try both orders", "4S"),
        ("klondike-strategy", "In sight is not free", "7S"),
        ("klondike-strategy", "Don't cover a card that must move", "5S"),
        ("klondike-strategy", "Count in threes", "KC"),
        ("yukon", "Which king?", "KC"),
        ("yukon", "Don't cover a card that must move", "9S"),
        ("pyramid", "Look before you draw", "5C"),
        ("freecell-strategy", "Two cards, one place", "6C"),
        ("freecell-strategy", "Spend the empty column well", "5D"),
        ("freecell-strategy", "Aces first", "AS"),
        ("freecell-strategy", "Keep the cells free", "7H"),
        ("freecell-strategy", "Empty a column", "TS"),
        ("freecell-strategy", "Keep middle cards down", "5C"),
        ("freecell-strategy", "No luck involved", "TS"),
    ],
)
def test_the_tempting_move_loses_for_the_reason_given(name, title, card):
    """The card that the reply is about never moves again."""
    for mistake in step_called(name, title).task.mistakes.values():
        for position in reachable(mistake.history.position):
            assert card not in [move.card for move in position.legal_moves()]


@needs_solver
def test_a_dead_end_beside_an_impossible_deal():
    first = step_called("klondike-strategy", "Two cards, one place")
    dead_end = step_called("klondike-strategy", "Stuck!").start.position
    assert dead_end == first.start.position.after("TC JD")
    assert {each.face_down for each in reachable(dead_end)} == {dead_end.face_down}
    assert (verdict(klondike.deal(269)), verdict(dead_end)) == ("winnable", "unwinnable")

    impossible = step_called("klondike-strategy", "Stuck from the start").start.position
    assert (impossible, verdict(impossible)) == (klondike.deal(10, turn=3), "unwinnable")
    assert {str(move) for each in reachable(impossible) for move in each.legal_moves()} == {"draw"}


@needs_solver
def test_the_famous_deal_cannot_be_won():
    position = step_called("freecell", "Deal 11982").start.position
    assert (position, verdict(position)) == (freecell.deal(11982), "unwinnable")
