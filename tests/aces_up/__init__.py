"""A game that the package doesn't know, to show that one can be added from outside."""

from contextlib import contextmanager
from unittest.mock import patch

from kabal_widget.core.registry import GAMES, MODES
from kabal_widget.engine import register
from tests.aces_up.game import AcesUp

NAME = AcesUp.game


@contextmanager
def registered():
    """The other tests see the package's games alone."""
    with patch.dict(GAMES), patch.dict(MODES):
        register(AcesUp)
        yield
