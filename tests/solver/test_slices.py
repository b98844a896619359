"""A browser has one thread and little memory, so every search must pause, and may be refused."""

from itertools import pairwise

import numpy as np
import pytest

from kabal_widget import solve
from kabal_widget.core.registry import MODES
from kabal_widget.runtime import finish
from kabal_widget.solver import wait_until_ready
from kabal_widget.solver.choosing import searching
from kabal_widget.solver.dead_ends import exploring, loose_cards
from kabal_widget.solver.search import Budget

#: A mode for each compiled search.
GAMES = ["turn3", "freecell", "yukon", "spider4", "pyramid", "forty-thieves"]


@pytest.mark.parametrize("mode", GAMES)
def test_a_search_pauses_between_its_slices(mode):
    spent, deal = 0, 0
    while spent < 300_000:
        budget, deal = Budget(max_states=300_000, is_patient=True), deal + 1
        counts = [budget.states for _ in searching(MODES[mode].dealt(deal), budget, "short")]
        assert all(
            after - before < 60_000 for before, after in pairwise([0, *counts, budget.states])
        )
        spent += budget.states


def refuse_memory(monkeypatch):
    def refuse(*_, **__):
        raise MemoryError

    monkeypatch.setattr(np, "zeros", refuse)


@pytest.mark.parametrize("mode", GAMES)
def test_with_no_memory_to_be_had_the_verdict_is_unknown(mode, monkeypatch):
    wait_until_ready(start := MODES[mode].dealt(1))
    refuse_memory(monkeypatch)
    result = solve(start)
    assert (result.verdict, result.limit) == ("unknown", "memory_limit")


def test_with_no_memory_to_be_had_a_dead_end_proves_nothing(monkeypatch):
    wait_until_ready(start := MODES["yukon"].dealt(1))
    can_free, cards = finish(exploring(start, 10**6)), loose_cards(start)[:1]
    assert finish(can_free(cards)) is True
    refuse_memory(monkeypatch)
    assert finish(can_free(cards)) is None
