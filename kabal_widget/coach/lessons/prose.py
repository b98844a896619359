"""An author's text, in one language or several: *emphasis*, **strong**, [7H], and `- ` lists."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, TypeAlias

from kabal_widget.core import fields
from kabal_widget.core.cards import DECK, find_card, read_card
from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.language import LANGUAGES, Phrase, capitalised

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BRACKETS = re.compile(r"\[(\S{2,4})\]")
#: A card with a wrong rank or suit, with Norwegian letters, or with the suit first.
_CARD_LIKE = re.compile(r"\d\d?[A-Zhkrs]|[AJQKTED][CDHSKR]|Q[A-Z]|[CDHSKR]\d\d?|.*[♣♦♥♠].*")
#: A no-break space is kept.
_SPACES = re.compile(r"[^\S\xa0]+")
_BLOCK_BREAK = re.compile(r"\n[ \t]*\n|\n(?=[ \t]*- )")


class Span(NamedTuple):
    #: For a card, its name in words.
    text: str
    style: Literal["plain", "em", "strong"] = "plain"
    card: str | None = None


class Block(NamedTuple):
    """A paragraph, or an item of a list."""

    spans: list[Span]
    is_item: bool = False


@dataclass(frozen=True, slots=True)
class Prose:
    by_language: Mapping[str, str]

    @classmethod
    def read(cls, value: object) -> Self:
        """From one text for all languages, or a table with a text for each."""
        texts = value if isinstance(value, Mapping) else dict.fromkeys(LANGUAGES, value)
        fields.check_keys(texts, LANGUAGES)
        for text in texts.values() or [value]:
            if not isinstance(text, str) or not text.strip():
                raise FormatError(Phrase("lesson_file.not_text", text=quoted(text)))
            for name in _BRACKETS.findall(text):
                if _CARD_LIKE.fullmatch(name):
                    read_card(name)
        return cls({language: str(text) for language, text in texts.items()})

    def source(self, language: str) -> str:
        """The text in this language, or else in the one that it has."""
        return self.by_language.get(language) or next(iter(self.by_language.values()))


#: The author's words or our own.
Words: TypeAlias = Prose | Phrase


def blocks(words: Words, language: str) -> list[Block]:
    if isinstance(words, Phrase):
        return [Block([Span(words.sentence(language))])]
    texts = (_SPACES.sub(" ", part).strip() for part in _BLOCK_BREAK.split(words.source(language)))
    return [
        Block(_spans(text.removeprefix("- "), language), text.startswith("- "))
        for text in texts
        if text
    ]


def with_cards_marked(text: str, language: str) -> str:
    """Our own text, with each card's name as an author would write it: "[7H]"."""
    names = _cards_by_name(language)
    found = re.compile(rf"\b({'|'.join(names)})\b", re.IGNORECASE)
    return found.sub(lambda match: f"[{names[match[0].lower()]}]", text)


@cache
def _cards_by_name(language: str) -> dict[str, str]:
    return {Phrase("lesson.card", card=card).say(language): card for card in DECK}


def plain(words: Words, language: str) -> str:
    """Without emphasis and with the cards in words, a line for each paragraph."""
    return "\n".join(
        "- " * block.is_item + "".join(span.text for span in block.spans)
        for block in blocks(words, language)
    )


def _spans(text: str, language: str) -> list[Span]:
    spans: list[Span] = []
    for span in _with_cards(_emphasised(text)):
        name = span.text
        if span.card:
            name = Phrase("lesson.card", card=span.card).say(language)
            if not spans or spans[-1].text.endswith((". ", "! ", "? ")):
                name = capitalised(name)
        if name:
            spans.append(span._replace(text=name))
    return spans


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import

    return MarkdownIt("zero").enable(["emphasis", "escape"])


def _emphasised(text: str) -> Iterator[Span]:
    """As CommonMark has it. Emphasis within strong emphasis, or around it, shows as strong."""
    depths = Counter[str]()
    for token in _markdown().parseInline(text)[0].children or ():
        depths[token.tag] += token.nesting
        if token.content:
            yield Span(
                token.content, "strong" if depths["strong"] else "em" if depths["em"] else "plain"
            )


def _with_cards(spans: Iterator[Span]) -> Iterator[Span]:
    """Brackets around anything but a card stay as they are."""
    for text, style, _ in spans:
        end = 0
        for match in _BRACKETS.finditer(text):
            if card := find_card(match[1]):
                yield Span(text[end : match.start()], style)
                yield Span(match[0], style, card)
                end = match.end()
        yield Span(text[end:], style)
