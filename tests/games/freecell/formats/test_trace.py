from kabal_widget.readers.reading import read_game, read_search
from tests.readers.texts import BOARD, ENDGAME, error_of, sample

TRACE = sample("endgame-trace.txt")
SEARCH = TRACE.partition("-=-=")[0]


def test_a_trace_gives_each_visit_with_its_parent():
    search = read_search(TRACE)
    assert search.start.key == ENDGAME.key
    assert [visit.parent for visit in search.visits] == [None, *range(7)]
    assert search.visits[3].labels == {"iteration": 3, "depth": 3}
    assert "-pi" in search.how.say("en")


def test_depth_finds_the_parent_after_a_dead_end():
    text = SEARCH.replace("Depth: 6", "Depth: 2").replace("Depth: 7", "Depth: 3")
    assert [visit.parent for visit in read_search(text).visits[5:]] == [4, 1, 6]


def test_a_named_parent_comes_before_depth():
    text = SEARCH.replace("Depth: 7", "Depth: 7\nParent Iteration: 2")
    assert read_search(text).visits[7].parent == 2


def test_cards_keep_their_places_although_the_trace_sorts_them():
    visits = read_search(SEARCH).visits
    for visit in visits[1:]:
        before = visits[visit.parent].position
        for index, column in enumerate(visit.position.columns):
            bottoms = [other[:1] for other in before.columns]
            assert not column or column[:1] not in bottoms or bottoms[index] == column[:1]


def test_an_interrupted_trace_gives_its_whole_visits():
    assert len(read_search(SEARCH[: SEARCH.index("Iteration: 5") + 70]).visits) == 5


def test_what_is_no_trace_says_how_to_get_one():
    for text in (
        BOARD,
        "Iteration: 0\nDepth: 0\n\nIteration: 1\nDepth: 1\n",
        SEARCH.replace("Depth: 2", "Depth: 4"),
        SEARCH[SEARCH.index("Iteration: 1") :],
    ):
        assert "-s -i -p -t -pi" in str(error_of(read_search, text))
    assert "SearchTree" in str(error_of(read_game, SEARCH))
