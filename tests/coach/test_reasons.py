"""Each kind of reason that a hint gives is checked against the position, and the plan."""

from collections import Counter
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from kabal_widget import solve
from kabal_widget.coach.reasons import reason
from kabal_widget.core.cards import CHILDREN, RANK, SUIT
from kabal_widget.core.history import History
from kabal_widget.core.language import texts
from kabal_widget.core.shortcuts import is_legal
from kabal_widget.engine import Position, freecell, klondike, yukon
from kabal_widget.solver import fair_plan
from kabal_widget.solver.look_ahead import thumb_plan
from kabal_widget.solver.solving import affordable
from tests.positions import random_line


class Case(NamedTuple):
    game: History
    plan: tuple
    #: What the reason names.
    card: str | None = None
    count: int | None = None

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
        return reduce(Position.after, self.plan[: self.count], self.before).waste[-1]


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
    return bool(set(case.before.stock) - case.game.seen_cards())


def is_played(case):
    return case.drawn in [move.card for move in case.plan]


CLAIMS = {
    "turns": lambda c: sum(c.after.face_down) == sum(c.before.face_down) - 1,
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
    "home": lambda c: is_up(c.after, c.moved),
    "builds": lambda c: (
        c.after.cells == c.before.cells and c.after.columns.count(()) >= c.before.columns.count(())
    ),
    "in_order": lambda c: any(
        over == c.moved and over not in CHILDREN[under]
        for column in c.before.columns
        for under, over in pairwise(column)
    ),
    "uncovers": lambda c: covering(c.before, c.card) and not covering(c.after, c.card),
    "makes_room": lambda c: len(c.plan) > 1,
    "known_card": lambda c: is_played(c) and c.drawn in c.game.seen_cards(),
    "needed_card": is_played,
    "unseen": has_unseen_stock,
    "look_first": lambda c: has_unseen_stock(c) and has_other_moves(c),
    "hold_back": has_other_moves,
    "nothing_else": lambda c: not has_other_moves(c),
}


def games_with_plans():
    """Along fair play, wins with all cards known, rules of thumb and random moves."""
    for deal in range(1, 13):
        for start in klondike.deal(deal, turn=1 + deal % 3), freecell.deal(deal), yukon.deal(deal):
            game = History.new(start).extended([random_line(start, deal, 20 * (deal % 2))])
            states = affordable(start, 100_000)
            win = solve(game.position, shorten=False, state_limit=states, time_limit=None).moves
            for played in range(len(win)):
                yield (along := game.extended([win[:played]])), win[played:], True
                if played % 25 == 0:
                    yield along, thumb_plan(along), False
                    yield along, random_line(along.position, played, 2), False
            while deal < 5 and start.stock and (plan := fair_plan(game)):
                yield game, plan, False
                game = game.after(plan[0])


def test_every_reason_is_true():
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
