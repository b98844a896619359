import subprocess
import sys
from html.parser import HTMLParser

import ipywidgets
import pytest

from kabal_widget import FormatError, FreeCell, IllegalMove, Lesson, lesson, lessons, load, solve
from kabal_widget.coach.lessons.course import Play, Point, Question
from kabal_widget.coach.lessons.prose import plain
from kabal_widget.core.language import LANGUAGES
from kabal_widget.widgets.lesson import stage

MOVE = {
    "title": "Dig",
    "text": "Get the [AS] up.",
    "columns": ["AS | 7H", "8S", "7D"],
    "highlight": "7H",
    "answer": "7H 8S, AS f",
    "mistakes": [{"moves": "7D 8S", "reply": "Nothing was under it."}],
}
DRAWS = {"stock": "5H 9C AC", "answer": "draw, draw, draw, AC f"}
POINT = {"text": "Point at the stock.", "point": "stock"}
QUESTION = {"text": "Well?", "choices": ["No", {"text": "Yes", "right": True}]}


@pytest.fixture(autouse=True)
def _close_widgets():
    yield
    ipywidgets.Widget.close_all()


@pytest.fixture
def course():
    return Lesson(title="Mine", game="klondike", steps=[MOVE, POINT, QUESTION], next="freecell")


def send(widget, intent, **fields):
    """As the browser would. Returns the error that it is told of, if any."""
    answers = []
    widget.send_state = lambda key=None: answers.append(widget._answering)
    widget._receive(widget, {"intent": intent, **fields}, [])
    return answers[-1].get("error")


def play(course, start, end):
    for action in list(end.actions())[len(list(start.actions())) :]:
        if action[1:] and course._attempt.step.task.auto_play == "off":
            course.game.auto_complete()
        else:
            course.game.move(action[0])


def answer_wrongly(course, step):
    """Every foreseen wrong answer; yields the reply that each should get."""
    match step.task:
        case Play(mistakes=mistakes):
            for mistake in mistakes.values():
                play(course, step.start, mistake.history)
                assert (course.game.position == mistake.history.position) == mistake.stays
                yield mistake.reply
                course.try_again()
        case Point(mistakes=mistakes):
            for name, reply in mistakes.items():
                course.point(name)
                yield reply
        case Question(choices=choices):
            for index, choice in enumerate(choices):
                if not choice.is_right:
                    course.choose(index)
                    yield choice.reply


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", lessons())
def test_every_step_of_a_built_in_lesson(name, language):
    course = lesson(name, language=language)
    for index, step in enumerate(course._course.steps):
        assert (course.step, course.game.position) == (index, step.start.position)
        assert course.text
        assert not set("[]*") & set(course.text)
        course.hint()
        assert bool(course.feedback) == (step.task is not None)
        tries = 1
        for reply in answer_wrongly(course, step):
            assert (course.feedback, index in course.solved) == (plain(reply, language), False)
            tries += not step.explore
        match step.task:
            case Play():
                play(course, step.start, step.end)
            case Point(answer=answer):
                course.point(answer[-1])
            case Question(choices=choices):
                course.choose([choice.is_right for choice in choices].index(True))
        assert course.solved.get(index) == (step.task and tries)
        assert course.game.position == step.end.position
        course.try_again()
        course.show_me()
        assert course.game.position == step.end.position
        assert course._describe()["waiting"] is False
        course.next()
    assert course.shown == set()


def test_the_built_in_lessons():
    assert lessons()[:4] == ["klondike", "klondike-strategy", "freecell", "freecell-strategy"]
    assert lessons()[4:] == ["yukon", "spider", "pyramid"]
    with pytest.raises(ValueError, match="'klondike', 'klondike-strategy'"):
        lesson("../texts/en/board")
    with pytest.raises(ValueError, match="'en', 'nb'"):
        lesson("klondike", language="sv")


def test_lessons_do_not_load_the_solver():
    script = (
        "import sys; from kabal_widget import lesson, lessons\n"
        "for name in lessons(): course = lesson(name); course.hint(); course.show_me()\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_stepping(course):
    assert (course.title, course.steps) == ("Mine", ("Dig", "Step 2", "Step 3"))
    course.back()
    assert (course.step, course.text) == (0, "Get the ace of spades up.")
    for _ in range(5):
        course.next()
    assert (course.step, course.choices, course.solved) == (2, ("No", "Yes"), {})
    for bad in (3, -1):
        with pytest.raises(ValueError, match="step must be a whole number from 0 to 2"):
            course.step = bad
    assert course.step == 2


def test_results_can_be_observed_and_tell_what_was_shown(course):
    seen = []
    course.observe(lambda change: seen.append(change.new), "solved")
    course.game.move("7D 8S")
    assert (course.feedback, course.game.moves) == ("Nothing was under it.", ())
    course.game.move("7H 8S")
    course.game.move("AS")
    course.next()
    course.show_me()
    assert (seen, course.shown) == ([{0: 2}, {0: 2, 1: 0}], {1})


def test_an_illegal_move_gets_the_rule_that_it_broke(course):
    with pytest.raises(IllegalMove):
        course.game.move("7H 7D")
    send(course.game, "move", card="7H", to="t3")
    assert course.feedback == "The 7 of hearts needs a black 8, not the 7 of diamonds."


def test_undo_and_restart_work_from_python_and_a_new_deal_is_put_back(course):
    start = course.game.position
    for leave in (course.game.undo, course.game.restart):
        course.game.move("7H 8S")
        leave()
        assert (course.game.position, course._attempt.history.position) == (start, start)
    course.game.new_game(1)
    assert course.game.position == start


def test_a_move_where_none_is_asked_for_is_taken_back():
    course = Lesson(title="T", game="freecell", steps=[{"text": "Look.", "deal": 1}])
    course.game.move("6S cell")
    assert (course.game.moves, course.feedback) == ((), "This step asks for no move.")


def test_an_answer_of_the_wrong_kind_is_refused(course):
    with pytest.raises(ValueError, match="doesn't ask you to point"):
        course.point("stock")
    with pytest.raises(ValueError, match="no answers to choose from"):
        course.choose(0)


def test_only_a_lesson_may_have_fewer_than_52_cards(course):
    with pytest.raises(FormatError, match="missing"):
        solve(course.game.position)
    for source in (course.game.position, course.game.position.to_dict()):
        with pytest.raises(FormatError, match="missing"):
            load(source)


def test_in_the_browser_a_wrong_move_stays_until_the_pupil_goes_on(course):
    send(course.game, "move", card="7D", to="t2")
    send(course.game, "move", card="7H", to="t3")
    assert (len(course.game.moves), course.feedback) == (1, "Nothing was under it.")
    assert (course._describe()["is_slip"], course.tries) == (True, {0: 1})
    send(course, "press", button="undo")
    assert (course.game.moves, course.feedback, course._describe()["is_slip"]) == ((), "", False)


@pytest.mark.parametrize("to", ["c1", "t2"], ids=["legal", "illegal"])
@pytest.mark.parametrize("task", [{}, QUESTION], ids=["reading", "question"])
def test_in_the_browser_a_move_where_none_is_asked_for_gets_a_reply(task, to):
    course = Lesson(title="T", game="freecell", steps=[{"text": "Look.", "deal": 1} | task])
    send(course.game, "move", card="6S", to=to)
    assert (course.game.moves, course.feedback) == ((), "This step asks for no move.")
    assert course.tries == {}


def test_the_guided_win_goes_on_with_the_pupils_own_game():
    course = lesson("klondike")
    course.step = 23
    for move in ("KS t7", "TH f", "draw", "QH KS", "JC QH"):
        course.game.move(move)
    own = course.game.position
    assert (23 in course.solved, own == course._attempt.step.end.position) == (True, False)
    for _ in range(2):
        course.next()
        assert course.game.position == own
        course.hint()
        assert course.feedback.startswith("Look at")
        course.show_me()
        own = course.game.position
    assert own.is_won


def test_an_own_game_that_is_lost_or_ahead_is_said_to_be():
    first = {"text": "Move.", "columns": ["AS | 7H", "8S", "7D", "AD"], "answer": "AD f"}
    steps = [
        first | {"goal": {"up": "AD"}},
        {"text": "Turn.", "answer": "7H 8S", "goal": {"hidden": 0}, "own_game": True},
    ]
    for move, words in {"7D 8S": "laid out anew", "7H 8S": "You did this already"}.items():
        course = Lesson(title="T", game="klondike", steps=steps)
        course.game.move(move)
        course.game.move("AD f")
        course.next()
        assert words in str(course._describe())
        assert (1 in course.solved) == (move == "7H 8S")


def test_going_on_ends_a_showing(course, monkeypatch):
    monkeypatch.setattr(stage, "_LEAST_PAUSE", 60)
    send(course, "press", button="show_me")
    assert (len(course.game.moves), course.game._live.mode) == (1, "look")
    send(course, "press", button="next")
    assert (course.game.position.foundations, course.game._live.mode) == ((0, 0, 0, 1), "point")


@pytest.mark.parametrize(
    "message",
    [
        {"intent": "go", "step": 9},
        {"intent": "go", "step": "1"},
        {"intent": "choose", "index": 0},
        {"intent": "press", "button": "close"},
    ],
)
def test_malformed_messages_change_nothing(course, message):
    before = course._describe()
    assert send(course, **message)
    assert course._describe() == before


def test_the_language_can_change_in_the_middle(course):
    course.game.move("7H 8S")
    course.language = "nb"
    assert (course.text, course.game.language) == ("Get the spar ess up.", "nb")
    assert len(course.game.moves) == 1


def test_the_last_step_leads_to_the_next_lesson_and_closing_closes_both(course):
    send(course, "press", button="sequel")
    assert course._guest is None
    course.step = 2
    send(course, "press", button="sequel")
    sequel = course._guest
    assert sequel.title == "FreeCell: the rules"
    course.close()
    assert [each.comm for each in (course.game, sequel, sequel.game)] == [None] * 3


def test_rules_on_the_board_leads_to_the_lesson():
    board = FreeCell(1, language="nb")
    send(board, "press", button="lesson")
    assert board._guest.title == "FreeCell: reglene"


def test_errors_are_in_the_lessons_language(tmp_path):
    with pytest.raises(FormatError, match="steg 1: 'text' mangler"):
        Lesson(title="T", game="freecell", steps=[{"deal": 1}], language="nb")
    with pytest.raises(FormatError, match=r"absent\.toml"):
        Lesson.from_file(tmp_path / "absent.toml")
    with pytest.raises(TypeError):
        Lesson(title="T", game="freecell", steps=[], langauge="nb")


def test_a_files_name_is_pointed_to_from_file():
    with pytest.raises(FormatError, match=r"Lesson\.from_file\('l\.toml'\)"):
        lesson("l.toml")
    with pytest.raises(TypeError, match=r"Lesson\.from_file\('l\.toml'\)"):
        Lesson("l.toml")


def test_a_handout_is_named_as_a_web_page(course, tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.html or \.htm"):
        course.save_handout(tmp_path / "ark.pdf")
    assert not (tmp_path / "ark.pdf").exists()
    course.save_handout(tmp_path / "ark.HTM")
    assert (tmp_path / "ark.HTM").exists()


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, _):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", lessons())
def test_a_handout_has_a_picture_for_each_step(tmp_path, name):
    course = lesson(name, language="nb")
    course.save_handout(tmp_path / "ark.html")
    page = Page(tmp_path / "ark.html")
    assert page.tags.count("img") == len(course.steps)
    assert all(title in page.text for title in (*course.steps, "Fasit"))
    assert "; Automatisk" not in page.text


def test_a_handouts_answers_can_be_left_out(course, tmp_path):
    answer = "7 of hearts onto the 8 of spades; ace of spades to its foundation."
    for answers in (True, False):
        course.save_handout(tmp_path / "sheet.html", answers=answers)
        assert (answer in Page(tmp_path / "sheet.html").text) == answers


@pytest.mark.parametrize(
    ("step", "language", "words"),
    [
        (DRAWS, "en", "Draw three times; ace of clubs to its foundation."),
        (DRAWS, "nb", "Trekk fra bunken tre ganger; kløver ess"),
        (DRAWS, "en", "The stock, in the order drawn: 5 of hearts, 9 of clubs, ace of clubs."),
        (
            {"waste": "AC 9C", "answer": "draw, AC f"},
            "en",
            "bottom up: ace of clubs, 9 of clubs.",
        ),
        (MOVE, "en", "Face down in column 1, from the top: ace of spades."),
        (DRAWS | {"answer": "draw, draw"}, "en", "The stock, in the order drawn: 5 of hearts"),
        (MOVE, "nb", "Navn:"),
        ({"deal": 1, "answer": ["draw"] * 6}, "en", "Draw 6 times."),
        ({"deal": 1, "point": "foundation stock"}, "en", "One of the foundations or the stock."),
        ({"deal": 1, "point": "column"}, "nb", "En av kolonnene."),
        ({"deal": 1, "point": "t1 QH"}, "en", "Column 1 or queen of hearts."),
    ],
)
def test_a_handout_is_worded_for_paper(tmp_path, step, language, words):
    course = Lesson(title="T", game="klondike", steps=[step | {"text": "Go."}], language=language)
    course.save_handout(tmp_path / "sheet.html")
    assert words in Page(tmp_path / "sheet.html").text


def test_an_authors_text_is_never_markup(tmp_path):
    text = "<script>**<script>**</script>"
    choices = [text, {"text": text, "right": True, "reply": text}]
    step = {"title": text, "text": text, "deal": 1, "labels": {"t1": text}, "choices": choices}
    course = Lesson(title=text, game="freecell", steps=[step])
    course.save_handout(tmp_path / "sheet.html")
    assert "script" not in Page(tmp_path / "sheet.html").tags
    assert "<script" not in course._repr_mimebundle_()[0]["text/html"]
