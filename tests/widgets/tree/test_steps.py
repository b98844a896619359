"""A search that tells of its expansions: its open list, its counts, and comparing two."""

import heapq
import json
from array import array
from itertools import count
from xml.etree import ElementTree

import pytest

from kabal_widget import SearchTree
from kabal_widget.engine import freecell
from kabal_widget.games.freecell.advice import fewest_moves
from tests.browser_side import send
from tests.replays import MARKUP

START = freecell.deal(11, ranks=3, columns=4, cells=1)
ORDERS = {
    "breadth first": lambda g, h: g,
    "depth first": lambda g, h: -g,
    "A*": lambda g, h: g + h,
    "greedy": lambda g, h: h,
}


@pytest.fixture(autouse=True)
def _no_thread_is_left():
    yield
    SearchTree.close_all()


def search(f, most=300, expands_first=True, **settings):
    """The tree, and the keys on the search's own open list before each expansion and at the end."""
    tree, ticket, lists = SearchTree(START, **settings), count(0, -1), []
    queue, best, closed = [(0, 0, 0, START)], {START.key: f(0, 0)}, set()
    while len(closed) < most:
        _, _, g, parent = heapq.heappop(queue)
        if parent.key in closed:
            continue
        lists.append(best.keys() - closed)
        closed.add(parent.key)
        if expands_first:
            tree.expand(parent)
        for position in map(parent.after, parent.legal_moves(single=True)):
            value = f(g + 1, h := fewest_moves(position))
            tree.add(position, parent, f=value, g=g + 1, h=h)
            if value < best.get(position.key, float("inf")):
                best[position.key] = value
                heapq.heappush(queue, (value, next(ticket), g + 1, position))
        if not expands_first:
            tree.expand(parent)
        if parent.is_won:
            break
    return tree, [*lists, best.keys() - closed]


def drawing(tree):
    sent = tree.get_state("_drawing")["_drawing"]
    return sent | {name: array("i", sent[name]) for name in ("closed_at", "expansions", "reached")}


@pytest.mark.parametrize("expands_first", [True, False])
@pytest.mark.parametrize("order", ORDERS)
def test_the_open_list_at_each_step_is_the_searchs_own(order, expands_first):
    tree, lists = search(ORDERS[order], expands_first=expands_first)
    sent, positions = drawing(tree), tree._nodes.positions
    for step, reached in enumerate([*sent["reached"], len(tree)]):
        shown = [positions[n].key for n in range(reached) if step < sent["closed_at"][n]]
        assert (set(shown), len(shown)) == (lists[step], len(lists[step]))
    assert sent["counts"][:2] == [len(lists) - 1, len(lists[-1])]


def test_the_next_node_of_a_star_has_the_lowest_f_on_the_list():
    tree, _ = search(ORDERS["A*"])
    sent, records = drawing(tree), tree.to_records()
    for step in range(1, len(sent["expansions"])):
        on_list = [n for n in range(sent["reached"][step]) if step < sent["closed_at"][n]]
        assert records[sent["expansions"][step]]["f"] == min(records[n]["f"] for n in on_list)


def test_past_the_limit_the_counts_are_still_those_of_the_whole_search():
    tree, lists = search(ORDERS["breadth first"], limit=50)
    sent = drawing(tree)
    assert sent["counts"][:2] == [300, len(lists[-1])]
    assert max(sent["reached"]) <= 50 > max(sent["expansions"])


def test_records_are_plain_data_and_a_label_never_hides_a_field():
    tree, child = SearchTree(START), START.after("AD f")
    tree.expand(START)
    tree.add(child, START, h=3, depth="deep")
    assert json.loads(json.dumps(tree.to_records())) == [
        {"node": 0, "parent": None, "depth": 0, "move": "", "kind": "expanded", "expanded": 1}
        | {"winning": False, "h": None, "label_depth": None},
        {"node": 1, "parent": 0, "depth": 1, "move": "AD f", "kind": "open", "expanded": None}
        | {"winning": False, "h": 3, "label_depth": "deep"},
    ]


def test_a_bad_expansion_names_its_cause_and_counts_for_nothing():
    tree = SearchTree(START)
    with pytest.raises(ValueError, match="not in the tree"):
        tree.expand(START.after("AD f"))
    with pytest.raises(TypeError, match="must be a position"):
        tree.expand(START.key)
    assert tree.to_records()[0]["expanded"] is None


def test_the_list_is_sorted_only_by_a_label_that_there_is():
    tree, _ = search(ORDERS["A*"])
    tree.sort_by = "h"
    with pytest.raises(ValueError, match="sort_by must be one of"):
        tree.sort_by = "H"


def test_replay_to_here_opens_at_the_node():
    tree, _ = search(ORDERS["A*"])
    send(tree, "select", node=100)
    send(tree, "replay")
    assert tree.on_show.position == tree.position != START


def test_a_comparison_has_names_counts_and_one_scale():
    (blind, _), (informed, lists) = search(ORDERS["breadth first"]), search(ORDERS["A*"])
    comparison = blind.compare(informed, names=(MARKUP, "A*"), colour_by="g")
    first, second = comparison.to_records()
    assert (first["name"], first["expanded"], first["win_depth"]) == (MARKUP, 300, None)
    assert (second["expanded"], second["win_depth"]) == (len(lists) - 1, 15)
    figures = ElementTree.fromstring(comparison.to_svg()).findall("{*}g/{*}svg")
    keys = [texts[texts.index("g:") :] for texts in ([*each.itertext()] for each in figures)]
    assert keys[0] == keys[1]
    assert keys[0][-2].endswith("15")
    assert "<img src=x" not in comparison._repr_html_()
    assert comparison.to_png().startswith(b"\x89PNG")


def test_a_bad_comparison_names_its_cause():
    tree = SearchTree(START)
    with pytest.raises(TypeError, match="another SearchTree"):
        tree.compare(START)
    with pytest.raises(ValueError, match="two texts"):
        tree.compare(tree, names="AB")
    with pytest.raises(ValueError, match="colour_by must be one of"):
        tree.compare(tree, colour_by="h")


@pytest.mark.parametrize("keeps", ["the first object", "the newest object"])
@pytest.mark.parametrize("deal", [1, 2, 3, 15])
def test_a_search_that_keeps_one_object_for_each_position_shows_its_own_win(keeps, deal):
    def h(position):  # not consistent, so that positions are opened again
        return fewest_moves(position) - 2 * (position.count_in_play() % 3 == 1)

    start = freecell.deal(deal, ranks=3, columns=4, cells=1)
    tree, ticket, expanded = SearchTree(start), count(1), []
    queue, objects, best = [(0, 0, 0, start.key)], {start.key: start}, {start.key: 0}
    while True:
        _, _, g, key = heapq.heappop(queue)
        if g > best[key]:
            continue
        tree.expand(parent := objects[key])
        expanded.append(g)
        if parent.is_won:
            break
        for child in map(parent.after, parent.legal_moves(single=True)):
            tree.add(child, parent, g=g + 1)
            if keeps == "the newest object" or child.key not in objects:
                objects[child.key] = child
            if g + 1 < best.get(child.key, 99):
                best[child.key] = g + 1
                heapq.heappush(queue, (g + 1 + h(child), -next(ticket), g + 1, child.key))
    assert len(tree.path()) - 1 == g
    assert all(node["g"] == node["depth"] for node in tree.to_records()[1:])
    assert [tree._nodes.depths[node] for node in tree._nodes.expansions[:-1]] == expanded[:-1]
