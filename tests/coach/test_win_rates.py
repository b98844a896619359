import random
from functools import partial
from pathlib import Path

import pytest

from kabal_widget import catalogue, solve, survey
from kabal_widget.coach import dealing
from kabal_widget.coach.win_rates import WinRate, win_rates
from kabal_widget.core.registry import MODES
from kabal_widget.engine import spider
from kabal_widget.runtime import finish
from kabal_widget.solver.choosing import is_compiled
from kabal_widget.solver.interval import widest_interval
from tools.win_rates import table


@pytest.mark.parametrize("name", win_rates())
def test_a_sample_solved_again_gives_the_same_verdicts(name):
    rate, generator = win_rates()[name], random.Random(name)
    winnable = sorted(set(range(1, rate.deals + 1)) - {*rate.unwinnable, *rate.unknown})
    assert len(winnable) == rate.winnable
    is_main, confirmed = not MODES[rate.mode].game.group, []
    states = 200_000 if is_main else 300_000 if is_compiled(rate.sample) else 3000
    for verdict, deals in {"winnable": winnable, "unwinnable": rate.unwinnable}.items():
        sample = generator.sample(deals, min(20 if is_main else 6, len(deals)))
        starts = map(rate.sample.dealt, sample)
        found = [solve(start, shorten=False, state_limit=states).verdict for start in starts]
        assert set(found) <= {verdict, "unknown"}
        if is_main:
            assert found.count(verdict) >= len(sample) / 2
        confirmed += [each == verdict for each in found]
    assert sum(confirmed) >= len(confirmed) / 3


def test_every_game_has_a_survey():
    assert {rate.mode for rate in win_rates().values() if rate.deals >= 300} == set(MODES)


@pytest.mark.parametrize("name", [name for name in win_rates() if name not in catalogue()[5:]])
def test_the_survey_of_a_main_game_is_large_and_whole(name):
    rate = win_rates()[name]
    assert rate.deals >= 10_000
    assert len(rate.unknown) < rate.deals / 50


@pytest.mark.parametrize("name", [name for name, rate in win_rates().items() if rate.published])
def test_the_survey_agrees_with_the_published_figure(name):
    (low, high), published = win_rates()[name].interval, win_rates()[name].published
    assert (low <= published.share <= high) == (published.source != "easier_game")


def test_simple_simons_published_figure_fits_the_game_where_single_cards_go_up():
    """Each win stays a win there, so only the lost deals are searched."""
    rate = win_rates()["simple-simon"]
    again = survey("simple-simon", rate.unwinnable, foundations="suits", state_limit=10**6)
    won = rate.winnable + again.counts["winnable"]
    low, high = widest_interval(won, again.counts["unknown"], rate.deals)
    assert low <= rate.published.share <= high < low + 0.02


def test_unknown_deals_widen_the_interval_upwards():
    sure, unsure = (
        WinRate("turn1", {}, None, 100, 1, [*range(lost)], [*range(20 - lost)], None)
        for lost in (20, 10)
    )
    assert sure.interval == pytest.approx((0.7112, 0.8666), abs=1e-4)
    assert unsure.interval == pytest.approx((0.7112, 0.9448), abs=1e-4)


def test_the_manual_has_the_present_figures():
    manual = (Path(__file__).parents[2] / "docs/study/figures.md").read_text(encoding="utf-8")
    assert "\n".join(table(win_rates())) in manual


def test_a_surveyed_deal_serves_when_the_search_cannot_tell(monkeypatch):
    monkeypatch.setattr(dealing, "_STATES_A_DEAL", 1)
    deal = finish(dealing.dealing(partial(spider.deal, suits=4), None, winnable=True)).deal
    assert deal <= win_rates()["spider4"].deals
    assert deal not in win_rates()["spider4"].unknown
