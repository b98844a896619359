"""Sets of rules, drawn at random."""

from hypothesis import assume
from hypothesis import strategies as st

from kabal_widget import Rules
from kabal_widget.core.rules.keywords import CHOICES
from kabal_widget.core.rules.rules import FAMILIES

NAMES = [
    None,
    "Baker's Game",
    'Baker\'s "own" game #1',
    {"en": "<b>Two</b>, None", "nb": "To på rad"},
]
_OF_PLAY = {
    **{name: st.sampled_from(CHOICES[name]) for name in ("build", "move", "redeal", "scoring")},
    "empty": st.sampled_from(["any", "king", "none"]),
    "turn": st.sampled_from([1, 1, 2, 3, 5, 13]),
    "passes": st.sampled_from([None, 1, 2, 3]),
    **{name: st.booleans() for name in ("deal_on_gaps", "wrap", "come_back")},
}


def _or_rejected(make, keywords):
    try:
        return make(**keywords)
    except ValueError:
        assume(False)


@st.composite
def own_rules(draw, ranks=(3, 4, 5, 8, 13), decks=(1, 1, 2), most_columns=18):
    def one_of(*values):
        return draw(st.sampled_from(values))

    keywords = draw(st.fixed_dictionaries(_OF_PLAY))
    keywords |= {"name": one_of(*NAMES), "ranks": one_of(*ranks), "decks": one_of(*decks)}
    kind, suits = one_of("suits", "suits", "runs", "one"), one_of(4, 4, 4, 2, 1)
    if kind == "runs" or suits == 1:
        keywords["build"] = one_of("suit", "any")
    cards = 4 * keywords["ranks"] * keywords["decks"]
    first = one_of(None, *{"suits": ("aces", "dealt", "3S"), "one": ("dealt", "AS")}.get(kind, ()))
    cells, reserve = one_of(0, 0, 1, 4, 8), one_of(0, 0, 0, 1, cards // 4)
    filled = one_of(0, 0, min(cells, 2))
    left = cards - filled - reserve - (4 * keywords["decks"] if first == "aces" else bool(first))
    count, dealt = draw(st.integers(1, most_columns)), max(1, left * one_of(4, 4, 3, 2, 1) // 4)
    columns = [len(range(index, dealt, count)) for index in range(count)]
    is_open = reserve > 0 and draw(st.booleans())
    if reserve and not is_open and draw(st.booleans()):
        keywords["empty"] = "reserve"
    keywords |= {
        "suits": suits,
        "columns": columns,
        "face_down": one_of(None, columns, [height // 2 for height in columns]),
        "cells": cells,
        "filled_cells": filled,
        "reserve": reserve,
        "open_reserve": is_open,
        "draw": one_of("waste", "columns", *["foundation"] * (kind == "one")),
        "foundations": kind,
        "first": first,
    }
    if keywords["draw"] != "waste":
        keywords |= {"turn": 1, "passes": None}
    keywords["wrap"] &= kind == "one"
    keywords["come_back"] &= kind != "runs"
    return _or_rejected(Rules, keywords)


@st.composite
def house_rules(draw):
    rules = Rules.named(draw(st.sampled_from(list(FAMILIES))))
    for _ in range(draw(st.integers(1, 3))):
        choices = rules.deal(1).choices()
        name = draw(st.sampled_from(list(choices)))
        rules = rules.changed(**{name: draw(st.sampled_from(choices[name]))})
    return rules


any_rules = st.one_of(own_rules(), own_rules(), house_rules())
