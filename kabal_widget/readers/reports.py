"""What solvers print when they have no solution."""

import re

from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.language import Phrase
from kabal_widget.readers.formats import Report, readers
from kabal_widget.readers.lines import Lines


def check_solved(lines: Lines) -> None:
    """Raise FormatError with the solver's own words if it reports no solution."""
    reports = readers(Report)
    any_report = re.compile("|".join(f"({beginning})" for beginning, _, _ in reports))
    for line in lines:
        if (found := any_report.match(line.text.lstrip())) and found.lastindex:
            _, solver, meaning = reports[found.lastindex - 1]
            said = quoted(line.text.strip().partition(" Max cards")[0])
            phrase = Phrase(f"formats.report.{meaning}", solver=solver, text=said)
            raise FormatError(phrase, line.number)
