"""The review of a game."""

from kabal_widget.widgets.review.review import Review

__all__ = ["Review"]
