"""How an evaluation is shown: its tables, as text and as HTML."""

from collections import Counter
from html import escape
from statistics import mean, median

from kabal_widget.arena.playing import Play
from kabal_widget.arena.plot import plot
from kabal_widget.arena.scores import Difference, Plays, differences, win_interval, wins
from kabal_widget.core.figures import duration, figure, points_text, share_text, span_text
from kabal_widget.core.language import Phrase
from kabal_widget.core.still import Still, grid

_OF_AGENTS = ("agent", "won", "rate", "interval", "moves", "time", "lost")
_OF_PAIRS = ("pair", "difference", "interval", "only_first", "only_second")
#: The columns of words.
_LEFT = {0, _OF_AGENTS.index("lost")}


def as_text(caption: str, plays: Plays) -> str:
    return "\n\n".join([caption, *(table.text for table in _tables(plays)), *_faults(plays)])


def as_html(caption: str, plays: Plays) -> str:
    faults = (f'<p style="margin:0">⚠ {escape(fault)}</p>' for fault in _faults(plays))
    tables = (table.html for table in _tables(plays))
    parts = [f"<b>{escape(caption)}</b>", *tables, *faults, plot(plays)]
    return f'<div style="display:flex;flex-direction:column;gap:.8em">{"".join(parts)}</div>'


def _tables(plays: Plays) -> list[Still]:
    if not any(plays.values()):
        return []
    agents = [[name, *_agent_cells(each)] for name, each in plays.items()]
    pairs = [[names, *_pair_cells(each)] for names, each in differences(plays).items()]
    headed = ((_OF_AGENTS, agents), (_OF_PAIRS, pairs))
    tables = ([[_say(f"heading.{key}") for key in keys], *rows] for keys, rows in headed if rows)
    return [grid(table, _LEFT) for table in tables]


def _agent_cells(plays: list[Play]) -> list[str]:
    lengths = [len(play.moves) for play in plays if play.outcome == "won"]
    losses = Counter(play.outcome for play in plays if play.outcome != "won").most_common()
    return [
        figure(wins(plays), None),
        share_text(wins(plays) / len(plays), None),
        span_text(*(share_text(share, None) for share in win_interval(plays))),
        figure(mean(lengths), None) if lengths else "–",
        duration(median(play.seconds for play in plays), None),
        ", ".join(
            f"{_say('lost.' + way.replace(' ', '_'))} {figure(n, None)}" for way, n in losses
        ),
    ]


def _pair_cells(found: Difference) -> list[str]:
    counts = (figure(count, None) for count in (found.only_first, found.only_second))
    return [points_text(found.share), span_text(*map(points_text, found.interval)), *counts]


def _faults(plays: Plays) -> list[str]:
    """Each agent's first, since a win rate means little until those are mended."""
    faults = []
    for name, own in plays.items():
        if faulty := [number for number, play in enumerate(own) if play.fault]:
            faults.append(_say("fault", agent=name, number=faulty[0], cause=own[faulty[0]].cause))
        elif own and all(play.outcome == "gave up" and not play.moves for play in own):
            faults.append(_say("never_moved", agent=name))
    return faults


def _say(key: str, **arguments: object) -> str:
    return Phrase(f"arena.{key}", **arguments).say()
