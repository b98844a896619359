import random
from functools import partial
from pathlib import Path

import pytest

from kabal_widget import solve
from kabal_widget.coach import dealing
from kabal_widget.coach.win_rates import WinRate, win_rates
from kabal_widget.engine import spider
from kabal_widget.runtime import finish
from tools.win_rates import table


@pytest.mark.parametrize("name", win_rates())
def test_a_sample_solved_again_gives_the_same_verdicts(name):
    rate, generator = win_rates()[name], random.Random(name)
    winnable = sorted(set(range(1, rate.deals + 1)) - {*rate.unwinnable, *rate.unknown})
    assert len(winnable) == rate.winnable
    for verdict, deals in {"winnable": winnable, "unwinnable": rate.unwinnable}.items():
        sample = generator.sample(deals, min(20, len(deals)))
        found = [
            solve(rate.sample.dealt(deal), shorten=False, state_limit=200_000).verdict
            for deal in sample
        ]
        assert set(found) <= {verdict, "unknown"}
        assert found.count(verdict) >= len(sample) / 2


@pytest.mark.parametrize("name", win_rates())
def test_the_survey_is_large_and_whole(name):
    rate = win_rates()[name]
    assert rate.deals >= 10_000
    assert len(rate.unknown) < rate.deals / 50


@pytest.mark.parametrize("name", [name for name, rate in win_rates().items() if rate.published])
def test_the_survey_agrees_with_the_published_figure(name):
    low, high = win_rates()[name].interval
    assert low <= win_rates()[name].published.share <= high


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
