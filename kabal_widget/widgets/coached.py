"""The half of a board that gives advice: hints, analysis, review and replay."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import traitlets

from kabal_widget import solver
from kabal_widget.coach.analysis import Analysis, analyse
from kabal_widget.coach.explanation import Explanation, explain, refused
from kabal_widget.coach.hints import Hint, advise, rule_of_thumb
from kabal_widget.coach.review import Finding, examine
from kabal_widget.engine import IllegalMove, Position
from kabal_widget.engine.errors import worded_in
from kabal_widget.engine.moves import MoveLike
from kabal_widget.language import Phrase
from kabal_widget.solver import Result, Verdict
from kabal_widget.solver.arguments import check_switches
from kabal_widget.widgets.base import LOCK
from kabal_widget.widgets.playable import Playable
from kabal_widget.widgets.player_line import Notes, record
from kabal_widget.widgets.table import Marks
from kabal_widget.widgets.traits import check_keywords

if TYPE_CHECKING:
    from kabal_widget.widgets.player import Player
    from kabal_widget.widgets.review import Review

#: Seconds for the solving that the board does unasked, after every move.
_WATCHING_TIME = 3


class Coached(Playable):
    #: The last hint. The next one keeps to its line, so that no hint undoes another.
    _hint: Hint | None = None
    #: What the solver has said of the present position, for the settings that show it.
    _verdict: Verdict | None = None
    _analysis: Analysis | None = None
    #: The number of moves after which a lost game could last be won, once a hint has said so.
    _way_back: int | None = None
    #: The review that the button last opened. It is of one position, and closes at the next.
    _review: "Review | None" = None

    def hint(self, *, peek: bool | None = None) -> Hint:
        """Propose one move, with its reason, and show it on the board.

        It uses only the cards that the game has shown, unless `peek` (by default the setting).
        """
        game, peeking = self._game, self.peek if peek is None else peek
        check_switches(peek=peeking)
        with worded_in(self.language):
            hint = advise(game, self.language, peek=peeking, before=self._hint)
        with LOCK:
            if game is self._game:
                self._show_hint(hint)
        return hint

    def _ask_for_hint(self) -> None:
        """Like `hint`, but it keeps no one waiting, not even while the solver compiles."""
        game, language, peek, before = self._game, self.language, self.peek, self._hint
        if solver.is_ready(game.start.game):
            self._say(Phrase("board.thinking"))
            self._in_background(
                lambda stop: advise(game, language, peek=peek, before=before, stop=stop),
                self._show_hint,
                job="hint",
            )
        else:
            self._warm_up()
            self._show_hint(rule_of_thumb(game, language))

    def _show_hint(self, hint: Hint) -> None:
        self._hint, self._way_back = hint, hint.last_winnable
        self._marks = Marks.of_move(hint.move) if hint.move else Marks()
        self._say(hint._phrase, "hint")
        self._count_help(peeked=hint.peeked)

    def _count_solver(self) -> None:
        self._count_help(peeked=bool(self.position.hidden_cards()))

    def _count_help(self, *, peeked: bool) -> None:
        if not self.is_won:
            self._count_aids("hint", *(["peek"] if peeked else []))

    def _count_aids(self, *aids: str) -> None:
        with LOCK:
            self.set_trait("_aids", self._aids.union(aids))

    def _warm_up(self) -> None:
        if self.hints and solver.is_available():
            solver.prepare(self.position.game)

    def solve(self, **options: Any) -> Result:
        """`solve(self.position, **options)`: whether the game can be won from here, and how."""
        with worded_in(self.language):
            result = solver.solve(self.position, **options)
        self._count_solver()
        return replace(result, language=self.language)

    def analyse(self, *, time_limit: float = 10) -> Analysis:
        """For every legal move, the verdict on the position after it, with all cards known."""
        with worded_in(self.language):
            analysis = analyse(self.position, self.language, time_limit=time_limit)
        self._count_solver()
        return analysis

    def review(self, *, time_limit: float = 10) -> "Review":
        """Find where the game was lost, and try again from there. The game itself is kept."""
        from kabal_widget.widgets.review import Review

        with worded_in(self.language):
            finding = examine(self._game, time_limit=time_limit)
        self._count_solver()
        return Review(finding, self._settings())

    def _ask_for_review(self) -> None:
        from kabal_widget.widgets.review import Review

        game, is_ready = self._game, solver.is_ready(self.position.game)

        def show(finding: Finding) -> None:
            self._say(None)
            self._count_solver()
            self._review = Review(finding, self._settings())
            self._host(self._review)

        self._say(Phrase("board.thinking" if is_ready else "board.compiling"))
        self._in_background(lambda stop: examine(game, stop=stop), show, job="review")

    def replay(
        self,
        source: Any = None,
        *,
        start: Position | None = None,
        strict: bool = True,
        notes: Notes | None = None,
        **options: Any,
    ) -> "Player":
        """A player for a result, a list of moves or positions, a text or a path.

        With no source it shows the game's own line, undone moves included. Moves start from the
        deal unless `start` is given. A bad step raises IllegalMove; with `strict=False` the
        player shows the good part, and marks the step.

        `notes` are your own words for the steps: a dict, a list or a function of the position.
        `unfold` and `speed` are the player's settings.
        """
        from kabal_widget.widgets.player import Player

        settings = [*Player.class_trait_names(keyword=True), "layout"]
        check_keywords("replay", options, settings, ("source", "start", "strict", "notes"))
        with worded_in(self.language):
            recording = record(self._game, source, start, strict, notes)
            return Player(recording, self._settings_for(recording.game.start), **options)

    def explain(self, move: MoveLike, to: str | int | None = None) -> Explanation:
        """Say why a move, written as for `move`, is legal or not. It is not made."""
        with LOCK, worded_in(self.language):
            try:
                return explain(self.position, self._meant(move, to), self.language)
            except IllegalMove as error:
                return refused(error, self.language)

    def highlight(
        self,
        *names: str | int,
        labels: Mapping[str, str] | None = None,
        arrows: Iterable[tuple[str, str]] = (),
        text: str | None = None,
    ) -> None:
        """Point at face-up cards and at piles until the next move; with nothing, stop pointing.

        `highlight("7H", "t3", labels={"stock": "Draw here"}, arrows=[("7H", "t3")], text="Try!")`
        """
        with LOCK, worded_in(self.language):
            self._marks = Marks.read(self.position, _each_name(names), labels, arrows)
            self._say(None if text is None else Phrase("common.text", text=text), "hint")

    def copy(self) -> Self:
        """Another board with the same game and settings, to try something on."""
        other = super().copy()
        other._hint = self._hint
        return other

    # The settings that watch the game.

    def _changed(self) -> None:
        self._verdict = self._analysis = self._way_back = None
        if self._review is self._guest and not self._guest_has_play:
            self._host(None)
        self._watch()
        super()._changed()

    @traitlets.observe("show_verdict", "mark_moves", "hints")
    def _watch(self, _: object = None) -> None:
        if self.comm is None or not self.hints or not solver.is_available():
            return
        position, language = self.position, self.language

        def judge(stop: threading.Event) -> Verdict:
            return solver.solve(
                position, time_limit=_WATCHING_TIME, shorten=False, progress=False, stop=stop
            ).verdict

        def show(name: str, value: object) -> None:
            setattr(self, name, value)
            self._count_solver()

        if self.show_verdict and self._verdict is None:
            self._in_background(judge, partial(show, "_verdict"), job="verdict")
        if self.mark_moves and self._analysis is None:
            self._in_background(
                lambda stop: analyse(position, language, time_limit=_WATCHING_TIME, stop=stop),
                partial(show, "_analysis"),
                job="analysis",
            )


def _each_name(names: Iterable[object]) -> Iterator[object]:
    """Names may come one by one, in a list, or in one text with spaces between."""
    for name in names:
        if isinstance(name, str):
            yield from name.split()
        elif isinstance(name, Iterable):
            yield from _each_name(name)
        else:
            yield name
