import pytest
from pysol_cards.random_base import RandomBase

from kabal_widget import FormatError, load
from kabal_widget.engine import yukon
from kabal_widget.readers.writing import position_text
from tests.core.test_deals import oracle
from tests.positions import yukon_with

LATER = yukon.deal(1).after("AS t6")


def test_a_deal_is_known_by_its_shape():
    text = "\n".join(oracle("yukon", 7, RandomBase.DEALS_PYSOLFC))
    assert load(text).position == yukon.deal(7)


@pytest.mark.parametrize("title", ["Yukon", "== YUKON, deal 1 ==", "Game: yukon", "Spill: Yukon"])
def test_a_later_position_is_known_by_its_title(title):
    assert load(position_text(LATER).replace("Yukon", title)).position == LATER


def test_without_a_title_the_error_asks_for_one():
    with pytest.raises(FormatError, match="write Yukon above the board"):
        load(position_text(LATER).replace("Yukon", ""))


def test_an_ending_that_klondike_could_have_too_keeps_its_game():
    ending = yukon_with("QS | KS", up="KC KD KH JS")
    assert load(position_text(ending)).position == ending
    assert load(position_text(ending).replace("Yukon", "")).position.game == "klondike"
