"""What every game must do. It runs over the registry, and over Golf, which only the tests have."""

import json
import pickle
import random
from dataclasses import FrozenInstanceError
from itertools import count, islice, product

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kabal_widget import FormatError, IllegalMove, Move, load, play, solve
from kabal_widget.coach.hints import advising
from kabal_widget.coach.stuck import is_stuck
from kabal_widget.core.cards import DECK
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.language import LANGUAGES, Phrase
from kabal_widget.core.moves import COLUMNS, DRAW
from kabal_widget.core.registry import GAMES
from kabal_widget.core.shortcuts import is_legal
from kabal_widget.engine import from_dict
from kabal_widget.readers.writing import moves_text, position_text
from kabal_widget.runtime import finish
from kabal_widget.solver import look_ahead, plain
from kabal_widget.solver.search import Budget
from kabal_widget.solver.solving import affordable
from kabal_widget.widgets.live.boards import board_for
from kabal_widget.widgets.live.frames import frame
from kabal_widget.widgets.live.game import LiveGame
from tests import golf
from tests.browser_side import press, send, view
from tests.pictures import cards_in
from tests.positions import by_thumb, random_line, reachable, seen_cards, with_unseen_cards_shuffled
from tools.players import plans

few = settings(max_examples=10)
seeds = st.integers(1, 10**6)
#: A deal, and the seed and length of a random line of play from it.
plays = st.tuples(seeds, seeds, st.integers(0, 120))


@pytest.fixture(scope="module", params=[*GAMES, "golf"])
def game(request):
    with golf.registered():
        yield GAMES[request.param]
        ipywidgets.Widget.close_all()


def history_of(game, deal, seed, length):
    chooser = random.Random(seed)
    start = game.deal(deal, **{name: chooser.choice(its) for name, its in game.options.items()})
    return History.new(start, deal).extended([move] for move in random_line(start, seed, length))


def board_of(history, **settings):
    return board_for(LiveGame(history), settings)


def winnable_deal(game):
    deals = map(game.deal, count(1))
    return next(
        start
        for start in deals
        if solve(start, state_limit=affordable(start, 40_000), shorten=False).moves
    )


# Deals and moves.


def test_a_number_gives_one_deal(game):
    assert game.deal(7) == game.deal(7) != game.deal(8)
    assert not game.deal(game.last_deal).is_won
    for number in (0, game.last_deal + 1, 1.5, "1", True):
        with pytest.raises(ValueError, match="deal number"):
            game.deal(number)


@given(plays)
def test_no_card_comes_or_goes_unless_the_move_says_so(game, play):
    history = history_of(game, *play)
    assert history.position.is_whole
    for before, move in zip(history.positions, history.moves, strict=False):
        left = [*before.after(move).cards(), *before.effect(move).removed]
        assert sorted(left) == sorted(before.cards())


@given(plays)
def test_legal_moves_reach_just_what_after_allows(game, play):
    position = history_of(game, *play).position
    piles = position.piles()
    places = {"f", *(pile.id for pile in piles if pile.kind in ("column", "cell"))}
    places.update(card for pile in piles for card in pile.face_up[-1:])
    cards = [f"{at.id}:{card}" for at in piles if at.id in COLUMNS for card in at.face_up]
    tried = [
        DRAW,
        *(
            Move(card, place)
            for card, place in product(cards if position.has_twins else DECK, places)
        ),
    ]
    allowed = {position.after(move).key for move in tried if is_legal(position, move)}
    listed = [position.after(move).key for move in position.legal_moves()]
    assert set(listed) - {position.key} == allowed - {position.key}
    assert position.has_twins or len(set(listed)) == len(listed)
    assert all(position.resolve(str(move)) == move for move in position.legal_moves())


@few
@given(plays)
def test_every_move_is_explained_and_a_refusal_changes_nothing(game, play):
    history = history_of(game, *play)
    board, places = board_of(history), ["f", "c1", COLUMNS[0], COLUMNS[-1], "KS"]
    tried = [DRAW, *(Move(card, place) for card, place in product(DECK, places))]
    for move in tried + history.position.legal_moves():
        if is_legal(history.position, move):
            assert board.explain(move)
            reasons = history.position.rules_for(history.position.resolve(move))
        else:
            with pytest.raises(IllegalMove) as refusal:
                board.move(move)
            reasons = [refusal.value.phrase]
        assert all(reason.say("en") != reason.say("nb") for reason in reasons)
    assert (board.position, board.moves) == (history.position, history.moves)


@given(plays)
def test_undo_and_redo_are_exact(game, play):
    history = history_of(game, *play)
    steps = [History.new(history.start)]
    for move in history.moves:
        steps.append(steps[-1].after(move))
    for step in reversed(steps):
        assert (history.position, history.score) == (step.position, step.score)
        history = history.undone()
    for step in steps:
        assert (history.position, history.moves) == (step.position, step.moves)
        history = history.redone()


# Data and text.


@given(plays)
def test_a_position_is_a_value(game, play):
    position = history_of(game, *play).position
    assert from_dict(json.loads(json.dumps(position.to_dict()))) == position
    assert {pickle.loads(pickle.dumps(position))} == {position}
    assert repr(position) == f"from_dict({position.to_dict()})"
    with pytest.raises(FrozenInstanceError):
        position.columns = ()


@few
@given(plays)
def test_copied_texts_read_back(game, play):
    history = history_of(game, *play)
    assert load(position_text(history.position)).position == history.position
    if history.moves:
        player = board_of(History.new(history.start)).replay(moves_text(history.moves))
        assert tuple(player.moves) == history.moves
    position = history.position
    if position.cards_go_up and not (position.hidden_cards() or position.waste):
        assert load(str(position), **position.options).position == position
    elif position.hidden_cards() or not position.cards_go_up:
        with pytest.raises(FormatError) as refused:
            load(str(position))
        cause = "hidden" if position.cards_go_up else "only_data"
        assert refused.value.code == f"formats.error.{cause}"


def test_a_saved_game_opens_with_its_undone_moves(game, tmp_path):
    history = history_of(game, 1, 1, 12).undone()
    board_of(history).save(tmp_path / "game.json")
    board = load(tmp_path / "game.json")
    assert (board.deal, board.moves, board.position) == (1, history.moves, history.position)
    board.redo()
    assert board.moves == history.line


def test_each_mode_keeps_its_game_and_counts_one_given_up(game):
    for mode in game.modes:
        app = play(mode)
        app.game.new_game(1)
        app.game.move(app.game.position.legal_moves()[0])
        again = play(mode)
        assert (again.game.position, again.game.moves) == (app.game.position, app.game.moves)
        again.game.new_game(2)
        assert (again.statistics().played, again.statistics().won) == (1, 0)
        for language, page in product(LANGUAGES, ("statistics", "rates", "lessons")):
            again.language = language
            assert "error" not in send(again, "page", name=page)


# What is shown.


@few
@given(plays, st.sampled_from(LANGUAGES))
def test_nothing_unseen_reaches_the_page(game, play, language):
    """Games that differ only in unseen cards look the same, and get the same rule of thumb."""

    def all_that_is_shown(history):
        board = board_of(history, language=language)
        page = board.get_state(["_view", "_texts"])
        return page, board.to_svg(), str(board), board.position.visible(), by_thumb(history)[:2]

    history = history_of(game, *play)
    other = with_unseen_cards_shuffled(history, play[1])
    assert (other.start != history.start) >= (len(seen_cards(history)) < 45)
    assert all_that_is_shown(other) == all_that_is_shown(history)


@few
@given(plays)
def test_knowledge_holds_what_was_shown_and_nothing_else(game, play):
    history = history_of(game, *play)
    known, other = (
        board_of(each).knowledge for each in (history, with_unseen_cards_shuffled(history, play[1]))
    )
    assert known == other
    assert vars(known) == vars(other)
    sample = known.sample(random.Random(1))
    assert sample == other.sample(random.Random(1))
    assert sample.is_whole
    assert Knowledge.of(History.new(sample)).visible() == history.position.visible()
    assert known.legal_moves() == sample.legal_moves() == history.position.legal_moves()
    expected = history.position.visible()
    if not game.position.has_twins and seen_cards(history).issuperset(history.position.stock):
        expected |= {name: list(history.position.stock) for name in expected.keys() & {"stock"}}
    assert known.visible() == expected


@few
@given(plays)
def test_knowledge_can_be_followed_and_each_legal_move_is_foreseen(game, play):
    history = history_of(game, *play)
    known, every = Knowledge.of(history.at(0)), set(history.start.every_move())
    for played in range(1, history.length + 1):
        assert every.issuperset(known.so_far[-1].legal_moves())
        known = known.a_move_on(history.at(played))
    anew = Knowledge.of(history)
    assert (known, known.moves, known.so_far) == (anew, anew.moves, anew.so_far)


@few
@given(plays)
def test_the_picture_shows_face_up_cards_alone(game, play):
    position = history_of(game, *play).position
    shown = set(cards_in(position.to_svg()))
    assert shown <= {card for pile in position.piles() for card in pile.face_up}
    for pile in position.piles():
        assert shown.issuperset(pile.face_up if pile.kind == "column" else pile.face_up[-1:])


@few
@given(plays)
def test_single_moves_are_the_legal_moves_that_stand_for_one_move(game, play):
    position = history_of(game, *play).position
    singles = [move for move in position.legal_moves() if len(position.unfold(move)) == 1]
    assert position.legal_moves(single=True) == singles


@few
@given(plays)
def test_the_table_takes_what_it_offers(game, play):
    board = board_of(history_of(game, *play), auto_play="off")
    offered = view(board)
    for card, piles in offered["targets"].items():
        for pile in piles:
            before = board.position
            send(board, "move", card=card, to=pile)
            assert (
                frame(board.position, before.piles())
                == offered["drops"][card][pile]
                != frame(before)
            )
            board.undo()
    movable = {move.origin for move in board.position.card_moves()}
    assert offered["won"] or set(offered["taps"]) == movable


def test_the_rules_are_there_in_each_language(game):
    boards = (board_of(History.new(game.deal(1)), language=each) for each in LANGUAGES)
    texts = (board.get_state("_texts")["_texts"] for board in boards)
    english, norwegian = (each["rules.text"].split("\n") for each in texts)
    assert all(one != other for one, other in zip(english, norwegian, strict=True))


# Advice.


def test_following_the_rule_of_thumb_ends_and_names_no_hidden_card(game, monkeypatch):
    history = History.new(game.deal(1))
    monkeypatch.setattr(look_ahead, "_EFFORT", 150)
    advice = None
    while (advice := by_thumb(history, advice)).move:
        for language in LANGUAGES:
            said = advice.hint(language).text.lower()
            in_sight = {card for pile in history.position.piles() for card in pile.face_up}
            for card in set(history.position.hidden_cards()) - in_sight:
                assert Phrase("narration.the_card", card=card).say(language).lower() not in said
        history = history.after(advice.move)
        assert history.played < 1000
    assert history.played > 5


def test_the_hint_and_the_notice_give_up_together_and_only_where_nothing_is_left(game):
    stuck = 0
    for deal in range(1, 9):
        start = game.deal(deal)
        history = History.new(start).extended(plans(start, 0, random.Random(deal)))
        for along in map(history.at, range(history.played, max(0, history.played - 20), -5)):
            assert is_stuck(along) == is_stuck(with_unseen_cards_shuffled(along, deal))
            if along.position.is_won:
                continue
            advice, now = finish(advising(along)), along.position
            assert not (advice.move and is_stuck(along))
            assert advice.move or advice.is_stuck
            if advice.is_stuck and Knowledge.of(along).unseen:
                assert is_stuck(along)
                for position in islice(reachable(now), 3000):
                    assert (position.face_down, position.is_won) == (now.face_down, False)
            elif advice.is_stuck:
                assert finish(plain.search(now, Budget(), "verdict")).verdict == "unwinnable"
        stuck += is_stuck(history)
        if stuck == 2:
            break
    assert stuck


def test_following_hints_that_peek_wins(game):
    history, advice = History.new(winnable_deal(game)), None
    while not history.position.is_won:
        advice = finish(advising(history, peek=True, before=advice))
        assert advice.hint("en").text != advice.hint("nb").text
        history = history.after(advice.move, game.auto_play)
        assert history.played < 1000


def test_the_plain_search_wins_and_the_win_can_be_replayed_and_reviewed(game):
    for start in map(game.deal, count(1)):
        if moves := finish(plain.search(start, Budget(max_states=3000), "moves")).moves:
            break
    board = board_of(History.new(start).extended([move] for move in moves))
    assert board.is_won
    assert tuple(board.replay().moves) == moves
    press(board, "review")
    assert board._guest.deal_verdict == "winnable"
