import random
from itertools import product

import pytest

from kabal_widget import FreeCell, Klondike, play, solve
from kabal_widget.coach.difficulty import DIFFICULTIES, rated_deals
from kabal_widget.core.registry import GAMES
from kabal_widget.widgets.live.boards import BOARDS
from tests.browser_side import press, send, view

RULES = [
    game.deal(1, **dict(zip(game.options, choices, strict=True)))
    for game in GAMES.values()
    if not game.group
    for choices in product(*game.options.values())
]


@pytest.mark.parametrize("sample", RULES, ids=lambda sample: sample.title.say("en"))
def test_every_choice_of_rules_has_winnable_deals_of_each_difficulty(sample):
    lists = rated_deals(sample)
    assert tuple(lists) == DIFFICULTIES
    assert len(set().union(*lists.values())) == sum(map(len, lists.values()))
    assert min(map(len, lists.values())) >= 100
    for name, deals in lists.items():
        game = BOARDS[sample.game](difficulty=name, **sample.options)
        assert game.deal in deals
        assert (game.difficulty, game.position.options) == (name, sample.options)
        game.new_game(random.Random(name).choice(deals))
        assert solve(game.position, shorten=False).verdict == "winnable"


@pytest.mark.parametrize("name", DIFFICULTIES)
def test_the_lists_are_what_the_players_make_of_the_deals(name):
    tool = pytest.importorskip("tools.difficulty")
    for sample in (GAMES["pyramid"].deal(1), GAMES["klondike"].deal(1, turn=3)):
        deal = rated_deals(sample)[name][-1]
        start = GAMES[sample.game].deal(deal, **sample.options)
        assert tool.difficulty_of(start, deal, list(DIFFICULTIES)) == name


def test_dealing_leaves_the_generator_of_the_notebook_alone():
    before = random.getstate()
    assert Klondike(difficulty="easy").deal != Klondike().deal
    assert random.getstate() == before


def test_the_setting_chooses_the_next_game_and_a_number_comes_before_it():
    game = Klondike(7, turn=3, difficulty="easy")
    assert game.deal == 7
    send(game, "set", name="difficulty", value="hard")
    game.next_redeal = "reversed"
    press(game, "new_game")
    assert game.redeal == "reversed"
    assert game.deal in rated_deals(game.position)["hard"]
    send(game, "set", name="difficulty", value=None)
    assert game.difficulty is Klondike(1).difficulty is None


def test_play_remembers_it_for_every_mode():
    play("turn1").game.difficulty = "medium"
    game = play("yukon").game
    assert game.deal in rated_deals(game.position)["medium"]
    assert play("pyramid", difficulty=None).game.difficulty is None


@pytest.mark.parametrize("deal", [None, 1])
@pytest.mark.parametrize("wrong", ["Hard", "", 3, ["easy"]])
def test_a_wrong_difficulty_is_refused_with_the_choices(deal, wrong):
    with pytest.raises(ValueError, match=r"difficulty.*'easy', 'medium', 'hard'"):
        FreeCell(deal, difficulty=wrong)


def test_a_game_with_no_rated_deals_says_so():
    assert "difficulty" not in [each["name"] for each in view(Klondike(1, passes=1))["settings"]]
    with pytest.raises(ValueError, match="no deals have been rated for Klondike, Turn 1, 1 pass"):
        Klondike(difficulty="easy", passes=1)
