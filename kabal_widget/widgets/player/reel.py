"""A recording as the browser gets it, whole. Its other half is js/src/player/reel.ts."""

from contextlib import suppress
from typing import Any

from kabal_widget.coach.narration import move_words, told
from kabal_widget.core import still
from kabal_widget.core.cards import short_name
from kabal_widget.core.errors import FormatError
from kabal_widget.core.language import Phrase, capitalised
from kabal_widget.core.marks import Marks
from kabal_widget.core.moves import Move
from kabal_widget.core.position import Position
from kabal_widget.readers.results import Line
from kabal_widget.widgets.live import frames
from kabal_widget.widgets.player.recording import Recording


def reel(recording: Recording, language: str, name: str = "") -> dict[str, Any]:
    history, reading = recording.history, recording.reading
    positions, last = history.positions, history.positions[-1]
    steps = list(zip(positions, history.line, strict=False))
    total = len(history.start.cards())
    return {
        "name": name,
        "outcome": recording.outcome.say(language),
        "how": reading.how.sentence(language) if reading.how else "",
        "layout": frames.layout(history.start, language),
        "frames": [frames.frame(position) for position in positions],
        "moves": [[move.origin, before.pile_for(move)] for before, move in steps],
        "words": [capitalised(each.say(language)) for each in map(told, positions, history.line)],
        "briefs": [_brief(*each, language) for each in steps],
        "notes": {str(step): note for step, note in recording.notes.items()},
        "series": [
            _series(
                Phrase("player.home"),
                [total - each.count_in_play() for each in positions],
                language,
            ),
            _series(last.gauge[0], [position.gauge[1] for position in positions], language),
        ],
        "won": last.is_won,
        "fault": _fault(reading, language),
        "ending": marks_at(recording, len(recording)).to_dict(),
    }


def still_at(
    recording: Recording, reel: dict[str, Any], step: int, language: str, *, four_colour: bool
) -> still.Still:
    """One line's table, with the words that the player has under the table."""
    step, words, fault = min(step, len(recording)), reel["words"], reel["fault"]
    marks = marks_at(recording, step)
    return still.stacked(
        still.words(reel["outcome"], fault["summary"] if fault else "", bold=reel["name"]),
        still.table(recording.position(step), four_colour=four_colour, marks=marks),
        still.words(f"{step}. {words[step - 1]}" if step else ""),
        still.words(what_is_ahead(reel, step, language)),
        still.words(recording.notes.get(step, "")),
    )


def what_is_ahead(reel: dict[str, Any], step: int, language: str) -> str:
    """The next move in words, or why there is none."""
    if step < len(reel["words"]):
        return Phrase("player.next", move=reel["words"][step]).say(language)
    if fault := reel["fault"]:
        return f"× {fault['written']}: {fault['reason']}"
    return Phrase("player.won" if reel["won"] else "player.end").say(language)


def marks_at(recording: Recording, step: int) -> Marks:
    """The next move; where the line breaks, the refused one."""
    if step < len(recording):
        return _marks_of(recording.history.line[step], recording.position(step))
    is_broken = recording.reading.fault
    return _refused(recording.reading, recording.position(step)) if is_broken else recording.ending


def _marks_of(move: Move, position: Position) -> Marks:
    return Marks.of_move(move.origin, position.pile_for(move))


def _brief(position: Position, move: Move, language: str) -> str:
    """A move as the list has room for it: "7♦ +1 → 8♠"."""
    effect = position.effect(move)
    if not effect.moved:
        key = "player.brief.new_pass" if effect.is_new_pass else "player.brief.draw"
        if len(effect.dealt) != 1:
            return capitalised(move_words(position, move).say(language))
        return Phrase(key, sign=short_name(effect.dealt[0])).say(language)
    if effect.removed:
        return " + ".join(map(short_name, effect.removed))
    (card, *others), pile = effect.moved, effect.target
    where = short_name(pile.cards[-1]) if pile.cards else pile.name.say(language)
    if pile.kind == "foundation":
        where = Phrase("player.foundation").say(language)
    return f"{short_name(card)}{f' +{len(others)}' if others else ''} → {where}"


def _series(name: Phrase, values: list[int], language: str) -> dict[str, Any]:
    return {"name": capitalised(name.say(language)), "values": values}


def _fault(line: Line, language: str) -> dict[str, Any] | None:
    if line.fault is None:
        return None
    # A step of a list of positions is a whole board, which says nothing on one line.
    written = line.faulty if line.faulty and "\n" not in line.faulty else None
    place = Phrase("player.fault.step", step=line.fault.step)
    if line.faulty_line is not None:
        place = Phrase("player.fault.line", step=place, line=line.faulty_line)
    return {
        "summary": Phrase("player.fault.summary", place=place).say(language),
        "written": written or Phrase("player.fault.position").say(language),
        "reason": line.fault.phrase.sentence(language),
    }


def _refused(line: Line, position: Position) -> Marks:
    """The cards that the refusal names, and an arrow if the step is written as our moves are."""
    assert line.fault is not None
    piles = position.piles()
    in_sight = [card for pile in piles for card in pile.face_up]
    named = tuple(
        card
        for card in line.fault.phrase.arguments.values()
        if isinstance(card, str) and in_sight.count(card) == 1
    )
    with suppress(FormatError):
        move = Move(line.faulty or "")
        if move.card in in_sight:
            return Marks(named, arrows=_marks_of(move, position).arrows)
    return Marks(named)
