"""A game that the package doesn't know, to show that one can be added from outside."""

from contextlib import contextmanager
from unittest.mock import patch

from kabal_widget.core.registry import GAMES, MODES, register
from kabal_widget.widgets.board.board import Board
from kabal_widget.widgets.live.boards import BOARDS
from tests.golf.game import GAME


@contextmanager
def registered():
    """Gives Golf's board class. The other tests see the package's games alone."""
    with patch.dict(GAMES), patch.dict(MODES), patch.dict(BOARDS):
        register(GAME)

        class Golf(Board):
            _game = GAME

        yield Golf
