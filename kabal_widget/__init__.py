"""Solitaire as a Jupyter widget, with lessons and a solver."""

from kabal_widget import agents
from kabal_widget import formats as formats
from kabal_widget.arena.evaluating import evaluate
from kabal_widget.boards import FreeCell, Klondike, Patience, Pyramid, Spider, Yukon
from kabal_widget.classroom.report import class_report, progress
from kabal_widget.core.language import set_language
from kabal_widget.core.registry import catalogue
from kabal_widget.core.rules.rules import Rules
from kabal_widget.engine import FormatError, IllegalMove, Move
from kabal_widget.solver import solve, survey
from kabal_widget.solver.heuristics.checking import check_heuristic
from kabal_widget.widgets.app import play
from kabal_widget.widgets.board.board import load
from kabal_widget.widgets.lesson.lesson import Lesson, lesson, lessons, puzzles
from kabal_widget.widgets.tree.tree import SearchTree

__all__ = [
    "FormatError",
    "FreeCell",
    "IllegalMove",
    "Klondike",
    "Lesson",
    "Move",
    "Patience",
    "Pyramid",
    "Rules",
    "SearchTree",
    "Spider",
    "Yukon",
    "agents",
    "catalogue",
    "check_heuristic",
    "class_report",
    "evaluate",
    "lesson",
    "lessons",
    "load",
    "play",
    "progress",
    "puzzles",
    "set_language",
    "solve",
    "survey",
]
