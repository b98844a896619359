from kabal_widget.core.registry import GAMES
from kabal_widget.engine import freecell
from kabal_widget.games.freecell.search.starts import dealt_starts, start_of


def by_column(start):
    return sorted(start.tolist(), key=lambda placing: placing[1])


def test_dealing_many_at_once_agrees_with_the_engine():
    edges = [2**31 - 1, 2**31, 2**32 - 1, 2**32, GAMES["freecell"].last_deal]
    deals = [*edges, *range(1, GAMES["freecell"].last_deal, 43_000_001)]
    for deal, start in zip(deals, dealt_starts(deals), strict=True):
        assert by_column(start) == by_column(start_of(freecell.deal(deal))[0])
