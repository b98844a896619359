"""The general search beside Solvitaire (thecharlieblake/Solvitaire), on one core, in CPU time.

Solvitaire at commit 2398305 needs one change: its reader of deals must take a list of "cells", with
"" for an empty one. It passes over "only complete pile moves", and so may win a deal that is lost.
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.comparing import first_win, report, timed
from kabal_widget import Rules
from kabal_widget.core.rules.position import RulesPosition
from kabal_widget.solver import wait_until_ready
from tools.drawn_rules import drawn_rules

SECONDS = 1
_BUILD = {"alternate": "red-black", "suit": "same-suit", "any": "any-suit", "none": "no-build"}
_EMPTY = {"any": "any", "king": "kings", "none": "no-build", "reserve": "auto-reserve-then-any"}
_DRAW = {"waste": "waste", "columns": "tableau piles", "foundation": "hole"}
_VERDICTS = {"solved": "winnable", "unsolvable": "unwinnable", "timed-out": "unknown"}


def their_rules(rules: Rules) -> dict[str, Any]:
    """With the fastest way of moving runs that its authors have proved to lose no win."""
    may_prune = (rules.move, rules.build, rules.draw, rules.decks) == (
        "run",
        "alternate",
        "waste",
        1,
    )
    runs = "partial-if-card-above-buildable" if may_prune else "yes"
    first = rules.first if rules.foundations == "suits" else None
    turning = {"deal count": rules.turn, "redeal": not rules.passes} if rules.has_waste else {}
    return {
        "tableau piles": {
            "count": len(rules.columns),
            "build policy": _BUILD[rules.build],
            "spaces policy": _EMPTY[rules.empty],
            "move built group": "no" if rules.move == "one" else runs,
            "move built group policy": "same-suit" if rules.move == "suit run" else "same-as-build",
            "face up cards": "top" if any(rules.face_down or ()) else "all",
        },
        "foundations": {
            "present": rules.foundations != "one",
            "initial cards": {"aces": "all", "dealt": "one", None: "none"}[first],
            "base card": "random" if first == "dealt" else "A",
            "removable": rules.come_back,
            "only complete pile moves": rules.foundations == "runs",
        },
        "hole": {"present": rules.foundations == "one", "build loops": rules.wrap},
        "cells": {"count": rules.cells, "pre-filled": rules.filled_cells},
        "stock": {"size": rules.stock_size, "deal type": _DRAW[rules.draw], **turning},
        "reserve": {"size": rules.reserve, "stacked": not rules.open_reserve},
        "two decks": rules.decks == 2,
    }


def their_deal(start: RulesPosition) -> dict[str, Any]:
    def named(cards: Iterable[str | None], hidden: int = 0) -> list[str]:
        names = [(card or "").replace("T", "10") for card in cards]
        return [*map(str.lower, names[:hidden]), *names[hidden:]]

    up = named(card for pile in start.piles() if pile.kind == "foundation" for card in pile.cards)
    deal = {
        "tableau piles": [*map(named, start.columns, start.face_down)],
        "stock": named(start.stock[::-1]),
        "reserve": named(start.reserve),
        "cells": named(start.cells),
    }
    if start.rules.foundations == "one":
        return deal | {"hole": up[0]}
    return deal | ({"foundations": up} if start.rules.first == "dealt" else {})


def their_verdict(program: str, start: RulesPosition) -> str:
    with TemporaryDirectory() as folder:
        rules, deal = Path(folder, "rules.json"), Path(folder, "deal.json")
        rules.write_text(json.dumps(their_rules(start.rules)))
        deal.write_text(json.dumps(their_deal(start)))
        options = f"--classify --streamliners smart-solvability --timeout {1000 * SECONDS}".split()
        command = [program, *options, "--custom-rules", rules, deal]
        said = subprocess.run(command, capture_output=True, text=True).stdout
    return _VERDICTS[said.rpartition(",")[2].strip()]


def listed_deals(file: Path) -> Iterator[tuple[str, list[RulesPosition]]]:
    for game in map(json.loads, file.read_text().splitlines()):
        decks = (re.findall("..", cards) for cards, *_ in game["deals"])
        yield game["name"], [*map(Rules(**game["rules"]).lay_out, decks)]


def drawn_deals(count: int) -> list[RulesPosition]:
    """One deal each of drawn rules that Solvitaire can be told."""

    def can_be_told(rules: Rules) -> bool:
        is_plain = rules.foundations != "one" or (rules.build, rules.cells) == ("none", 0)
        return is_plain and rules.move != "any" and rules.passes in (None, 1)

    rules = islice(filter(can_be_told, drawn_rules(random.Random(1))), count)
    return [each.deal(number) for number, each in enumerate(rules, 1)]


def compare(name: str, starts: list[RulesPosition], program: str) -> Counter[str]:
    totals: Any = Counter()
    for start in starts:
        result, our_seconds = first_win(start, SECONDS)
        theirs, their_seconds = timed(lambda start=start: their_verdict(program, start))
        totals.update(ours=result.verdict == "unknown", theirs=theirs == "unknown")
        totals.update(our_seconds=our_seconds, their_seconds=their_seconds)
        if {result.verdict, theirs} == {"winnable", "unwinnable"}:
            print(f"    ours is {result.verdict}, theirs {theirs}: {start.rules!r} {start!r}")
    report_totals(f"{name}, {len(starts)} deals", totals)
    return totals


def report_totals(name: str, totals: Counter[str]) -> None:
    report(f"{name}: unknown", totals["ours"], totals["theirs"], "Solvitaire")
    report("  seconds", totals["our_seconds"], totals["their_seconds"], "Solvitaire")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solvitaire", help="the program")
    parser.add_argument("--deals", type=Path, help="JSON lines with a name, rules and deals each")
    parser.add_argument("--drawn", type=int, default=200, help="how many rules to draw")
    options = parser.parse_args()
    wait_until_ready("golf")
    if options.deals:
        totals = [compare(*each, options.solvitaire) for each in listed_deals(options.deals)]
        report_totals("all of these", sum(totals, Counter()))
    if options.drawn:
        compare("drawn rules", drawn_deals(options.drawn), options.solvitaire)


if __name__ == "__main__":
    main()
