"""A position as plain text, laid out as on the table, with `##` for a face-down card."""

from collections.abc import Sequence
from itertools import zip_longest

from kabal_widget.core.piles import Pile


def text_board(piles: Sequence[Pile]) -> str:
    width = max(4, *(len(pile.id) + 1 for pile in piles))
    columns = [pile for pile in piles if pile.kind == "column"]
    others = [pile for pile in piles if pile.kind != "column"]
    return "\n\n".join(_row(row, width) for row in (others, columns) if row)


def _row(piles: list[Pile], width: int) -> str:
    """Piles that lie above each other on the table stand side by side here."""
    places = [round(pile.x) for pile in piles]
    places = places if len(set(places)) == len(places) else list(range(len(places)))
    lines = []
    for entries in zip_longest(*([pile.id, *_entries(pile)] for pile in piles), fillvalue=""):
        line = ""
        for place, entry in sorted(zip(places, entries, strict=True)):
            line = line.ljust(place * width) + entry
        lines.append(line.rstrip())
    return "\n".join(lines)


def _entries(pile: Pile) -> list[str]:
    shown = ["##"] * pile.face_down + list(pile.face_up)
    if not shown:
        return ["--"]
    if pile.kind == "column":
        return shown
    if pile.kind == "stock":
        return [f"[{len(shown)}]"]
    return [" ".join(shown[-pile.fanned :])]
