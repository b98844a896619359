"""What a review says in words, for its page and its still. See js/src/review/view.ts."""

from collections.abc import Iterator
from typing import Any

from kabal_widget.coach.inquiry import Inquiry
from kabal_widget.coach.narration import paragraph
from kabal_widget.core import still
from kabal_widget.core.language import Phrase


def describe(inquiry: Inquiry, number: int, language: str) -> dict[str, Any]:
    """`number` is that of the move whose grade is shown."""
    grade, account = _grade_words(inquiry, number), inquiry.account
    return {
        "judgement": grade.say(language) if grade else "",
        "answers": {name: text.say(language) for name, text in _answers(inquiry)},
        "has_cause": bool(account and account.cause),
        "pattern": account and account.pattern and account.pattern.name.say(language),
        "method": [each.sentence(language) for each in _method(inquiry, number)],
    }


def still_of_answers(inquiry: Inquiry, language: str) -> still.Still:
    return still.stacked(
        *(
            still.words(text.say(language), bold=Phrase(f"review.question.{name}").say(language))
            for name, text in _answers(inquiry)
        )
    )


def still_of_grade(inquiry: Inquiry, number: int, language: str) -> still.Still:
    words, judgement = _grade_words(inquiry, number), inquiry.marked.get(number)
    grade = Phrase(f"review.grade.{judgement.grade if judgement else 'unknown'}")
    heading = Phrase("review.marked", number=number, grade=grade).say(language)
    return still.words(words.say(language), bold=heading) if words else still.words()


def _answers(inquiry: Inquiry) -> Iterator[tuple[str, Phrase]]:
    if (account := inquiry.account) is None:
        return
    if account.cause:
        yield "impossible", account.cause.phrase
    elif inquiry.lacks_cause:
        yield "impossible", paragraph(Phrase("review.no_cause"))
    if account.better:
        yield "better", account.better.phrase
    if pattern := account.pattern:
        judgement = inquiry.marked.get(inquiry.finding.losing_move or 0)
        excused = paragraph(pattern.fact, Phrase("review.no_blame", principle=pattern.principle))
        yield "lesson", excused if judgement and judgement.grade == "bad luck" else pattern.phrase


def _grade_words(inquiry: Inquiry, number: int) -> Phrase | None:
    """Of the losing move, the better line has a place of its own."""
    judgement, is_losing = inquiry.marked.get(number), number == inquiry.finding.losing_move
    notes = [Phrase("review.hints_own")] * (is_losing and inquiry.is_hints_own)
    if judgement is None:
        is_unknown = is_losing and inquiry.lacks_grade
        return paragraph(Phrase("review.graded.unknown"), *notes) if is_unknown else None
    if judgement.way and not is_losing:
        notes.append(Phrase("review.graded.way", way=judgement.way))
    kind = judgement.grade if judgement.figures else "certain"
    return paragraph(Phrase(f"review.graded.{kind}"), *notes)


def _method(inquiry: Inquiry, number: int) -> Iterator[Phrase]:
    yield from inquiry.finding.notes
    if (judgement := inquiry.marked.get(number)) and judgement.figures:
        yield judgement.figures
    if inquiry.graph.stretches:
        yield Phrase("review.method.graph")
    if inquiry.account and inquiry.account.cause:
        yield Phrase("review.method.cause")
