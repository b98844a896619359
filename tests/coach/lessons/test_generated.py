import re

import pytest
from hypothesis import HealthCheck, given, settings

from kabal_widget import Klondike, Rules, catalogue, class_report, lesson, lessons, progress
from kabal_widget.coach.lessons.course import Play, Question
from kabal_widget.coach.lessons.generated import generated_course
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.core.language import LANGUAGES
from kabal_widget.core.rules.rules import FAMILIES
from kabal_widget.core.rules.wording import rule_sentences
from kabal_widget.core.shortcuts import is_legal
from tests.browser_side import press
from tests.random_rules import any_rules

OWN = Rules(name={"en": "Our *own* game", "nb": "Vår egen"}, columns=[4] * 6, cells=2, turn=2)
TAUGHT = [*catalogue()[5:], *map(Rules.named, catalogue()[:4]), OWN]


def solve_every_step(course):
    """As a pupil: by moves on the table and by choosing, never by Show me."""
    for index, step in enumerate(course._course.steps):
        course.step = index
        if isinstance(step.task, Play):
            for move in step.end.moves:
                assert index not in course.solved
                course.game.move(move)
        elif isinstance(step.task, Question):
            course.choose([choice.is_right for choice in step.task.choices].index(True))
        assert course.solved.get(index) == (1 if step.task else None)
    assert course.is_finished


@pytest.mark.parametrize("game", TAUGHT, ids=str)
def test_every_step_after_the_table_is_a_task_that_can_be_solved_and_the_last_is_a_win(game):
    course = lesson(game)
    solve_every_step(course)
    assert len(course.solved) == len(course.steps) - 1
    assert course.game.is_won
    course.close()


@settings(max_examples=80, suppress_health_check=list(HealthCheck))
@given(any_rules)
def test_any_rules_are_taught_in_full_in_both_languages(rules):
    course = lesson(rules)
    solve_every_step(course)
    steps = course._course.steps
    english, norwegian = ([plain(step.text, at) for step in steps] for at in LANGUAGES)
    assert all(one != other for one, other in zip(english, norwegian, strict=True))
    for sentence in rule_sentences(rules.deal(1)).values():
        assert sentence.say("en") in " ".join(english)
    for step in steps:
        position = step.start.position
        position.check_cards(partial=True)
        assert not position.is_won or position == rules.deal(1)
        named = re.findall(r"\[(..)\]", step.text.source("en"))
        in_sight = {card for pile in position.piles() for card in pile.face_up}
        assert in_sight.union(position.stock).issuperset(named)
    course.close()


def test_a_task_that_asks_which_card_has_one_answer():
    for rules in map(Rules.named, FAMILIES):
        for step in generated_course(rules.deal(1)).steps:
            position, text = step.start.position, plain(step.text, "en")
            tops = [column[-1] for column in position.columns if column]
            if "Only one of these" in text:
                gap = position.columns.index(()) + 1
                assert sum(is_legal(position, f"{card} t{gap}") for card in tops) == 1
            elif "Find the card" in text:
                assert sum(is_legal(position, f"{tops[0]} {card}") for card in tops[1:]) == 1


def test_a_wrong_answer_is_told_and_counted():
    course = lesson("golf", language="nb")
    course.step = course.steps.index("Høyest og lavest")
    course.choose(course.choices.index("Ja"))
    assert not course.solved
    course.choose(course.choices.index("Nei"))
    assert (course.solved, course.feedback[:7]) == ({course.step: 2}, "Riktig.")


def test_progress_is_kept_for_each_set_of_rules_and_reaches_the_class_report(tmp_path):
    games = ["canfield", OWN, OWN.changed(turn=3)]
    for game in games:
        course = lesson(game, pupil="Test")
        course.step = 1
        course.show_me()
    assert all(lesson(game, pupil="Test").shown == {1} for game in games)
    assert not lesson(OWN.changed(cells=1), pupil="Test").solved
    progress("Test").save(tmp_path / "work.json")
    report = repr(class_report(tmp_path / "work.json"))
    assert all(title in report for title in ("Canfield: the", "Our *own* game: the", "Turn 3: the"))


def test_the_hand_written_lessons_stay_and_house_rules_get_their_own():
    assert "canfield" not in lessons()
    for board, name in ((Klondike(1), "klondike"), (Klondike(1, passes=1), '{"game":"klondike"')):
        press(board, "lesson")
        assert board._guest.name.startswith(name)
        assert lesson(board._guest.name).steps == board._guest.steps


@pytest.mark.parametrize(
    ("game", "labelled"),
    [("golf", {"stock", "f", "t1"}), ("aces-up", {"stock", "t1"}), ("clock", set())],
)
def test_a_pile_is_labelled_only_with_what_its_game_calls_it(game, labelled):
    assert {pile for pile, _ in lesson(game)._course.steps[0].labels} == labelled


@pytest.mark.parametrize("build", ["suit", "none"])
def test_the_ranks_are_said_to_wrap_in_the_columns_only_where_cards_are_built(build):
    steps = lesson(Rules(columns=[1] * 4, build=build, first="7H"))._course.steps
    said = " ".join(plain(step.text, "en") for step in steps)
    assert "the ace follows the king" in said
    assert ("in the columns too" in said) == (build != "none")
