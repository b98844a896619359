import pytest

from kabal_widget import FreeCell, IllegalMove
from tests.replays import DEAL_1

OPENING = ["6S c1", "6D c2", "3S c3"]


@pytest.mark.parametrize(
    ("other", "parting"),
    [
        (OPENING, None),
        (["6S c4", "6D c1", "3S c2"], None),
        (["6S c1", "9C c2"], 2),
        (OPENING[:2], 3),
        ([], 1),
    ],
)
def test_it_opens_where_the_positions_part(other, parting):
    comparison = FreeCell(1).replay(OPENING).compare(other)
    assert (comparison.parting, comparison.step) == (parting, (parting or 1) - 1)


def test_the_shorter_line_stays_at_its_end():
    short, long = FreeCell(1).replay(OPENING), FreeCell(1).replay(DEAL_1)
    comparison = short.compare(long, names=("mine", "fc-solve"))
    comparison.step = len(long.moves)
    assert comparison.positions == (short.positions[-1], long.positions[-1])
    assert [reel["name"] for reel in comparison._reels] == ["mine", "fc-solve"]


def test_both_lines_are_unfolded_or_neither():
    folded, unfolded = FreeCell(1).replay(DEAL_1), FreeCell(1).replay(DEAL_1, unfold=True)
    assert (folded.compare(unfolded).parting, unfolded.compare(folded).parting) == (None, None)


def test_a_broken_line_is_compared_only_on_request():
    player = FreeCell(1).replay(OPENING)
    with pytest.raises(IllegalMove):
        player.compare(["6S c1", "2D t3"])
    assert player.compare(["6S c1", "2D t3"], strict=False).parting == 2


def test_two_deals_and_bad_names_are_refused():
    player = FreeCell(1, language="nb").replay()
    with pytest.raises(ValueError, match="ulike stillinger"):
        player.compare(FreeCell(2).replay())
    with pytest.raises(ValueError, match="to tekster"):
        player.compare(player, names="AB")


def test_a_line_is_not_compared_with_nothing():
    with pytest.raises(TypeError, match="another line"):
        FreeCell(1).replay(["6S c1"]).compare(None)
