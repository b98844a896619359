import re
from functools import reduce

import pytest

from kabal_widget import FormatError, Rules, catalogue, load, solve
from kabal_widget.core.deals import pysol_shuffle
from kabal_widget.core.language import LANGUAGES
from kabal_widget.core.registry import GAMES
from kabal_widget.engine import Position, freecell
from kabal_widget.formats import to_fc_solve

NAMES = catalogue()[5:]
BY_RULES = [name for name in NAMES if GAMES[name].sample.rules]


def typed(position):
    """With a line for each pile, and of the foundations the top cards alone."""
    piles = position.piles()
    tops = [pile.cards[-1] for pile in piles if pile.kind == "foundation" and pile.cards]
    headed = {
        "Foundations": tops if position.rules and position.rules.foundations != "runs" else [],
        "Freecells": [card or "-" for card in position.cells],
        "Reserve": getattr(position, "reserve", ()),
        "Talon": position.stock,
        "Waste": position.waste,
    }
    lines = [f"{name}: {' '.join(cards)}" for name, cards in headed.items() if cards]
    for cards, hidden in zip(position.columns, position.face_down, strict=True):
        lines.append(" ".join([":", *(f"<{card}>" for card in cards[:hidden]), *cards[hidden:]]))
    return "\n".join(lines)


@pytest.mark.parametrize("name", [*BY_RULES, "aces-up"])
def test_a_titled_deal_loads_as_that_game(name):
    start = GAMES[name].deal(2)
    for title in (name, *(start.name.say(language).upper() for language in LANGUAGES)):
        assert load(f"{title}\n{typed(start)}").position == start


@pytest.mark.parametrize("name", BY_RULES)
def test_so_does_a_game_under_way(name):
    results = (solve(GAMES[name].deal(n), state_limit=50_000, shorten=False) for n in range(1, 60))
    result = next(each for each in results if each.moves)
    for played in (len(result.moves) // 2, len(result.moves) - 4):
        position = reduce(Position.after, result.moves[:played], result.start)
        read = load(f"{position.name.say()}\n{typed(position)}").position
        assert read.key == position.key


@pytest.mark.parametrize("name", NAMES)
def test_a_titled_deck_on_one_line_is_dealt(name):
    cards = pysol_shuffle(5, len(GAMES[name].sample.deck) // 52)
    assert load(f"{name}\n{' '.join(cards)}").position == GAMES[name].deal(5)


def test_the_deals_of_tripeaks_and_clock():
    cards = pysol_shuffle(5)
    rows = [" ".join(cards[a:b]) for a, b in ((0, 3), (3, 9), (9, 18), (18, 28))]
    rest = f"Waste: {cards[28]}\nStock: {' '.join(cards[29:])}"
    assert load("\n".join(["TriPeaks", *rows, rest])).position == GAMES["tripeaks"].deal(5)
    piles = [" ".join(cards[at::13]) for at in range(13)]
    assert load("\n".join(["Klokkekabal", *piles])).position == GAMES["clock"].deal(5)
    numbered = (f"{hour}: {pile}" for hour, pile in enumerate(piles, 1))
    assert load("\n".join(["Clock", *numbered])).position == GAMES["clock"].deal(5)
    with pytest.raises(FormatError, match="before the first move"):
        load("\n".join(["Clock", *piles[1:]]))


def test_a_freecell_board_with_the_title_of_bakers_game_is_played_in_suit():
    start = freecell.deal(617)
    rows = "\n".join(" ".join(c[row] for c in start.columns if c[row:]) for row in range(7))
    for board in (to_fc_solve(start), str(start), rows):
        position = load(f"Baker's Game #617\n{board}").position
        assert (position.rules, position.columns) == (Rules.named("bakers-game"), start.columns)


@pytest.mark.parametrize("title", ["FreeCell against the clock", "After golf, a FreeCell"])
def test_an_ordinary_word_is_no_title(title):
    assert load(f"{title}\n{to_fc_solve(freecell.deal(1))}").position == freecell.deal(1)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("golf", "Foundations", "Reserve", "no pile called"),
        ("golf", " JD", "", "missing: JD"),
        ("golf", "Golf", "", "put its name"),
        ("golf", "Golf", "Golf, kings on aces", "kings on aces"),
        ("canfield", "Canfield", "", "put its name"),
        ("aces-up", ": JD", ": 2D", "2D"),
        ("canfield", "Canfield", "Superior Canfield", "Superior Canfield"),
        ("canfield", "Canfield", "Golf", "no pile called"),
        ("seahaven", "Seahaven Towers", "Eight Off", "8"),
        ("forty-thieves", " 3D", "", "3D"),
    ],
)
def test_a_slip_is_named(name, old, new, cause):
    start = GAMES[name].deal(1)
    with pytest.raises(FormatError, match=cause):
        load(f"{start.name.say()}\n{typed(start)}".replace(old, new, 1))


@pytest.mark.parametrize(
    ("name", "old", "new", "house_rules"),
    [
        ("eight-off", "Eight Off", "8 Off", {}),
        ("golf", "Foundations", "Foundation", {}),
        ("forty-thieves", "Thieves", "Thieves, alternating colors", {"build": "alternate"}),
        ("scorpion", "[<>]", "", {}),
        ("spiderette", "[<>]", "", {}),
    ],
)
def test_a_deal_as_people_type_it(name, old, new, house_rules):
    start = GAMES[name].deal(1, **house_rules)
    text = f"{start.name.say()}\n{typed(start)}"
    assert load(re.sub(old, new, text)).position == start


@pytest.mark.parametrize("name", ["scorpion", "spiderette"])
def test_rows_are_not_taken_for_columns(name):
    start = GAMES[name].deal(1)
    rows = (" ".join(cards[row] for cards in start.columns if cards[row:]) for row in range(7))
    with pytest.raises(FormatError, match="may be rows"):
        load("\n".join([name, f"Stock: {' '.join(start.stock)}", *rows]))
