"""A lesson as the browser gets it. Its other half is js/src/lesson/view.ts."""

from collections.abc import Sequence
from typing import Any

from kabal_widget.coach.lessons.attempt import Attempt
from kabal_widget.coach.lessons.course import Course, Point, Question
from kabal_widget.coach.lessons.prose import Words, blocks, plain
from kabal_widget.coach.lessons.reading import built_in
from kabal_widget.core import still
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase
from kabal_widget.widgets.lesson.handout import as_html
from kabal_widget.widgets.live.game import LiveGame


def describe(
    course: Course, attempts: Sequence[Attempt], index: int, language: str
) -> dict[str, Any]:
    attempt = attempts[index]
    step, feedback = attempt.step, attempt.feedback
    titles = course.step_titles(language)
    can = possible(course, attempt, index)
    sequel = built_in(course.sequel) if course.sequel and "sequel" in can else None
    on_screen = step.on_screen or (isinstance(step.task, Point) and Phrase("lesson.tap_it"))
    is_over = index == len(attempts) - 1 and not attempt.open_task
    return {
        "title": plain(course.title, language),
        "steps": [
            {"title": title, "state": each.outcome or ("open" if each.step.task else "reading")}
            for title, each in zip(titles, attempts, strict=True)
        ],
        "step": index,
        "text": _marked_up(step.text, language),
        "on_screen": _marked_up(on_screen, language) if on_screen else [],
        "choices": _choices(attempt, language),
        "figures": _figures(attempt.table, language) if step.figures else [],
        "feedback": feedback
        and {"tone": feedback.tone, "text": _marked_up(feedback.words, language)},
        "note": attempt.note and attempt.note.say(language),
        "is_slip": attempt.slip is not None,
        "waiting": attempt.open_task is not None,
        "can": can,
        "summary": _summary(attempts).say(language) if is_over else None,
        "sequel": sequel and plain(sequel.title, language),
    }


def still_of(
    course: Course, attempts: Sequence[Attempt], index: int, live: LiveGame, language: str
) -> still.Still:
    """The step as the pupil left it. Only a choice that has been made is marked right or wrong."""
    attempt = attempts[index]
    task, feedback = attempt.step.task, attempt.feedback
    place = Phrase("lesson.place", number=index + 1, count=len(attempts)).say(language)
    choices = [
        ("○ " if number not in attempt.chosen else "✓ " if choice.is_right else "✕ ")
        + plain(choice.text, language)
        for number, choice in enumerate(task.choices if isinstance(task, Question) else ())
    ]
    return still.stacked(
        still.words(place, _score(attempts, language), bold=plain(course.title, language)),
        still.words(bold=course.step_titles(language)[index] if attempt.step.title else ""),
        _prose(attempt.step.text, language),
        *map(still.words, choices),
        still.table(live.position, marks=live.marks),
        *([_prose(feedback.words, language)] if feedback else []),
    )


def _prose(words: Words, language: str) -> still.Still:
    html = f'<div style="max-width:50em">{as_html(words, language)}</div>'
    return still.Still(plain(words, language), html)


def _score(attempts: Sequence[Attempt], language: str) -> str:
    tally = _tally(attempts)
    return Phrase("lesson.score", **tally).say(language) if tally["count"] else ""


def possible(course: Course, attempt: Attempt, index: int) -> list[str]:
    """The buttons that would do something now."""
    is_last = index == len(course.steps) - 1
    can = {
        "previous": index > 0,
        "next": not is_last,
        "sequel": is_last and course.sequel,
        "undo": attempt.can_undo,
        "try_again": attempt.is_done or attempt.can_undo,
        "hint": attempt.can_hint,
        "show_me": attempt.open_task,
        "complete": attempt.finish,
    }
    return [name for name, is_possible in can.items() if is_possible]


def _figures(history: History, language: str) -> list[tuple[str, int]]:
    return [
        (Phrase(f"board.fact.{name}").say(language), value)
        for name, value in history.figures.items()
    ]


def _marked_up(words: Words, language: str) -> list[dict[str, Any]]:
    return [
        {"item": block.is_item, "spans": [span._asdict() for span in block.spans]}
        for block in blocks(words, language)
    ]


def _choices(attempt: Attempt, language: str) -> list[dict[str, Any]]:
    """The browser learns whether a choice is right only when it has been chosen."""
    task = attempt.step.task
    return [
        {
            "text": _marked_up(choice.text, language),
            "tone": ("right" if choice.is_right else "wrong") if index in attempt.chosen else None,
        }
        for index, choice in enumerate(task.choices if isinstance(task, Question) else ())
    ]


def _summary(attempts: Sequence[Attempt]) -> Phrase:
    tally = _tally(attempts)
    return Phrase("lesson.summary" if tally["count"] else "lesson.end", **tally)


def _tally(attempts: Sequence[Attempt]) -> dict[str, int]:
    """How many tasks there are, and how many of the tasks the pupil has solved."""
    tasks = [each for each in attempts if each.step.task]
    return {"count": len(tasks), "solved": sum(each.outcome == "solved" for each in tasks)}
