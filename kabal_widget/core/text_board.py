"""A position as plain text, laid out as on the table, with `##` for a face-down card."""

from collections.abc import Sequence
from itertools import zip_longest

from kabal_widget.core.piles import Pile


def text_board(piles: Sequence[Pile]) -> str:
    width = max(4, *(len(pile.id) + 1 for pile in piles))
    columns = [pile for pile in piles if pile.kind == "column"]
    slots = [pile for pile in piles if pile.kind == "slot"]
    others = [pile for pile in piles if pile.kind not in ("column", "slot")]
    others = [pile for pile in others if pile.outlined or pile.cards]
    parts = [*(_row(row, width) for row in (others, columns) if row), _slots(slots, width)]
    return "\n\n".join(filter(None, parts))


def _slots(piles: list[Pile], width: int) -> str:
    lines: dict[float, str] = {}
    for pile in piles:
        lines[pile.y] = lines.get(pile.y, "").ljust(round(pile.x * width)) + _entries(pile)[0]
    return "\n".join(lines.values())


def _row(piles: list[Pile], width: int) -> str:
    """Piles that lie above each other on the table stand side by side here."""
    places = [round(pile.x) for pile in piles]
    places = places if len(set(places)) == len(places) else list(range(len(places)))
    lines = []
    for entries in zip_longest(*([pile.id, *_entries(pile)] for pile in piles), fillvalue=""):
        line = ""
        for place, entry in sorted(zip(places, entries, strict=True)):
            line = (line and f"{line} ").ljust(place * width) + entry
        lines.append(line.rstrip())
    return "\n".join(lines)


def _entries(pile: Pile) -> list[str]:
    shown = ["##"] * pile.face_down + list(pile.face_up)
    if not shown:
        return ["--"]
    if pile.kind == "column":
        return shown
    if pile.kind == "stock":
        return [f"[{len(shown)}]", *pile.face_up]
    return [" ".join(shown[-pile.fanned :])]
