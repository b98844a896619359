from itertools import islice, pairwise
from xml.etree import ElementTree

import pytest

from kabal_widget import FreeCell, SearchTree
from kabal_widget.engine import freecell
from tests.browser_side import send
from tests.replays import DEAL_1, MARKUP, breadth_first

START = freecell.deal(1)


def drawn(tree):
    figure = ElementTree.fromstring(tree.to_svg())
    spots = [(int(use.get("y")), int(use.get("x"))) for use in figure.iterfind(".//{*}use")]
    return sorted(spots), [text.text for text in figure.iterfind(".//{*}text")]


@pytest.fixture
def fork():
    tree = SearchTree(START)
    for move in ("6S c1", "6S c2", "9C c1"):
        tree.add(START.after(move), START, h=len(tree) / 2, note=MARKUP)
    tree.add(START.after("9C c1").after("6S c2"), START.after("9C c1"))
    return tree


def test_a_parent_stands_midway_over_its_children_which_name_their_moves(fork):
    (root, first, second, third, below), texts = drawn(fork)
    assert first[1] < second[1] == root[1] < third[1] == below[1]
    assert root[0] < first[0] == third[0] < below[0]
    assert {"6S c1", "9C c1", "h=0.5", "Expanded 2+", "Frontier 2", "Repeat 1"} <= set(texts)
    assert send(fork, "export", ending="svg")["reply"] == fork.to_svg()


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("h", ["h:", "0.5", "1", "1.5", "none"]),
        ("note", ["note:", MARKUP[:40], "none"]),
        ("order", [*"01234"]),
    ],
)
def test_the_key_explains_the_colours(fork, name, key):
    fork.colour_by = name
    assert drawn(fork)[1][-len(key) :] == key


def test_the_winning_path_is_drawn_beyond_the_limit():
    line = FreeCell(1).replay(DEAL_1).positions
    tree = SearchTree(START, limit=3, language="nb")
    for parent, position in pairwise(line):
        tree.add(position, parent)
    _, texts = drawn(tree)
    assert tree.to_svg().count("h0") == len(line)
    assert "Løsningsvei" in texts


def test_a_large_tree_has_a_still_of_a_bounded_size():
    tree = SearchTree(START, colour_by="h")
    for position, parent, _ in islice(breadth_first(START), 20_000):
        tree.add(position, parent, h=len(tree) % 7)
    assert len(tree._still_to_save().html) < 150_000
    tree.close()


def test_a_lone_start_is_a_figure(tmp_path):
    SearchTree(START).export(tmp_path / "tree.png")
    assert (tmp_path / "tree.png").read_bytes().startswith(b"\x89PNG")
