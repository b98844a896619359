"""`solve(optimal=True)`, against breadth-first search on the engine."""

from dataclasses import replace
from functools import reduce

import pytest

from kabal_widget import FreeCell, solve
from kabal_widget.core.registry import GAMES, MODES
from kabal_widget.engine import Position, freecell, pyramid
from kabal_widget.runtime import finish
from kabal_widget.solver.search import Budget
from kabal_widget.solver.shortest import shortest
from tests.readers.texts import positions_along


def fewest_moves(start):
    """Single cards, with no bound and no pruning. None if there is no win."""
    layer, seen, length = [start], {start.key}, 0
    while layer and not any(position.is_won for position in layer):
        moves = ((each, move) for each in layer for move in each.legal_moves())
        reached = (each.after(move) for each, move in moves if len(each.unfold(move)) == 1)
        fresh = {position.key: position for position in reached}
        layer = [fresh[key] for key in fresh.keys() - seen]
        seen.update(fresh)
        length += 1
    return length if layer else None


def small_deal(number):
    return freecell.deal(number, cells=number % 2, columns=4, ranks=4 - number % 2)


def test_small_decks_take_as_many_moves_as_breadth_first_search():
    beyond_the_bound = 0
    for start in map(small_deal, range(1, 13)):
        result, fewest = solve(start, optimal=True), fewest_moves(start)
        assert (len(result.moves) or None, result.is_optimal) == (fewest, fewest is not None)
        if fewest:
            to_beat = result.moves + result.moves
            assert len(finish(shortest(start, to_beat, Budget())).moves) == fewest
            beyond_the_bound += fewest > GAMES["freecell"].methods.fewest_moves(start)
    assert beyond_the_bound > 2


def test_the_compiled_search_finds_a_win_that_the_beams_miss():
    from kabal_widget.games.freecell.search import optimal

    for deal in range(1, 9):
        start = freecell.deal(deal, cells=2, columns=6, ranks=6)
        fewest = finish(shortest(start, solve(start, optimal=True).moves * 2, Budget())).moves
        aside = len(fewest) - 24
        # So few slots that the table forgets.
        assert finish(optimal._win_within(start, aside - 1, 16, Budget()))[1] == ()
        win = finish(optimal._win_within(start, aside, 16, Budget()))[1]
        assert (len(win), reduce(Position.after, win, start).is_won) == (len(fewest), True)


def test_a_full_deal():
    result = solve(freecell.deal(17), optimal=True, time_limit=None)
    assert (len(result.moves), result.lower_bound, result.limit) == (75, 75, None)
    assert repr(result).startswith("Winnable in 75 moves, and no fewer.")
    steps = zip(positions_along(result.start, result.moves), result.moves, strict=False)
    assert all(position.unfold(move) == [move] for position, move in steps)
    assert not solve(freecell.deal(17), shorten=False).is_optimal


def test_at_a_limit_there_is_a_win_and_a_bound():
    result = solve(freecell.deal(5), optimal=True, time_limit=None, state_limit=3000)
    assert (result.verdict, result.limit, result.is_optimal) == ("winnable", "state_limit", False)
    assert 60 < result.lower_bound < len(result.moves)
    assert f"No win has fewer than {result.lower_bound}" in repr(result)
    assert "Det trengs minst" in repr(replace(result, language="nb"))


def test_pyramids_bound_rises_to_the_shortest_win():
    whole = solve(pyramid.deal(2), optimal=True)
    cut = solve(pyramid.deal(2), optimal=True, state_limit=whole.states - 2)
    assert whole.is_optimal
    assert GAMES["pyramid"].methods.fewest_moves(whole.start) < cut.lower_bound <= len(whole.moves)


@pytest.mark.parametrize("mode", ["turn1", "turn3", "yukon", "spider1", "pyramid"])
def test_the_end_of_any_game(mode):
    won = solve(MODES[mode].dealt(2), shorten=False, time_limit=None)
    line = positions_along(won.start, won.moves)
    for left, position in enumerate(reversed(line)):
        assert MODES[mode].game.methods.fewest_moves(position) <= left
    result = solve(line[-4], optimal=True)
    assert (len(result.moves), result.is_optimal) == (fewest_moves(line[-4]), True)


def test_a_comparison_says_how_far_a_line_is_from_the_shortest():
    game = FreeCell(1, ranks=6)
    best = game.solve(optimal=True)
    card = game.position.columns[0][-1]
    detour = [f"{card} c1", f"{card} c2"]
    detour += solve(reduce(Position.after, detour, game.position), optimal=True).moves
    excess = len(detour) - len(best.moves)
    for line, beyond, words in [
        (detour, excess, f"Wins in {len(detour)} moves, {excess} more than needed"),
        (best.moves, 0, f"Wins in {len(best.moves)} moves, the fewest possible"),
        (detour[:3], None, "3 moves"),
    ]:
        comparison = game.replay(line).compare(best)
        assert (comparison.excess, comparison._reels[0]["outcome"]) == (beyond, words)
    assert game.replay(best).compare(detour).excess == excess > 0
    unproved = game.replay(detour).compare(replace(best, lower_bound=20))
    assert (unproved.excess, "at least 20" in unproved._reels[0]["outcome"]) == (None, True)
    assert game.replay(detour).compare(best.moves).excess is None
