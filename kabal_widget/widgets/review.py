"""The review of a game: where it was lost, and a table on which to try again."""

from functools import cached_property
from itertools import groupby
from typing import Any

import traitlets

from kabal_widget import solver
from kabal_widget.coach.analysis import analyse
from kabal_widget.coach.narration import move_words
from kabal_widget.coach.review import Finding
from kabal_widget.engine import Move, Position
from kabal_widget.engine.errors import WordedError
from kabal_widget.language import Phrase
from kabal_widget.solver import Result, Verdict
from kabal_widget.widgets.base import Widget, reference
from kabal_widget.widgets.games import board_for
from kabal_widget.widgets.intents import malformed
from kabal_widget.widgets.picture import still_bundle
from kabal_widget.widgets.player import Player
from kabal_widget.widgets.player_line import record
from kabal_widget.widgets.table import Marks


class Review(Widget):
    """What `game.review()` gives. It opens at the last position that could be won."""

    _bundle = "review"
    _topics = ("review",)

    def __init__(self, finding: Finding, settings: dict[str, Any]) -> None:
        self._finding = finding
        self._settings = settings
        quiet = {"hints": False, "auto_play": "off"}
        self._board = board_for(finding.game, settings | quiet)
        self._board._bare = True
        self._board._on_refusal = self._show_refusal
        self._board.observe(self._judge_attempt, "_game")
        self._go_to(self._turning_point)
        super().__init__(language=settings["language"])

    @property
    def deal_verdict(self) -> Verdict:
        """Whether the game could be won from its first position."""
        return self._finding.deal_verdict

    @property
    def losing_move(self) -> int | None:
        """The move that threw the win away, counted from 1; None if none is known to have."""
        return self._finding.losing_move

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        """The verdict after each number of moves, from 0."""
        return tuple(map(self._finding.verdict, range(self._finding.game.played + 1)))

    @cached_property
    def winning_moves(self) -> tuple[Move, ...]:
        """The moves known to keep the win in the last position that could be won."""
        if self._finding.last_winnable is None:
            return ()
        analysis = analyse(self._last_chance, self.language)
        return tuple(move for move, verdict in analysis.items() if verdict == "winnable")

    @cached_property
    def winning_line(self) -> tuple[Move, ...]:
        """A whole win from the last position that could be won."""
        return () if self._finding.last_winnable is None else solver.solve(self._last_chance).moves

    @property
    def text(self) -> str:
        """The conclusion in words."""
        return self._finding.summary.say(self.language)

    def __repr__(self) -> str:
        return self.text

    def close(self) -> None:
        self._board.close()
        super().close()

    @property
    def _turning_point(self) -> int:
        return self._finding.last_winnable or 0

    @property
    def _last_chance(self) -> Position:
        return self._finding.game.positions[self._turning_point]

    def _go_to(self, step: int, message: Phrase | None = None, tone: str = "move") -> None:
        """Show the game after so many moves, with the move that was played next."""
        game, board = self._finding.game, self._board
        self._step = step
        self._can_win = self._finding.verdict(step) == "winnable"
        self._can_win &= not game.positions[step].is_won
        self._message = message or self._task(step), tone
        board._mode = "play" if self._can_win else "look"
        board._change(game.at(step))
        board._marks = Marks.of_move(game.line[step]) if step < game.played else Marks()
        board._refresh()

    def _task(self, step: int) -> Phrase | None:
        game = self._finding.game
        if step == game.played:
            return Phrase("review.try_end") if self._can_win else None
        move = game.line[step]
        if step + 1 == self.losing_move:
            return Phrase("review.task" if move.card else "review.task_draw")
        key = "review.try" if self._can_win else "review.played"
        return Phrase(key, move=move_words(game.positions[step], move))

    def _show_refusal(self, error: WordedError) -> None:
        self._tell(Phrase("narration.refused", reason=error.phrase), "bad")

    def _tell(self, message: Phrase, tone: str = "move") -> None:
        self._message = message, tone
        self._refresh()

    def _judge_attempt(self, _: object) -> None:
        game, step = self._board._game, self._step
        if game.played == step:
            return
        words = move_words(game.positions[step], game.line[step])

        def answer(result: Result) -> None:
            message = Phrase(f"review.attempt.{result.verdict}", move=words)
            if result.verdict == "winnable":
                self._can_win = True
                self._tell(message, "good")
            else:
                self._go_to(step, message, "bad")

        self._board._mode, self._can_win = "look", False
        self._board._refresh()
        self._tell(Phrase("review.checking"))
        self._in_background(
            lambda stop: solver.solve(game.position, shorten=False, progress=False, stop=stop),
            answer,
        )

    def _describe(self) -> dict[str, Any]:
        message, tone = self._message
        return {
            "summary": self.text,
            "stretches": [[verdict, len(list(run))] for verdict, run in groupby(self.verdicts)],
            "step": self._step,
            "turning_point": self._turning_point,
            "message": message.say(self.language) if message else "",
            "tone": tone,
            "can_win": self._can_win,
            "board": reference(self._board),
        }

    def _still(self) -> dict[str, str]:
        return still_bundle(self._last_chance, caption=self.text)

    @traitlets.observe("language")
    def _pass_language_on(self, _: object) -> None:
        self._board.language = self._settings["language"] = self.language

    def _intent_go(self, step: int) -> None:
        if not 0 <= step <= self._finding.game.played:
            raise malformed(step)
        self._drop_work()
        self._go_to(step)

    def _intent_show_win(self) -> None:
        def show(result: Result) -> None:
            player = Player(record(game.extended([move] for move in result.moves)), self._settings)
            player.step = game.played
            self._host(player)

        game = self._board._game
        if self._can_win:
            self._drop_work()
            self._in_background(
                lambda stop: solver.solve(game.position, progress=False, stop=stop), show
            )

    def _intent_play_on(self) -> None:
        self._host(board_for(self._board._game.extended([]), self._settings))
