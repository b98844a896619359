import hashlib
from datetime import date, timedelta

import pytest

from kabal_widget.core.registry import MODES
from kabal_widget.storage.daily import FIRST_DAY, daily_game, daily_solution, streak

YEAR = [FIRST_DAY + timedelta(days) for days in range(366)]
#: A date must give the same deal in every release. Never change these.
FROZEN = {
    "turn1": "05e6e8dc78c8408a",
    "turn2": "8f7d08aa0480211d",
    "turn3": "4c021c45e4f225ee",
    "freecell": "9bebae1daea7398e",
    "yukon": "d944c003d548fbf6",
    "spider1": "ad172ccdb3762d76",
    "spider2": "44f00e9c4e8a9ec5",
    "spider4": "65db208fa32f4c64",
    "pyramid": "af0fe66879c9e56a",
}


@pytest.mark.parametrize("mode", [name for name in MODES if not MODES[name].game.group])
def test_the_deals_are_frozen_and_cycle(mode):
    deals = [daily_game(MODES[mode], day).deal for day in YEAR]
    assert hashlib.sha256(str(deals).encode()).hexdigest()[:16] == FROZEN[mode]
    assert len(set(deals)) == 366
    assert daily_game(MODES[mode], date(2027, 1, 2)).deal == deals[0]
    assert daily_game(MODES[mode], date(2025, 12, 31)).deal == deals[-1]


@pytest.mark.parametrize("mode", FROZEN)
def test_every_deal_is_won_by_its_solution(mode):
    assert [day for day in YEAR if not daily_solution(MODES[mode], day).position.is_won] == []


@pytest.mark.parametrize(
    ("days_ago", "length"), [([], 0), ([0, 1, 3], 2), ([1, 2], 2), ([2, 3], 0), ([-1, 0, 0], 1)]
)
def test_a_streak_lasts_until_a_day_has_passed_unwon(days_ago, length):
    assert streak([FIRST_DAY - timedelta(days) for days in days_ago], FIRST_DAY) == length
