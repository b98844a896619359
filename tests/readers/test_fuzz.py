import json
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from kabal_widget import FormatError
from kabal_widget.readers.reading import read_game
from tests.readers.fuzzing import SEEDS, check
from tests.readers.texts import DEAL_1, TURN_3, sample, solvitaire_deal

PIECES = sorted({piece for seed in SEEDS for piece in re.split(r"(\s+)", seed)})
DATA = [
    json.loads(sample("record-version-1.json")),
    DEAL_1.to_dict(),
    TURN_3.to_dict(),
    solvitaire_deal(TURN_3),
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["7H", "draw", ""]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["H", "game"]), inner),
    max_leaves=8,
)


@st.composite
def damaged(draw):
    parts = re.split(draw(st.sampled_from([r"(\s+)", r"(\n)", ""])), draw(st.sampled_from(SEEDS)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(parts)))
        added = draw(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=2))
        parts[at : at + draw(st.sampled_from([0, 1, 2, 20, 10_000]))] = added
    return "".join(parts)


@settings(max_examples=250)
@given(damaged() | st.lists(st.sampled_from(PIECES)).map(" ".join) | st.text())
def test_any_text_gives_a_result_or_a_format_error(text):
    check(text)


@settings(max_examples=100)
@given(st.sampled_from([(data, key) for data in DATA for key in data]), VALUES)
def test_any_data_gives_a_whole_position_or_a_format_error(field, value):
    data, key = field
    with suppress(FormatError):
        assert len(set(read_game(data | {key: value}).history.start.cards())) == 52
