import math
from array import array
from itertools import islice, pairwise
from types import SimpleNamespace

import pytest

from kabal_widget import FormatError, FreeCell, solve
from kabal_widget.engine import freecell, klondike
from kabal_widget.solver import solving
from kabal_widget.widgets.tree import nodes
from kabal_widget.widgets.tree.nodes import KINDS
from kabal_widget.widgets.tree.tree import SearchTree
from tests.browser_side import send, wait_for_work
from tests.positions import klondike_with
from tests.replays import DEAL_1, TRACE, breadth_first

START = freecell.deal(1)


def kinds(tree):
    """Once the tree has looked for dead ends."""
    wait_for_work()
    return [KINDS[kind] for kind in tree.get_state("_drawing")["_drawing"]["kinds"]]


def parents(tree):
    return list(array("i", tree.get_state("_drawing")["_drawing"]["parents"]))


@pytest.fixture(autouse=True)
def _no_thread_is_left():
    yield
    SearchTree.close_all()


@pytest.fixture
def win():
    return FreeCell(1).replay(DEAL_1).positions


def test_a_position_in_another_cell_is_a_repeat():
    tree = SearchTree(START)
    for move in ("6S c1", "6S c2", "9C c1"):
        assert tree.add(START.after(move), START) is None
    assert kinds(tree) == ["expanded", "open", "repeat", "open"]
    assert tree._describe_node(2)["first"] == 1


def test_a_parent_is_the_very_object_or_else_the_first_like_it():
    tree, first, again = SearchTree(START), START.after("6S c1"), START.after("6S c2")
    tree.add(first, START)
    tree.add(again, parent=START)
    tree.add(again.after("6D c1"), again)
    tree.add(first.after("9C c2"), START.after("6S c3"))
    assert parents(tree) == [-1, 0, 0, 2, 1]


def test_only_a_position_with_no_legal_move_is_a_dead_end(win):
    start = klondike_with("7H", "8S")
    tree = SearchTree(start)
    tree.add(start.after("7H t2"), start)
    assert kinds(tree) == ["expanded", "dead_end"]
    tree = SearchTree(win[-3])
    tree.add(win[-2], win[-3])
    tree.add(win[-1], win[-3])
    for move in win[-2].legal_moves():  # so that the tree has all that the node leads to
        tree.add(win[-2].after(move), win[-3])
    assert kinds(tree)[1:3] == ["open", "open"]


def test_the_winning_path_is_the_shortest_and_replays_with_its_labels(win):
    tree = SearchTree(win[-4])
    assert tree.path() == []
    with pytest.raises(ValueError, match="no won position"):
        tree.replay()
    for depth, (parent, position) in enumerate(pairwise(win[-4:]), 1):
        tree.add(position, parent, g=depth)
    assert tree.path() == list(tree.replay().positions) == list(win[-4:])
    assert tree.replay(1)._reels[0]["notes"] == {"1": "g = 1"}
    tree.add(win[-1], win[-3])
    assert [node["winning"] for node in tree.to_records()] == [True, True, False, False, True]
    assert kinds(tree) == ["expanded", "expanded", "expanded", "open", "repeat"]


def test_past_the_limit_it_says_so_and_still_draws_the_win(win):
    tree = SearchTree(START, limit=5)
    for position, parent, _ in islice(breadth_first(START), 20):
        tree.add(position, parent)
    assert tree._describe()["left_out"] == "16 nodes are left out of the drawing (limit=5)."
    for parent, position in pairwise(win):
        tree.add(position, parent)
    late = tree.get_state("_drawing")["_drawing"]["late"]
    assert late == list(range(21, len(tree)))
    assert parents(tree)[5:] == [0, *range(5, 4 + len(late))]
    assert tree._describe()["left_out"].startswith("16 nodes")


@pytest.mark.parametrize(("most", "is_said"), [(20, True), (50_000, False)])
def test_it_says_when_the_solver_stopped_telling(monkeypatch, most, is_said):
    monkeypatch.setattr(solving, "MOST_VISITS", most)
    tree = SearchTree(START)
    solving.solve(START, tree=tree, shorten=False)
    assert ("only its first 20 positions" in tree._describe()["how"]) == is_said


def test_a_leap_of_several_moves_is_told_and_replayed():
    tree, leap = SearchTree(START), START.after("6S c1").after("6D c2")
    tree.add(leap, START, h=1)
    tree.add(freecell.deal(2), leap)
    tree.node = 1
    words = "6 of spades to free cell 1; 6 of diamonds to free cell 2"
    assert tree._describe()["selected"]["words"] == words
    assert tree.replay(1).positions[1:] == (START.after("6S c1"), leap)
    assert tree.replay(2).fault.step == 3


def test_a_selected_node_gives_its_position_and_labels():
    tree, child, seen = SearchTree(START), START.after("6S c1"), []
    tree.add(START, None, h=9)
    tree.add(child, START, h=8.5)
    assert (len(tree), tree.position, tree.labels) == (2, START, {"h": 9})
    tree.observe(lambda change: seen.append(change.new), "position")
    send(tree, "select", node=1)
    assert (seen, tree.node, tree.labels) == ([child], 1, {"h": 8.5})
    assert tree._describe()["selected"]["words"] == "6 of spades to free cell 1"


@pytest.mark.parametrize("node", [-1, 1, 0.0, "0", None, False])
def test_a_bad_node_is_refused(node):
    tree = SearchTree(START)
    with pytest.raises(ValueError, match="from 0 to 0"):
        tree.node = node
    assert "error" in send(tree, "select", node=node)


def test_a_bad_add_names_its_cause_and_adds_nothing():
    tree, child = SearchTree(START), START.after("6S c1")
    with pytest.raises(ValueError, match="name the child first"):
        tree.add(START, child)
    with pytest.raises(ValueError, match="only the first position"):
        tree.add(child)
    with pytest.raises(TypeError, match="parent must be a position"):
        tree.add(child, START.key)
    assert len(tree) == 1


def test_bad_arguments():
    with pytest.raises(TypeError, match="start must be a position"):
        SearchTree(1)
    with pytest.raises(ValueError, match="limit must be"):
        SearchTree(START, limit=0)
    with pytest.raises(TypeError, match="colour_by"):
        SearchTree(START, color_by="h")


def test_labels_are_numbers_or_the_commonest_texts():
    tree = SearchTree(START)
    for index, (position, parent, _) in enumerate(islice(breadth_first(START), 10)):
        tree.add(position, parent, h=index / 2, odd=index % 2 == 1, name=f"n{index}", big=10**400)
    labels = {label["name"]: label for label in tree.get_state("_drawing")["_drawing"]["labels"]}
    first, *rest = array("d", labels["h"]["values"])
    assert (math.isnan(first), rest[:3], labels["h"]["texts"]) == (True, [0, 0.5, 1], None)
    assert labels["odd"]["texts"] == ["False", "True"]
    assert list(array("d", labels["name"]["values"]))[-4:] == [6, 7, 7, 7]
    assert len(labels["big"]["texts"][0]) == 200


def test_a_trace_loads_and_says_how():
    tree = SearchTree.from_trace(TRACE, language="nb")
    assert tree.replay().positions[-1].is_won
    assert tree.labels["depth"] == 0
    assert tree._describe()["how"].startswith("Lest som en søkelogg")
    with pytest.raises(FormatError):
        SearchTree.from_trace(DEAL_1)


@pytest.mark.parametrize(
    "start", [freecell.deal(617), klondike.deal(1, turn=3)], ids=["freecell", "klondike"]
)
def test_our_solver_fills_one(start):
    tree = SearchTree(start)
    solve(start, tree=tree, shorten=False, progress=False)
    player = tree.replay()
    assert (player.fault, player.positions[-1].is_won) == (None, True)


def test_a_colour_that_is_no_label_is_refused_or_told_of():
    start = freecell.deal(1)
    tree = SearchTree(start, colour_by="nope")
    tree.add(start.after("6S c1"), start, h=1)
    assert "'nope'" in tree._describe()["how"]
    tree.colour_by = "h"
    with pytest.raises(ValueError, match="'order', 'h'"):
        tree.colour_by = "nope"


def test_where_a_hash_has_32_bits_positions_with_equal_hashes_stay_apart(monkeypatch):
    monkeypatch.setattr(nodes, "sys", SimpleNamespace(hash_info=SimpleNamespace(width=32)))
    monkeypatch.setattr(nodes, "hash", lambda _: 0, raising=False)
    found = nodes.Nodes(START)
    assert (found.first(START), found.first(START.after("6S c1"))) == (0, None)
