import json

import pytest

from kabal_widget import FormatError, Move, Pyramid
from kabal_widget.engine import from_dict, pyramid
from tests.browser_side import send, view
from tests.positions import played, pyramid_with, refusal_of


def test_the_deal_shows_the_pyramid_and_the_top_of_the_stock():
    position = pyramid.deal(1)
    assert [len(row) for row in position.rows] == [1, 2, 3, 4, 5, 6, 7]
    assert position.visible()["stock"] == ["4H"] + [None] * 23
    assert (Pyramid(1).score, Pyramid(1).passes) == (None, 3)


def test_the_reference_deals(shared):
    lines = map(json.loads, (shared / "data/new-games.jsonl").read_text().splitlines())
    samples = [line for line in lines if line["position"]["game"] == "pyramid"]
    assert samples
    for sample in samples:
        assert pyramid.deal(sample["deal"]).to_dict() == sample["position"]


def test_a_card_is_free_when_both_of_its_covers_are_gone():
    position = pyramid_with("5S", "KH KC", stock="8H 8D", waste="8C 8S")
    assert "covered by the king of hearts" in refusal_of(position, "5S 8H")
    assert "covered by the king of clubs" in refusal_of(position.after("KH f"), "8H 5S")
    position = played(position, "KH f, KC f")
    assert list(map(str, position.legal_moves())) == ["5S 8S", "5S 8H", "draw"]
    assert "is not face up" in refusal_of(position, "5S 8D")
    assert "covered by the 8 of spades" in refusal_of(position, "5S 8C")


def test_a_card_does_not_pair_with_the_one_that_covers_it():
    assert "covered" in refusal_of(pyramid_with("5S", "8H --"), "8H 5S")


@pytest.mark.parametrize("pair", ["AS QH", "2S JH", "3S TH", "4S 9H", "5S 8H", "6S 7H"])
def test_a_pair_adds_up_to_thirteen_and_is_written_lower_first(pair):
    low, high = pair.split()
    position = pyramid_with("KC", stock=high, waste=low)
    assert str(position.resolve(f"{high} {low}")) == pair
    assert position.after(pair) == pyramid_with("KC")


def test_refusals_name_their_rule():
    position = pyramid_with("2C", "5S KH", stock="9D")
    assert "add up to 14, not 13" in refusal_of(position, "5S 9D")
    assert "only together with a free 8" in refusal_of(position, "5S f")
    assert "removed alone" in refusal_of(position, "KH 5S")
    assert "only removed" in refusal_of(position, "5S t1")


def test_a_new_pass_keeps_the_order_and_turns_nothing():
    start = pyramid_with("2C", stock="3D 4D")
    assert start.after("draw") == pyramid_with("2C", stock="4D", waste="3D")
    again = played(start, "draw, draw, draw")
    assert again == pyramid_with("2C", stock="3D 4D", passes_used=2)


@pytest.mark.parametrize(("passes", "draws"), [(1, 24), (2, 49), (3, 74)])
def test_the_passes_run_out(passes, draws):
    end = played(pyramid.deal(1, passes=passes), ", ".join(["draw"] * draws))
    assert "pass" in refusal_of(end, "draw")
    assert Move("draw") not in end.legal_moves()


def test_without_a_limit_a_pass_leads_back_to_the_same():
    start = pyramid.deal(1, passes=None)
    assert played(start, ", ".join(["draw"] * 100)).key == start.key


def test_it_is_won_whatever_is_left_in_the_stock():
    assert pyramid_with("KC", stock="3D", waste="TD").after("KC f").is_won


def test_either_card_of_a_pair_can_be_dragged_or_tapped():
    game = Pyramid(1)
    offered = view(game)["targets"]
    assert (offered["3C"], offered["TS"], offered["QH"]) == (["p27"], ["p24"], ["p22", "p23"])
    send(game, "tap", card="TS")
    assert view(game)["status"]["text"] == "3 of clubs and 10 of spades removed."
    game.draw()
    send(game, "move", card="QH", to="stock")
    assert list(map(str, game.moves)) == ["3C TS", "draw", "AC QH"]
    assert view(game)["status"]["text"].endswith("which turns up the 4 of diamonds.")


def test_its_text_is_a_pyramid():
    assert str(pyramid.deal(1)).splitlines()[5:7] == [" " * 18 + "JD", " " * 15 + "2D    9H"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: {"rows": [[None], *data["rows"][1:]]}, "still covers its place"),
        (lambda data: {"rows": data["rows"][:6]}, "7 entries"),
        (lambda data: {"stock": data["stock"][1:]}, "can't be the ones that are gone: 4H"),
        (lambda data: {"stock": ["JD", *data["stock"][1:]]}, "doubled: JD"),
        (lambda _: {"waste": ["JD"]}, "at most 24"),
        (lambda _: {"passes_used": 4}, "a game of 3 passes"),
        (lambda _: {"passes_used": 0}, "counts from 1"),
        (lambda _: {"passes": 4}, "passes must be one of"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(change, cause):
    data = pyramid.deal(1).to_dict()
    with pytest.raises(FormatError, match=cause):
        from_dict(data | change(data))
