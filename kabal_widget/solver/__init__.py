"""Solving and surveys, for any game. Importing this does not import numba."""

from kabal_widget.solver.choosing import is_ready, prepare, wait_until_ready
from kabal_widget.solver.compiling import is_available
from kabal_widget.solver.result import Result
from kabal_widget.solver.search import Verdict
from kabal_widget.solver.solving import fair_plan, solve
from kabal_widget.solver.survey_table import Survey
from kabal_widget.solver.surveying import survey

__all__ = [
    "Result",
    "Survey",
    "Verdict",
    "fair_plan",
    "is_available",
    "is_ready",
    "prepare",
    "solve",
    "survey",
    "wait_until_ready",
]
