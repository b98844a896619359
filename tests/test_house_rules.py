"""House rules and games of one's own work wherever a game does."""

import gymnasium
import pytest

from kabal_widget import (
    FormatError,
    FreeCell,
    Klondike,
    Patience,
    Pyramid,
    Rules,
    Spider,
    agents,
    catalogue,
    evaluate,
    load,
    play,
    solve,
    survey,
)
from kabal_widget.core.registry import GAMES, methods_for
from kabal_widget.engine import (
    Move,
    Place,
    Solitaire,
    freecell,
    klondike,
    pyramid,
    register,
    spider,
)
from kabal_widget.formats import to_fc_solve, to_pyksolve
from kabal_widget.readers.writing import position_text, typed_text
from tests import aces_up
from tests.browser_side import send, view
from tests.positions import random_line

SMALL = Rules(name="Small", ranks=4, columns=[6, 5, 5], build="suit", cells=1)


def test_a_special_solver_is_used_for_exactly_its_own_rules():
    special = GAMES["klondike"].methods
    assert methods_for(klondike.deal(1, turn=3, scoring="vegas", name="Mine")) is special
    for change in ({"passes": 1}, {"turn": 4}, {"come_back": False}, {"cells": 1}, {"ranks": 12}):
        assert methods_for(klondike.deal(1, **change)).compiled_search is None

    class NoNewPass(pyramid.deal(1).__class__):
        can_draw = False

    assert methods_for(NoNewPass.deal(1)).compiled_search is None


def test_a_changed_rule_changes_the_verdict_the_hint_and_the_review():
    sizes = {"ranks": 5, "columns": 4, "cells": 2}
    usual, in_suit = (
        survey("freecell", range(1, 21), build=x, **sizes) for x in ("alternate", "suit")
    )
    deal = next(n for n in usual.verdicts if usual.verdicts[n] == "winnable" != in_suit.verdicts[n])
    game = FreeCell(deal, build="suit", **sizes)
    assert (game.hint().move, game.review().deal_verdict) == (None, "unwinnable")
    assert in_suit.to_records()[0]["build"] == "suit"


@pytest.mark.parametrize(
    "game", [lambda: Klondike(2, passes=3, empty="any"), lambda: Spider(1, deal_on_gaps=True)]
)
def test_fair_hints_play_by_house_rules(game):
    board = game()
    for _ in range(25):
        board.move(board.hint().move)
    assert sum(board.position.face_down) < sum(board._first.start.face_down)


def test_own_rules_are_surveyed_evaluated_and_trained_on():
    table = survey(SMALL, range(1, 21))
    results = evaluate({"hints": agents.hints}, SMALL, deals=range(1, 21), workers=2)
    assert 0 < results.wins["hints"] == table.counts["winnable"] < 20
    assert table.to_records()[0]["game"] == "Small"
    env = gymnasium.make("kabal_widget.gym:Kabal-v0", game=SMALL)
    deal = next(deal for deal, verdict in table.verdicts.items() if verdict == "winnable")
    env.reset(options={"deal": deal})
    moves = solve(SMALL.deal(deal), optimal=True).moves
    assert [env.step(env.unwrapped.moves.index(move))[1] for move in moves][-1] == 1
    with pytest.raises(ValueError, match="position 0 is of Small, 2 cells, not Small"):
        survey(SMALL, [SMALL.changed(cells=2).deal(1)])


def test_a_board_has_its_rules_and_keeps_them():
    game = Klondike(1, turn=3, passes=3, scoring="vegas")
    assert game.rules == game.position.rules == game.copy().rules != Rules.named("klondike")
    assert not game.has_trait("passes")
    game.new_game(2)
    assert game.position == klondike.deal(2, turn=3, passes=3, scoring="vegas")
    assert Patience("klondike", 2, **game.position.options).position == game.position
    assert Patience("pyramid", 1, passes=1).position == Pyramid(1, passes=1).position
    assert eval(repr(Patience(SMALL, 3))).position == SMALL.deal(3)


# Texts.

IN_SUIT = klondike.deal(1, build="suit", passes=1)
IN_SUIT_LATER = next(
    later
    for seed in range(99)
    for later in [
        Klondike(1, build="suit", passes=1)._first.extended([random_line(IN_SUIT, seed, 30)])
    ]
    if any(len(pile.face_up) > 1 for pile in later.position.piles() if pile.kind == "column")
).position


@pytest.mark.parametrize("language", ["en", "nb"])
def test_the_title_of_a_table_gives_its_house_rules_to_a_pasted_board(language):
    board = typed_text(IN_SUIT_LATER, {"Talon": IN_SUIT_LATER.stock, "Waste": IN_SUIT_LATER.waste})
    assert load(f"{IN_SUIT.title.say(language)}\n{board}").position == IN_SUIT_LATER
    assert load(board, build="suit", passes=1).position == IN_SUIT_LATER
    with pytest.raises(FormatError, match="not a run"):
        load(board)


def test_a_pasted_board_takes_the_house_rules_of_its_own_game_alone():
    text = position_text(klondike.deal(5))
    game, other = Klondike(1, passes=1), Pyramid(1, passes=1)
    send(game, "import", text=text)
    send(other, "import", text=text)
    assert (game.position, other.on_show.position) == (klondike.deal(5, passes=1), klondike.deal(5))
    assert "names no number of passes" in view(game)["status"]["text"]


def test_a_printed_board_is_never_read_by_other_rules():
    assert load(str(start := freecell.deal(1, build="suit"))).position == start
    with pytest.raises(FormatError, match="Own rules"):
        load(
            str(Rules(name="Mine", columns=[7, 7, 7, 7, 6, 6, 6, 6], cells=4, empty="king").deal(1))
        )


def test_other_solvers_are_told_the_house_rules_or_get_no_board():
    start = freecell.deal(1, build="suit", empty="king")
    assert to_fc_solve(start).endswith(
        "--sequences-are-built-by suit --empty-stacks-filled-by kings\n"
    )
    assert load(to_fc_solve(start)).position == start
    with pytest.raises(FormatError, match="can't write FreeCell, cards may come back down"):
        to_fc_solve(freecell.deal(1, come_back=True))
    with pytest.raises(FormatError, match="can't write Klondike, Turn 1, 1 pass"):
        to_pyksolve(klondike.deal(1, passes=1))


def kpat_spider(start, moves):
    """A state for each position, with every card in it. Equal cards trade their ids freely."""
    names = "ace two three four five six seven eight nine ten jack queen king"
    ranks = dict(zip("A23456789TJQK", names.split(), strict=True))
    text = '<kpat-game game-type="spider" game-type-options="1" deal-number="7">'
    for position in Spider(1)._first.new(start).extended([moves]).positions:
        piles = {
            f"stack{at}": pile
            for at, pile in enumerate(zip(position.columns, position.face_down, strict=True))
        }
        piles |= {f"redeals{4 - at}": (position.stock[::-1][10 * at :][:10], 10) for at in range(5)}
        piles |= {
            f"legs{at}": (cards[::-1], 0) for at, cards in enumerate(position.foundation_cards())
        }
        ids = iter(range(104))
        text += "<state>"
        for name, (cards, hidden) in piles.items():
            text += f'<move pile="{name}" position="0">'
            for depth, card in enumerate(cards):
                turn = "down" if depth < hidden else "up"
                text += f'<card id="{next(ids)}" suit="spades" rank="{ranks[card[0]]}" '
                text += f'turn="face-{turn}"/>'
            text += "</move>\n"
        text += "</state>"
    return text + "</kpat-game>"


def test_kpats_spider_opens_and_has_the_house_rule_only_if_a_move_needed_it():
    start = spider.deal(1)
    moves = solve(start).moves
    won = load(kpat_spider(start, moves))
    assert (won.is_won, won.rules) == (True, start.rules)
    positions = won.replay().positions
    gap = next(at for at, each in enumerate(positions) if each.stock and () in each.columns)
    lenient = spider.deal(1, deal_on_gaps=True)
    assert load(kpat_spider(lenient, [*moves[:gap], "draw"])).rules == lenient.rules


# The form, and play().


def test_the_form_offers_the_rules_that_make_a_difference():
    def rows(board):
        return {row["name"]: row for row in send(board, "rules_form")["reply"]}

    assert list(rows(FreeCell(1))) == ["build", "move", "empty", "come_back", "cells", "scoring"]
    assert [value for value, _ in rows(Spider(1))["build"]["choices"]] == ["suit", "any"]
    passes = rows(Klondike(1, passes=9, language="nb"))["passes"]
    assert (passes["value"], passes["usual"]) == (9, None)
    assert [9, "9 gjennomganger"] in passes["choices"]


def test_the_form_deals_a_game_under_the_new_rules():
    game = Klondike(difficulty="easy")
    send(game, "house_rules", values={"passes": 1, "redeal": "reversed", "scoring": "vegas"})
    game.new_game()
    assert (game.rules.passes, game.redeal, game.score) == (1, "reversed", -52)
    assert "only once" in game.get_state("_texts")["_texts"]["rules.text"]
    before = game.position
    for values in ({"passes": 0}, {"columns": [1]}):
        assert "error" in send(game, "house_rules", values=values)
    assert game.position == before


def test_play_keeps_a_game_and_statistics_for_each_set_of_rules():
    app = play("turn1", difficulty="easy", auto_play="aces")
    app.game.draw()
    send(app.game, "house_rules", values={"passes": 1})
    assert (app.game.rules.passes, app.game.moves, app.game.auto_play) == (1, (), "aces")
    app.game.draw()
    app.game.new_game()
    app.game.draw()
    again = play()
    assert (again.game.position, again.mode) == (app.game.position, app.mode)
    assert (again.statistics().played, again.statistics("turn1").played) == (1, 0)
    assert repr(again.statistics()).startswith("Klondike, Turn 1, 1 pass")
    assert play("klondike", passes=1).mode == play(app.game.rules).mode == app.mode
    send(again.game, "house_rules", values={"passes": None})
    assert (again.mode, len(again.game.moves)) == ("turn1", 1)


def test_the_chooser_lists_the_rules_that_have_been_played():
    play(SMALL)
    play("pyramid", passes=1)
    app = play("yukon")
    games = {game["name"]: game for game in send(app, "games")["reply"]}
    assert next(iter(games)) == "Small"
    assert [label for _, label, _ in games["Pyramid"]["modes"]] == ["Play", "1 pass"]
    send(app, "switch", mode=games["Small"]["modes"][0][0])
    assert (app.game.rules, view(app)["has_daily"]) == (SMALL, False)


def test_the_chooser_says_nothing_of_a_game_that_only_one_deal_makes_true():
    app = play(Rules(columns=[1, 1, 1, 1], first="dealt"))
    about = send(app, "games")["reply"][0]["about"]
    assert about == "Build the four foundations upwards, each in one suit."


def test_equal_rules_share_their_game_and_statistics_however_they_were_made():
    tried, written = SMALL.changed(cells=3), Rules(**SMALL.values | {"cells": 3})
    first = play(tried)
    first.game.move(first.game.position.legal_moves()[0])
    app = play(written)
    assert (app.mode, app.game.moves) == (first.mode, first.game.moves)
    assert app.statistics(written).mode == first.mode != play(SMALL).mode


def test_a_misspelt_house_rule_is_answered_with_the_right_one():
    for make in (Klondike, play):
        with pytest.raises(TypeError, match="Did you mean 'passes'"):
            make(pases=3)


def test_a_house_rule_without_its_game_says_what_is_missing():
    for game in (None, "pyramid"):
        with pytest.raises(TypeError, match="empty is a rule, so name a game that has it"):
            play(game, empty="any")


# A game in code.

HOURS = [f"t{hour}" for hour in range(1, 14)]


class Clock(Solitaire):
    """Only the column of the last card's rank shows its top card."""

    game, names, description = "my-clock", "Clock", "Each card names the next pile."
    places = (
        *(Place(pile, "column", x, 1) for x, pile in enumerate(HOURS)),
        Place("f", "foundation", 0, 0),
    )
    variants = {"backwards": (False, True)}  # noqa: RUF012
    backwards: bool = False
    hour: int = 12

    def at(self, hour):
        hidden = {pile: len(self[pile]) - (pile == HOURS[hour]) for pile in HOURS}
        return self.changed({}, hidden, hour=hour)

    @classmethod
    def lay_out(cls, cards):
        return cls.of({pile: cards[x::13] for x, pile in enumerate(HOURS)}).at(12)

    def legal_moves(self, *, single=False):
        return [Move(card, "f") for card in self[HOURS[self.hour]][-1:]]

    def play(self, move):
        ranks = "QJT98765432AK" if self.backwards else "A23456789TJQK"
        return self.moved(HOURS[self.hour], "f").at(ranks.index(move.card[0]))

    @property
    def is_won(self):
        return len(self["f"]) == 52


def test_a_game_in_code_may_keep_a_columns_top_card_face_down(tmp_path):
    with aces_up.registered():  # which takes the clock away again too
        register(Clock)
        game = Patience("my-clock", deal=1, backwards=True)
        for _ in range(5):
            game.move(game.hint().move)
        assert game.knowledge.visible() == game.position.visible()
        assert game.position.visible()["piles"]["t2"][0] is None
        game.save(tmp_path / "clock.json")
        assert load(tmp_path / "clock.json").position == game.position
        assert [paragraph.say() for paragraph in game.position.overview()] == [Clock.description]


def test_one_call_makes_a_game_in_code_known_everywhere():
    with aces_up.registered():
        assert aces_up.NAME in catalogue()
        game = play(aces_up.NAME, language="nb").game
        game.new_game(1)
        assert game.position.visible()["piles"]["stock"] == [None] * 48
        assert game.explain("AS f") == "Ikke lovlig: et ess fjernes aldri."
    assert play().mode == "turn1"


def test_a_class_that_is_no_game_is_refused_with_what_it_lacks():
    class Empty(Solitaire):
        game = "empty"

    class Taken(aces_up.AcesUp):
        game = "klondike"

    class NoSingle(aces_up.AcesUp):
        def legal_moves(self):
            return []

    class OddPlace(aces_up.AcesUp):
        places = (*aces_up.AcesUp.places, Place("middle", "slot", 3, 3))

    with pytest.raises(TypeError, match="Empty must define names, description, places, is_won"):
        register(Empty)
    with pytest.raises(TypeError, match="single=False"):
        register(NoSingle)
    with pytest.raises(ValueError, match="must be a new name"):
        register(Taken)
    with pytest.raises(ValueError, match="not 'middle'"):
        register(OddPlace)
