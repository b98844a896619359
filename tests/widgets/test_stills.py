"""What a notebook keeps of each widget when a program runs it, as nbconvert does."""

import json
import random
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient

from kabal_widget import FreeCell, Klondike, Pyramid, SearchTree, Spider, Yukon, lesson
from kabal_widget.engine import freecell, klondike
from kabal_widget.runtime import WIDGET_VIEW
from tests.browser.servers import private_environment
from tests.browser_side import send
from tests.pictures import cards_in, pictures_in
from tests.replays import DEAL_1, MARKUP

CELLS = {
    "board": "from kabal_widget import *\ngame = Klondike(1); game",
    "app": "app = play('freecell'); app.switch('freecell', 1); app",
    "lesson": "course = lesson('freecell'); course",
    "review": "lost = FreeCell(1)\nfor card in ('9C', '8S', 'TD', '5C'): lost.move(card, 'cell')\n"
    "review = lost.review(); review",
    "tree": "start = FreeCell(1).position; tree = SearchTree(start); display(tree)\n"
    "solve(start, tree=tree, shorten=False);",
    "progress": "from kabal_widget.solver import progress; progress._QUIET_SECONDS = 0\n"
    "print('before'); survey('freecell', range(1, 9)); print('after')",
    "later": "game.draw(); app.game.move('6S c1'); course.next()\n"
    "print(review.losing_move, review.judgement)",
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    root = tmp_path_factory.mktemp("stills")
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS.values())])
    with pytest.MonkeyPatch.context() as patch:
        for name, value in private_environment(root).items():
            patch.setenv(name, value)
        NotebookClient(notebook, store_widget_state=False).execute(cwd=root)
    return {
        name: [each for each in cell.outputs if any(each.get("data", {"text": 1}).values())]
        for name, cell in zip(CELLS, notebook.cells, strict=True)
    }


def saved(widget):
    return widget.on_show._still_to_save()


def size(widget):
    return len(json.dumps(saved(widget).bundle()))


@pytest.mark.xdist_group("stills")
class TestAnExecutedNotebook:
    @pytest.mark.parametrize("name", ["board", "app", "lesson", "review", "tree"])
    def test_the_live_output_says_nothing_that_could_go_stale(self, outputs, name):
        live, still = outputs[name]
        assert {kind for kind, content in live.data.items() if content} == {WIDGET_VIEW}
        assert set(still.data) == {"text/plain", "text/html"}

    def test_stills_follow_what_later_cells_do(self, outputs):
        text = {name: each[-1].get("data", {}).get("text/plain") for name, each in outputs.items()}
        assert str(klondike.deal(1).after("draw")) in text["board"]
        assert str(freecell.deal(1).after("6S c1")) in text["app"]
        assert "Step 2 of" in text["lesson"]
        assert "a win at depth" in text["tree"]

    def test_a_review_has_its_graph_grade_and_arrow_though_no_page_showed_it(self, outputs):
        html, (number, grade) = (
            outputs["review"][1].data["text/html"],
            outputs["later"][0].text.split(),
        )
        graph, table = map(ElementTree.fromstring, pictures_in(html))
        assert f"Move {number}: {grade.capitalize()}" in html
        assert "??" in graph.itertext()
        assert len(table.findall("{*}polygon")) == 2
        assert {"Played", "Better"} <= set(table.itertext())
        assert all(each in html for each in ("now impossible?", "have done?", "the lesson?"))

    def test_a_progress_bar_leaves_only_what_the_cell_printed(self, outputs):
        assert "".join(each.text for each in outputs["progress"]) == "before\nafter\n"


@pytest.mark.parametrize("kind", [Klondike, FreeCell, Yukon, Pyramid, Spider])
def test_a_still_is_small_and_keeps_face_down_cards_secret(kind):
    game = kind(1)
    for _ in range(30):
        game.move(game.position.legal_moves()[-1])
        if not game.position.legal_moves():
            break
    (picture,) = pictures_in(saved(game).html)
    face_up = {card for pile in game.position.piles() for card in pile.face_up}
    assert set() < set(cards_in(picture)) <= face_up
    assert not set(saved(game).text.split()) & (set(game.position.hidden_cards()) - face_up)
    assert size(game) < 25_000


def test_a_still_does_not_grow_with_the_moves():
    sizes = []
    for rounds in (6, 60):  # of 24 draws, which bring the same position back
        game = Klondike(1, hints=False)
        for _ in range(1 + 24 * rounds):
            game.draw()
        sizes.append((size(game), size(game.review())))
    assert sizes[1] == pytest.approx(sizes[0], abs=100)


def test_a_widget_that_a_button_opened_is_the_one_in_the_still():
    player = FreeCell(1).replay(DEAL_1)
    send(player, "take_over", step=2)
    player.on_show.undo()
    assert str(player.positions[1]) in saved(player).text
    assert "<script" not in saved(player).html


def test_a_comparison_has_its_names_as_text_and_its_parting_move():
    game = FreeCell(1)
    still = saved(game.replay(["6S c1", "6D c2"]).compare(["6S c1", "9C c2"], names=(MARKUP, "B")))
    for words in (MARKUP, "They part at move 2", "Next: 6 of diamonds", "Next: 9 of clubs"):
        assert words in still.text
    assert "<img src=x" not in still.html


def test_a_replay_holds_its_player_unless_that_is_too_large():
    game = Klondike(1)
    assert "<script" in saved(game.replay(["draw"] * 2000)).html
    noise = [random.Random(seed).randbytes(1000).hex() for seed in range(200)]
    assert size(game.replay(["draw"] * 200, notes=noise)) < 25_000


def test_a_lesson_marks_only_the_choices_that_were_made():
    course = lesson("klondike")
    while not course.choices:
        course.next()
    assert not {"✓", "✕"} & set(saved(course).text)
    course.choose(0)
    assert sum(sign in "✓✕" for sign in saved(course).text) == 1
    assert course.feedback in saved(course).text


def test_a_tree_follows_its_colours_and_its_selected_node():
    start = freecell.deal(1)
    tree = SearchTree(start)
    tree.add(start.after("6S c1"), start, h=41)
    before = pictures_in(saved(tree).html)
    tree.colour_by, tree.node = "h", 1
    after = pictures_in(saved(tree).html)
    assert [old != new for old, new in zip(before, after, strict=True)] == [True, True]
    assert "h = 41" in saved(tree).text
    tree.close()
