"""A lesson on paper: one self-contained HTML page, with still pictures."""

import math
from collections.abc import Iterator
from html import escape
from itertools import groupby, pairwise
from typing import get_args

from kabal_widget.coach import narration
from kabal_widget.coach.lessons.course import Course, Play, Point, Question, Step
from kabal_widget.coach.lessons.prose import Block, Words, blocks, plain
from kabal_widget.core.cards import Cards
from kabal_widget.core.history import History
from kabal_widget.core.language import Phrase, joined
from kabal_widget.core.picture import image_tag, picture
from kabal_widget.core.piles import Kind, card_named
from kabal_widget.core.position import Position
from kabal_widget.widgets.lesson.stage import step_marks

_STYLE = """
@page { margin: 15mm 15mm 18mm;
  @bottom-center { content: counter(page) " / " counter(pages); font: 9pt system-ui, sans-serif } }
body { max-width: 52em; margin: 2em auto; padding: 0 1em; font: 10.5pt/1.35 system-ui, sans-serif }
header { display: flex; align-items: baseline; justify-content: space-between; gap: 2em }
header p { display: flex; flex: 0 0 19em; gap: .4em }
header p::after { content: ""; flex: 1; border-bottom: 1px solid }
h1 { margin: 0 0 .6em; font-size: 1.6em }
h2 { margin: 0 0 .3em; font-size: 1.1em }
p, ul, ol { margin: .4em 0 }
ul { padding-left: 1.2em }
section { display: grid; grid-template-columns: 1fr 11cm; gap: 1.2em; align-items: start;
  padding: .9em 0; border-top: 1px solid #bbb; break-inside: avoid }
section ol { padding-left: 1.6em; list-style: none }
section ol > li::before { content: ""; float: left; width: .85em; height: .85em;
  margin: .2em 0 0 -1.6em; border: 1px solid }
.instruction { font-style: italic }
hr { margin: 1.7em 0 0; border: 0; border-top: 1px dotted #555 }
figure { margin: 0 }
figure img { width: 100% }
figure p { font-size: .9em }
footer { break-before: page }
footer li { margin-bottom: .6em; break-inside: avoid }
@media print { body { max-width: none; margin: 0; padding: 0 } }
@media screen and (width < 46em) { section { grid-template-columns: 1fr }
  header { display: block } }
"""
_MOVES_A_LINE, _MOST_LINES = 2, 6
_LOOK_ALIKE = ("cell", "foundation")


def handout(course: Course, language: str, *, answers: bool) -> str:
    title = escape(plain(course.title, language))
    name_line = Phrase("lesson.name_line").say(language)
    parts = [
        f'<!doctype html><html lang="{language}"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style></head><body>",
        f"<header><h1>{title}</h1><p>{name_line}</p></header>",
        *(
            _step_html(course, index, language, _room_to_answer(step, language))
            for index, step in enumerate(course.steps)
        ),
        *(_answer_sheet(course, language) if answers else ()),
        "</body></html>\n",
    ]
    return "\n".join(parts)


def _step_html(course: Course, index: int, language: str, below: str) -> str:
    step = course.steps[index]
    title = escape(course.step_titles(language)[index])
    heading = f"<h2>{index + 1}. {title}</h2>" if step.title else f"<h2>{title}</h2>"
    text = as_html(step.text, language)
    if isinstance(step.task, Question):
        items = (f"<li>{as_html(choice.text, language)}</li>" for choice in step.task.choices)
        text += f"<ol>{''.join(items)}</ol>"
    position = step.start.position
    svg = picture(position, marks=step_marks(step, language), captions=_captions(step, language))
    notes = "".join(as_html(cards, language) for cards in _unseen_cards(step))
    figure = f"<figure>{image_tag(svg, str(position))}{notes}</figure>"
    return f"<section><div>{heading}{text}{below}</div>{figure}</section>"


def _room_to_answer(step: Step, language: str) -> str:
    if step.task is None:
        return ""
    words = Phrase(f"lesson.on_paper.{type(step.task).__name__.lower()}").say(language)
    moves = len(step.task.answer) if isinstance(step.task, Play) else 0
    lines = min(_MOST_LINES, math.ceil(moves / _MOVES_A_LINE))
    return f'<p class="instruction">{words}</p>{"<hr>" * lines}'


def _captions(step: Step, language: str) -> dict[tuple[str, ...], str]:
    """The columns' numbers, and the names of piles that look alike once they hold a card."""
    piles = step.start.position.piles()
    columns = (pile.id for pile in piles if pile.kind == "column")
    captions: dict[tuple[str, ...], str] = {(id,): str(n) for n, id in enumerate(columns, 1)}
    rows = {kind: tuple(pile.id for pile in piles if pile.kind == kind) for kind in _LOOK_ALIKE}
    # A caption would give away a pile to point at, or repeat a label.
    named = {*dict(step.labels), *(step.task.answer if isinstance(step.task, Point) else ())}
    for kind, ids in rows.items() if all(rows.values()) else ():
        if not named.intersection(ids):
            captions[ids] = Phrase(f"lesson.caption.{kind}").say(language)
    return captions


def _answer_sheet(course: Course, language: str) -> Iterator[str]:
    items = [
        f'<li value="{number}">{_answer(step, language)}</li>'
        for number, step in enumerate(course.steps, 1)
        if step.task
    ]
    if items:
        yield f"<footer><h1>{Phrase('lesson.answers').say(language)}</h1><ol>"
        yield from items
        yield "</ol></footer>"


def _answer(step: Step, language: str) -> str:
    """The answer in words, and what the author says about it."""
    answer: Words
    said = step.success
    if isinstance(step.task, Play):
        answer = joined("narration.then", list(_moves(step.start, step.task)))
    elif isinstance(step.task, Point):
        answer = joined("narration.either", _places(step.start.position, step.task))
    else:
        assert isinstance(step.task, Question)
        right = next(choice for choice in step.task.choices if choice.is_right)
        answer, said = right.text, right.reply or said
    comment = as_html(said, language) if said else ""
    return f"<strong>{escape(plain(answer, language))}</strong>{comment}"


def _moves(start: History, task: Play) -> Iterator[Phrase]:
    """The answer's moves in words, with draws in a row as one."""
    words = (
        Phrase("lesson.auto_complete")
        if after.position.is_won and after.played - before.played > 1
        else narration.move_words(before.position, after.moves[before.played])
        for before, after in pairwise((start, *task.answer))
    )
    return narration.with_draws_counted(words)


def _places(position: Position, task: Point) -> list[Phrase]:
    """What may be pointed at, with all the piles of a kind as one."""
    names = {name: Phrase("lesson.card", card=card_named(name)) for name in task.answer}
    for kind in get_args(Kind):
        piles = [pile for pile in position.piles() if pile.kind == kind]
        if (
            len(piles) > 1
            and kind not in ("slot", "reserve")
            and all(pile.id in names for pile in piles)
        ):
            words = position.rules.family.column_words if position.rules else "rules.column"
            key = f"{words}.any" if kind == "column" else f"lesson.any.{kind}"
            names |= {pile.id: Phrase(key) for pile in piles}
        else:
            names |= {pile.id: pile.the_name for pile in piles if pile.id in names}
    return [name for name, _ in groupby(names.values())]


def _unseen_cards(step: Step) -> Iterator[Phrase]:
    """On paper nobody can draw or turn a card, so those that the answer depends on are listed."""
    if not isinstance(step.task, Play):
        return
    position, history = step.start.position, step.end
    shown = history.undone().position.piles()
    for pile, later in zip(position.piles(), shown, strict=True):
        if pile.kind == "column" and (turned := pile.cards[later.face_down : pile.face_down]):
            yield Phrase("lesson.hidden", pile=pile.the_name, cards=_listed(turned[::-1]))
    turns = zip(history.so_far, history.moves, strict=False)
    draws = [before for before, move in turns if move.card is None]
    if len(draws) == history.played == 1 and not step.task.mistakes:  # any card will do
        return
    if draws and position.stock:
        yield Phrase("lesson.stock", cards=_listed(position.stock))
    if position.waste and not all(before.stock for before in draws):
        yield Phrase("lesson.waste", cards=_listed(position.waste))


def _listed(cards: Cards) -> Phrase:
    return narration.listed(cards, "comma", "bare_card")


def as_html(words: Words, language: str) -> str:
    html = ""
    for is_list, group in groupby(blocks(words, language), lambda block: block.is_item):
        tag = "li" if is_list else "p"
        lines = "".join(f"<{tag}>{_inline(block)}</{tag}>" for block in group)
        html += f"<ul>{lines}</ul>" if is_list else lines
    return html


def _inline(block: Block) -> str:
    return "".join(
        escape(text) if style == "plain" else f"<{style}>{escape(text)}</{style}>"
        for text, style, _ in block.spans
    )
