import pytest

from kabal_widget.coach.lessons.prose import Prose, Span, blocks, plain


def spans(text):
    (block,) = blocks(Prose.read(text), "en")
    return block.spans


def test_emphasis_and_cards():
    assert spans("Put *this* on **the [10♥]**.") == [
        Span("Put "),
        Span("this", "em"),
        Span(" on "),
        Span("the ", "strong"),
        Span("10 of hearts", "strong", "TH"),
        Span("."),
    ]


@pytest.mark.parametrize("text", ["2 * 3 * 4", "a [note], [1] and [ZZ]", "<i>{x}</i> &amp;", "*a"])
def test_anything_else_stays_text(text):
    assert spans(text) == [Span(text)]


def test_lines_are_joined_and_paragraphs_and_items_kept():
    text = Prose.read("One\n  line.\n\nTwo:\n- a\n  b\n- c\n")
    assert plain(text, "en") == "One line.\nTwo:\n- a b\n- c"


def test_a_card_that_begins_a_sentence_gets_a_capital():
    text = Prose.read("[QD] er rød. [7S] og [AC] er svarte.")
    assert plain(text, "nb") == "Ruter dame er rød. Spar sju og kløver ess er svarte."


def test_a_text_in_one_language_serves_for_the_other():
    assert plain(Prose.read({"nb": "Hei"}), "en") == "Hei"
    assert plain(Prose.read({"nb": "Hei", "en": "Hi"}), "en") == "Hi"


def test_stars_are_read_as_commonmark_has_it():
    formula = "(1+cells)*2**empty, so 5*2*2"
    assert spans(formula.replace("*", "\\*")) == [Span(formula)]
    assert spans("(1+cells)*2**empty") == [Span("(1+cells)*2**empty")]
    assert spans("***both***") == [Span("both", "strong")]
