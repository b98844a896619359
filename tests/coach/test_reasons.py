"""Each kind of reason that a hint gives is checked against the position, and the plan."""

from collections import Counter
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from kabal_widget import Move, Rules, solve
from kabal_widget.coach.narration import listed
from kabal_widget.coach.reasons import reason
from kabal_widget.core.cards import CHILDREN, RANK, SUIT
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.language import Phrase, texts
from kabal_widget.core.shortcuts import is_legal
from kabal_widget.engine import Position, freecell, klondike, pyramid, spider, yukon
from kabal_widget.solver import fair_plan, look_ahead
from kabal_widget.solver.choosing import affordable
from kabal_widget.solver.look_ahead import thumb_plan
from tests.positions import random_line, seen_cards, spider_with

WITH_RESERVE = Rules(columns=[1, 1, 1, 1], reserve=13, move="run", passes=3)


class Case(NamedTuple):
    game: History
    plan: tuple
    #: What the reason names.
    card: str | None = None
    count: int | None = None
    cards: Phrase | None = None
    pile: Phrase | None = None

    @property
    def before(self):
        return self.game.position

    @property
    def after(self):
        return self.before.after(self.plan[0])

    @property
    def moved(self):
        return self.plan[0].card

    @property
    def drawn(self):
        assert not any(move.card for move in self.plan[: self.count])
        position = reduce(Position.after, self.plan[: self.count], self.before)
        return position.stock[0] if position.game == "pyramid" else position.waste[-1]

    @property
    def lay_on(self):
        """The card beneath the moved one, if there was one."""
        effect = self.before.effect(self.plan[0])
        return effect.source.cards[: -len(effect.moved)][-1:]

    @property
    def lands_on(self):
        return self.before.effect(self.plan[0]).target.cards[-1:]


def is_up(position, card):
    return RANK[card] <= position.foundations[SUIT[card]]


def covering(position, card):
    (column,) = [column for column in position.columns if card in column]
    return column[column.index(card) + 1 :]


def empties(case):
    return case.after.columns.count(()) == case.before.columns.count(()) + 1


def a_king_waits(position):
    alone = [
        c[0]
        for c, hidden in zip(position.columns, position.face_down, strict=True)
        if c and not hidden
    ]
    return any(king not in alone and not is_up(position, king) for king in ("KC", "KD", "KH", "KS"))


def enables_the_next_move(case):
    return case.plan[1].card == case.card and not is_legal(case.before, case.plan[1])


def has_other_moves(case):
    return any(move.card for move in case.before.legal_moves())


def has_unseen_stock(case):
    return bool(set(case.before.stock) - seen_cards(case.game))


def is_played(case):
    return case.drawn in [card for move in case.plan for card in (move.card, move.to)]


def fits(case, under):
    if case.before.has_twins:
        return RANK[under] == RANK[case.moved] + 1
    return case.moved in CHILDREN[under]


def freed(case):
    return (c for c in case.after.free_in_pyramid() if c not in case.before.free_in_pyramid())


CLAIMS = {
    "turns": lambda c: sum(c.after.hidden_counts) < sum(c.before.hidden_counts),
    "safe": lambda c: all(is_up(c.after, low) or RANK[low] == 1 for low in CHILDREN[c.moved]),
    "queen": lambda c: (
        is_legal(c.after, f"{c.card} {c.moved}")
        and sum(c.after.after(c.card, c.moved).face_down) < sum(c.after.face_down)
    ),
    "room_for_king": lambda c: empties(c) and a_king_waits(c.after),
    "empties": empties,
    "doubles": lambda c: empties(c) and c.after.run_limit() == 2 * c.before.run_limit(),
    "frees_cell": lambda c: c.after.cells.count(None) == c.before.cells.count(None) + 1,
    "frees_low": lambda c: covering(c.before, c.card) and is_legal(c.after, f"{c.card} f"),
    "digs": lambda c: 0 < len(covering(c.after, c.card)) < len(covering(c.before, c.card)),
    "comes_down": lambda c: is_up(c.before, c.moved),
    "comes_down_for": lambda c: (
        is_up(c.before, c.moved) and enables_the_next_move(c) and c.card in CHILDREN[c.moved]
    ),
    "makes_way": enables_the_next_move,
    "next_waste": lambda c: c.after.waste and c.before.waste == (*c.after.waste, c.moved),
    "into_play": lambda c: c.moved in c.before.waste and not covering(c.after, c.moved),
    "brings_in": lambda c: (
        c.moved in (*c.before.waste, *c.before.reserve) and not covering(c.after, c.moved)
    ),
    "home": lambda c: is_up(c.after, c.moved),
    "builds": lambda c: (
        c.after.cells == c.before.cells and c.after.columns.count(()) >= c.before.columns.count(())
    ),
    "in_order": lambda c: c.lands_on and not any(fits(c, under) for under in c.lay_on),
    "uncovers": lambda c: covering(c.before, c.card) and not covering(c.after, c.card),
    "makes_room": lambda c: len(c.plan) > 1,
    "known_card": lambda c: is_played(c) and c.drawn in seen_cards(c.game),
    "needed_card": is_played,
    "unseen": has_unseen_stock,
    "look_first": lambda c: has_unseen_stock(c) and has_other_moves(c),
    "hold_back": has_other_moves,
    "completes": lambda c: len(c.after.completed) > len(c.before.completed),
    "empties_column": empties,
    "joins_suit": lambda c: c.lands_on[0][1] == c.moved[1],
    "fills_gap": lambda c: not c.lands_on and c.before.stock and not c.before.can_draw,
    "time_to_deal": has_other_moves,
    "king_alone": lambda c: RANK[c.moved] == 13,
    "frees": lambda c: c.cards == listed(tuple(freed(c))),
    "clears": lambda c: c.before.gauge[1] - c.after.gauge[1] == c.count,
    "thins": lambda c: c.before.rows == c.after.rows,
    "no_pair": lambda c: not has_other_moves(c),
    "nothing_else": lambda c: not has_other_moves(c),
}


def games_with_plans():
    """Along fair play, wins with all cards known, rules of thumb and random moves."""
    for deal in range(1, 13):
        starts = [klondike.deal(deal, turn=1 + deal % 3), freecell.deal(deal), pyramid.deal(deal)]
        starts += [yukon.deal(deal), spider.deal(deal, suits=1 + deal % 2)] * (deal < 5)
        starts += [klondike.deal(deal, empty="any"), WITH_RESERVE.deal(deal)] * (deal < 4)
        for start in starts:
            game = History.new(start).extended([random_line(start, deal, 20 * (deal % 2))])
            states = affordable(start, 100_000)
            win = solve(game.position, shorten=False, state_limit=states, time_limit=None).moves
            for played, along in enumerate(accumulate(win[:-1], History.after, initial=game)):
                yield along, win[played:], True
                if played % 12 == 0:
                    yield along, thumb_plan(Knowledge.of(along)), False
                    yield along, random_line(along.position, played, 2), False
            while deal < 3 and start.hidden_cards() and (plan := fair_plan(game)):
                yield game, plan, False
                game = game.after(plan[0])
    gap = spider_with(
        "9S 7H", *["KS", "KC", "KD", "KH"] * 2, stock="AC " * 2 + "2C 2D 2H 2S 3C 3D 3H 3S", suits=4
    )
    yield History.new(gap), (Move("t1:7H t10"), Move("draw")), False


def test_every_reason_is_true(monkeypatch):
    monkeypatch.setattr(look_ahead, "_EFFORT", 200)
    assert CLAIMS.keys() == texts("hints", "en")["reason"].keys()
    given = Counter()
    for game, plan, peeked in games_with_plans():
        if plan:
            phrase = reason(game, plan, peeked=peeked)
            name = phrase.key.rpartition(".")[2]
            assert CLAIMS[name](Case(game, plan, **phrase.arguments)), (
                name,
                game.position,
                plan[0],
            )
            given[name] += 1
    assert CLAIMS.keys() - given.keys() <= {"nothing_else"}  # which is rare
