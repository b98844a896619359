"""FreeCell as fc-solve and people write it."""

from kabal_widget.games.freecell.formats import boards, fc_solve, standard_notation, trace
from kabal_widget.readers.formats import Formats, Notation

FORMATS = Formats(
    boards=[boards.read_picture],
    typed=[boards.read_typed],
    headings=dict.fromkeys(("freecells", "free cells", "fc"), "cells"),
    solutions={trace.begins: trace.read_solution, fc_solve.begins: fc_solve.read_solution},
    notations=[
        Notation(
            standard_notation.MOVE,
            standard_notation.read_moves,
            standard_notation.read_catalogue_entry,
        )
    ],
    searches=[trace.read_trace],
    reports=fc_solve.REPORTS,
    write=boards.to_fc_solve,
)
