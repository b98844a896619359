from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kabal_widget import FormatError
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.coach.lessons.reading import read_course, read_file
from kabal_widget.coach.lessons.tasks import step_keys
from kabal_widget.engine import klondike
from tests.positions import klondike_with

SAMPLE = Path(__file__).with_name("version-1.toml")
TABLE = {"text": "Go.", "columns": ["AS | 7H", "8S", "7D"]}
MOVE = TABLE | {"answer": "7H 8S"}


def read(*steps, **keys):
    return read_course({"version": 1, "title": "T", "game": "klondike", "steps": steps} | keys)


def assert_is_the_sample(course):
    look, play, point, question = course.steps
    assert (plain(course.title, "nb"), course.sequel) == ("Et eksempel", "freecell")
    assert course.step_titles("en") == ("Look", "Step 2", "Step 3", "Step 4")
    assert plain(look.text, "en") == (
        "Some emphasis, some strength and the 10 of hearts.\n- blåbær\n- <b>no markup</b>"
    )
    deal = klondike.deal(1, turn=3, redeal="reversed")
    assert look.start.position == deal.after("draw").after("draw")
    assert look.highlights == ("stock", "fC", "fD", "fH", "fS")
    assert (look.arrows, look.task) == ((("stock", "waste"),), None)
    assert play.start.position == klondike_with(
        "AS | 7H", "8S", "7D", "8C", up="2H", stock="9C", waste="3H"
    )
    assert list(map(str, play.end.moves)) == ["7H t2", "AS f"]
    assert (play.task.most_moves, [each.stays for each in play.task.mistakes.values()]) == (
        2,
        [True],
    )
    assert (point.start.position, point.start.score) == (play.end.position, 15)
    assert (point.task.answer, list(point.task.mistakes)) == (("waste",), ["stock"])
    assert [choice.is_right for choice in question.task.choices] == [False, True]


def test_the_frozen_sample_of_version_1():
    assert_is_the_sample(read_file(SAMPLE))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n")
    (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    assert_is_the_sample(read_file(tmp_path / "mine.toml"))


def test_no_break_spaces_from_a_web_page(tmp_path):
    text = (
        SAMPLE.read_text(encoding="utf-8").replace(" = ", "\xa0=\xa0").replace("\n", "\xa0\n\xa0")
    )
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    assert_is_the_sample(read_file(tmp_path / "mine.toml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 1\ntitle = “Hei”", "line 2: a text must stand between straight quotation"),
        ("version = 1\n\ntitle = Hei", "line 3: a text must stand between quotation marks"),
        ("answer = 7H 8S", "line 1: a text must stand between quotation marks"),
        ('text = "Press "Next" now"', "line 1: a quotation mark inside a text"),
        ('text = "«Hei» og "hei""', "line 1: a quotation mark inside a text"),
        ('choices = [{ text = "A "b" c" }]', "line 1: a quotation mark inside a text"),
        ('text = "One\ntwo"', "line 1: .* several lines needs three"),
        ("text = 'One\ntwo'", "line 1: .* several lines needs three"),
        ('text = """One\ntwo', "lacks its closing quotation mark"),
        ('columns = ["7H" "8S"]', "line 1: a list needs"),
        ('text = "a\\d"', "line 1: write a backslash"),
        ("choices = [{ right = True }]", "line 1: write true and false in small letters"),
        ("title = True love", "line 1: a text must stand between quotation marks"),
        ('[[steps]]\ntext = "a"\ntext = "b"', r"line 3: .* twice; is a line with \[\[steps"),
        ("[steps]\n[steps]", r"line 1: write \[\[steps\]\], with double"),
        ("[steps]\n[[steps]]", r"line 1: write \[\[steps\]\], with double"),
        (
            'version = 1\ntitle = "T"\ngame = "freecell"\n[steps]',
            r"^line 4: write \[\[steps\]\], with",
        ),
        ('version = 1\ntext = "Go."', "'text' belongs to a step"),
        ("Hello there", "line 1: this can't be read; a line has a key and a value"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("", "'version' is missing; write version = 1 at the top"),
        ("version = 2\nnews = 1", "of version 2, and only version 1 is known"),
        ('version = 1\ntitle = "T"\ngame = "freecell"', r"begin each with the line \[\[steps"),
        ('version = 1\ntitle = "T"\ngame = "penguin"', "game must be one of"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_lesson(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(FormatError, match=message) as raised:
        read_file(tmp_path / "mine.toml")
    assert raised.value.in_language("nb").reason != raised.value.reason


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"columns": []}, "'text' is missing"),
        (TABLE | {"text": 5}, "text: expected some text"),
        (TABLE | {"text": {"no": "Hei"}}, "text: 'no' is not known here; the keys are en, nb"),
        (TABLE | {"anwser": "7H 8S"}, "'anwser' is not known here; did you mean 'answer'?"),
        (TABLE | {"colour": "red"}, "'colour' is not known here; the keys are"),
        (TABLE | {"text": "Move [7R]."}, "text: '7R' is not a card"),
        (TABLE | {"text": {"nb": "Flytt [DH]."}}, "text: 'DH' is not a card"),
        (TABLE | {"text": "Move [11♥]."}, "text: '11♥' is not a card"),
        (
            TABLE | {"columns": ["AC 7D"]},
            "the face-up cards of column 1 (AC 7D) are not a run; put | after the hidden cards, "
            "as in 'AC | 7D'",
        ),
        (TABLE | {"answer": "7H 8S AS f"}, "answer: '7H 8S AS f' is not one move; separate"),
        (
            TABLE | {"answer": "7H to 8S"},
            "answer: a move is just the card and its place: write '7H 8S'",
        ),
        (
            TABLE | {"answer": "7H på t2"},
            "answer: a move is just the card and its place: write '7H t2'",
        ),
        (MOVE | {"own_game": True, "goal": {"hidden": 0}}, "'own_game' needs a 'goal', in a step"),
        (TABLE | {"moves": "draw draw"}, "moves: 'draw draw' is not one move; separate"),
        (MOVE | {"mistakes": {"moves": "7D 8S"}}, "write [[steps.mistakes]], with double"),
        (TABLE | {"deal": 1}, "give either 'deal' or the cards"),
        ({"text": "Go.", "deal": 0}, "deal: a deal number is"),
        ({"text": "Go.", "turn": 3}, "'turn' has no effect without deal / columns"),
        (TABLE | {"cells": "2C"}, "this game has no 'cells'"),
        (TABLE | {"stock": "7H"}, "a position has each card once; doubled: 7H"),
        (TABLE | {"columns": ["7H", "7X"]}, "columns, number 2: '7X' is not a card"),
        (TABLE | {"columns": ["7H |"]}, "columns, number 1: a column's top card is face up"),
        (TABLE | {"columns": [""] * 8}, "this game has only 7 columns"),
        (TABLE | {"foundations": "AH 2H"}, "foundations: name only the top card"),
        (TABLE | {"moves": "7H 8S, 7D 8S"}, "moves: move 2: the 8 of spades is covered"),
        (TABLE | {"answer": "7H 7D"}, "answer: move 1: the 7 of hearts needs a black 8"),
        (TABLE | {"answer": ""}, "answer: it is empty"),
        (TABLE | {"highlight": "AS"}, "highlight: the ace of spades is not face up"),
        (TABLE | {"labels": {"t9": "x"}}, "labels: 't9' is neither a card nor a pile"),
        (TABLE | {"labels": {"column": "x"}}, "labels: 'column' names more than one"),
        (TABLE | {"arrows": "7H"}, "arrows: expected two names"),
        (TABLE | {"goal": {"won": True}}, "a 'goal' also needs an 'answer'"),
        (TABLE | {"hint": "Look."}, "'hint' has no effect without"),
        (MOVE | {"point": "7H"}, "a step asks for one thing"),
        (MOVE | {"goal": {"up": "AS"}}, "the answer doesn't reach the goal"),
        (MOVE | {"goal": {"free": "7D"}}, "the goal is met before any move"),
        (MOVE | {"goal": {}}, "goal: it is empty"),
        (MOVE | {"answer": "7H 8S, AS f", "goal": {"hidden": 0}}, "the goal is met after move 1"),
        (
            MOVE | {"answer": "7H 8S, AS f", "most_moves": 1},
            "most_moves: expected a whole number, 2",
        ),
        (MOVE | {"unfold": "yes"}, "unfold: expected true or false"),
        (
            MOVE | {"mistakes": [{"moves": "7H t2", "reply": "No."}]},
            "mistakes, number 1: this is no",
        ),
        (MOVE | {"mistakes": [{"moves": "7D t2"}]}, "mistakes, number 1: 'reply' is missing"),
        (
            MOVE | {"stock": "2C", "mistakes": [{"moves": "draw, 7D t2", "reply": "No."}]},
            "mistakes, number 1: this can never be played",
        ),
        (
            TABLE | {"point": "t2", "mistakes": [{"point": "8S", "reply": "No."}]},
            "mistakes, number 1: this is no mistake",
        ),
        (TABLE | {"choices": ["A", "B"]}, "a question needs a choice with right = true"),
    ],
)
def test_a_mistake_names_the_step_and_the_cause(step, cause):
    with pytest.raises(FormatError) as raised:
        read(TABLE, step | {"title": "Mine"})
    assert str(raised.value).startswith(f"step 2 ('Mine'): {cause}")
    assert str(raised.value.in_language("nb")).startswith("steg 2 ('Mine'): ")


FILE = """version = 1
title = "T"
game = "klondike"

[[steps]]
text = "Look."
deal = 1

[[steps]]
text.en = "Go."
columns = ["AS | 7H", "8S", "7D"]
answer = "7H 8S"

[[steps.mistakes]]
moves = "7D 8S"
reply = "No."
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"No."', '"No."\nhint = "Left."', 17, "move it above the step's first [[steps.mistakes]]"),
        ("steps.mistakes", "mistakes", 14, "write [[steps.mistakes]], not [[mistakes]]"),
        ('"7H 8S"', '"7H 7D"', 12, "needs a black 8"),
        ('"7D 8S"', '"7D 9S"', 15, "mistakes, number 1: moves"),
        ('"Go."', '"Go [7R]."', 10, "is not a card"),
        ("answer", "anwser", 12, "did you mean"),
        ("deal = 1", "deal = 0", 7, "a deal number"),
        ('reply = "No."', "", 14, "'reply' is missing"),
        ('text.en = "Go."', "", 9, "'text' is missing"),
        ('"klondike"', '"penguin"', 3, "game must be"),
    ],
)
def test_a_fault_in_a_file_has_its_line(tmp_path, old, new, line, cause):
    (tmp_path / "mine.toml").write_text(FILE.replace(old, new))
    with pytest.raises(FormatError) as raised:
        read_file(tmp_path / "mine.toml")
    assert raised.value.line == line
    assert cause in str(raised.value)


def test_the_first_step_needs_a_position():
    with pytest.raises(FormatError, match="step 1: the first step needs a position"):
        read({"text": "Go."})


def test_freecell_has_no_hidden_cards():
    with pytest.raises(FormatError, match="all cards are face up in this game"):
        read(TABLE, game="FreeCell")


def test_lists_may_stand_for_texts():
    step = {"text": "Go.", "columns": [["AS", "|", "7h"], ["8♠"], ["7D"]], "answer": ["7H 2"]}
    assert read(step).steps[0].end == read(MOVE).steps[0].end


_VALUES = st.recursive(
    st.sampled_from([None, True, -1, 3, 1.5, "", "7H", "7H 8S", "draw", "stock", "|", "{x}"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["en", "up", "moves", "text", "built", 1]), inner)
    ),
    max_leaves=4,
)


@pytest.mark.parametrize("key", step_keys())
def test_any_value_is_read_or_refused_in_words(key):
    @given(_VALUES)
    def check(value):
        try:
            assert (
                len(read((TABLE if key in ("point", "choices") else MOVE) | {key: value}).steps)
                == 1
            )
        except FormatError as error:
            message = str(error)
        else:
            return
        assert message.startswith("step 1")

    check()


def test_a_lesson_past_a_limit_is_refused(tmp_path):
    with pytest.raises(FormatError, match=r"at most 1.?000 steps"):
        read(*[TABLE] * 1001)
    with pytest.raises(FormatError, match="more moves than the limit"):
        read({"text": "Go.", "deal": 1, "moves": ["draw"] * 1001})
    (tmp_path / "long.toml").write_text("#" * 2_000_001)
    with pytest.raises(FormatError, match="2 MB"):
        read_file(tmp_path / "long.toml")
