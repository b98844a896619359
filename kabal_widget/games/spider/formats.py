"""A Spider deal by rows, as it lies on the table, and below it the rows of the stock."""

from kabal_widget.core.cards import DECK
from kabal_widget.core.registry import from_dict
from kabal_widget.games.spider.rules import COLUMN_COUNT
from kabal_widget.readers import boards
from kabal_widget.readers.formats import Formats, FoundBoard, Typed, TypedBoard, named
from kabal_widget.readers.lines import unreadable, words

_ROWS = [COLUMN_COUNT] * 5 + [4]


def _read(typed: TypedBoard) -> FoundBoard | None:
    lines = {typed.lines[index]: each.cards for index, each in typed.columns.items()}
    rows, below = list(lines)[: len(_ROWS)], list(lines)[len(_ROWS) :]
    is_a_deal = [len(lines[row]) for row in rows] == _ROWS
    if typed.game != "spider" and not (is_a_deal and sum(map(len, lines.values())) > len(DECK)):
        return None
    if not is_a_deal or typed.headed.keys() - {"stock"} or any("<" in row.text for row in rows):
        raise unreadable("spider_rows", typed.own[0])
    *full, last = rows
    under = boards.entries_under(full[-1], last)
    # With its blanks squeezed out, the last row doesn't say which columns it is of.
    if max(map(len, under)) > 1 or last.text.split() == last.text.strip().split(" "):
        raise unreadable("spider_rows", last)
    sixth = iter(lines[last])
    columns = [
        [*(lines[row][x] for row in full), *(next(sixth) for _ in entries)]
        for x, entries in enumerate(under[:COLUMN_COUNT])
    ]
    with boards.blaming(typed.own[0]):
        labelled = [word for line in typed.headed.values() for word in words(line.text)]
        stock = [*map(boards.card_in, labelled), *(card for line in below for card in lines[line])]
        piles = {"columns": columns, "face_down": [len(each) - 1 for each in columns]}
        return FoundBoard(from_dict({"game": "spider", "stock": stock, **piles}), named("spider"))


FORMATS = Formats(
    [Typed("spider", _read)],
    also_called="edderkopp(?:kabal)?(?:en)?",
    kpat={
        **{f"stack{index}": "column" for index in range(COLUMN_COUNT)},
        **{f"redeals{index}": "stock" for index in range(5)},
        **{f"legs{index}": "foundation" for index in range(8)},
    },
    kpat_rules={"deal_on_gaps": True},
    always_shown=frozenset({"suits"}),
)
