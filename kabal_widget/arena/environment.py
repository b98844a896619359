"""Any game as a Gymnasium environment. docs/study/agents.md has the spaces."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from kabal_widget.core import raster
from kabal_widget.core.cards import DECK
from kabal_widget.core.deals import LAST_COMMON_DEAL
from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.fields import check_keys, read_choice
from kabal_widget.core.history import History
from kabal_widget.core.knowledge import Knowledge
from kabal_widget.core.language import Phrase
from kabal_widget.core.marks import Marks
from kabal_widget.core.moves import Move
from kabal_widget.core.picture import collage
from kabal_widget.core.piles import Pile
from kabal_widget.core.registry import GAMES, sample_of
from kabal_widget.core.rules.rules import Rules

Observation: TypeAlias = NDArray[np.int8]
Info: TypeAlias = dict[str, Any]

#: A place holds 0 where there is no card.
_CODES = {card: code for code, card in enumerate(DECK, 1)}
_UNSEEN = len(DECK) + 1
_FRAME_SIZE = (640, 576)


class KabalEnv(gymnasium.Env[Observation, np.int64]):
    """The reward is 1 for the move that wins. A masked action changes nothing, and gives 0."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self, game: str | Rules | None = None, render_mode: str | None = None, **options: Any
    ) -> None:
        self._sample = sample_of(next(iter(GAMES)) if game is None else game, options)
        modes = [None, *self.metadata["render_modes"]]
        self.render_mode = read_choice("render_mode", render_mode, modes)
        #: The move that each action stands for.
        self.moves = tuple(self._sample.every_move())
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._depth = len(self._sample.cards())
        self._shape = (len(self._sample.piles()) + 1, self._depth)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.observation_space = gymnasium.spaces.Box(0, _UNSEEN, self._shape, np.int8)
        self._begin(1)

    def _begin(self, deal: int) -> None:
        self._position = self._sample.dealt(deal)
        self._made: list[Move] = []
        # A history is slower than a position, and is brought up to date only when it is needed.
        self._history = History.new(self._position, deal)
        self._unseen_in_stock = self._depth
        # A move leaves most piles as they were, and their rows are kept.
        self._piles: Sequence[Pile | None] = [None] * (self._shape[0] - 1)
        self._rows = [b""] * self._shape[0]
        self._find_allowed()

    def _find_allowed(self) -> None:
        moves = () if self._position.is_won else self._position.legal_moves()
        self._allowed = [self._actions[move] for move in moves]

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """A random deal, or with `options={"deal": 617}` that one."""
        check_keys(options or {}, ("deal",))
        super().reset(seed=seed)
        self._begin((options or {}).get("deal", int(self.np_random.integers(LAST_COMMON_DEAL)) + 1))
        return self._observation(), self._info(is_masked=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.moves):
            last = len(self.moves) - 1
            raise WordedError(Phrase("arena.errors.action", last=last, text=quoted(action)))
        is_masked = number not in self._allowed
        if not is_masked:
            self._made.append(self.moves[number])
            self._position = self._position.after(self.moves[number])
            self._find_allowed()
        reward = float(not is_masked and not self._allowed and self._position.is_won)
        return self._observation(), reward, not self._allowed, False, self._info(is_masked)

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return str(self._position) if self.render_mode else None
        table = collage(self._position, four_colour=False, marks=Marks())
        scale = min(_FRAME_SIZE[0] / table.width, _FRAME_SIZE[1] / table.height)
        return np.array(raster.painted(table, _FRAME_SIZE, scale))

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that is allowed. Libraries that mask actions ask by this name."""
        mask = bytearray(len(self.moves))
        for action in self._allowed:
            mask[action] = 1
        return np.frombuffer(mask, np.int8)

    @property
    def knowledge(self) -> Knowledge:
        """What an agent of `evaluate` would be given now."""
        since = self._made[self._history.played :]
        self._history = self._history.extended([move] for move in since)
        return Knowledge.of(self._history)

    def _info(self, is_masked: bool) -> Info:
        return {"action_mask": self.action_masks(), "was_masked": is_masked}

    def _observation(self) -> Observation:
        """A row for each pile, and one for the game's own figures."""
        piles = self._position.piles()
        for index, pile in enumerate(piles):
            if pile is not self._piles[index]:
                self._rows[index] = self._row(self._codes(pile))
        self._piles = piles
        self._rows[-1] = self._row([min(each, _UNSEEN) for each in self._position.figures.values()])
        return np.ndarray(self._shape, np.int8, bytearray().join(self._rows))

    def _codes(self, pile: Pile) -> list[int]:
        unseen = pile.face_down
        if pile.kind == "stock":  # which a new pass fills with cards that have been seen
            unseen = self._unseen_in_stock = min(self._unseen_in_stock, unseen)
        return [_UNSEEN] * unseen + [_CODES[card] for card in pile.cards[unseen:]]

    def _row(self, codes: Iterable[int]) -> bytes:
        return bytes(codes).ljust(self._depth, b"\0")
