"""FreeCell as solvers, planners, courses and people write it."""

from kabal_widget.games.freecell.formats import (
    boards,
    courses,
    fc_solve,
    macroxue,
    patsolve,
    pddl,
    pipe_table,
    rows,
    standard_notation,
    trace,
)
from kabal_widget.readers import solvitaire
from kabal_widget.readers.formats import (
    DataBoard,
    Document,
    Formats,
    Notation,
    Output,
    Picture,
    Respelling,
    Trace,
    Typed,
)

FORMATS = Formats(
    readers=[
        Respelling(rows.without_cursor),
        Respelling(courses.respelled),
        Picture(boards.read_drawing),
        Picture(boards.read_picture),
        Typed("freecell", boards.read_typed, takes_any_shape=True),
        DataBoard(solvitaire.COLUMNS, boards.read_solvitaire),
        Document(pddl.begins, pddl.read_problem),
        *(
            Output(each.begins, each.read_solution)
            for each in (trace, fc_solve, macroxue, pipe_table)
        ),
        *(patsolve.MOVES, courses.WORDS, courses.SENTENCES, pddl.PLAN),
        Notation(
            standard_notation.MOVE,
            standard_notation.read_moves,
            standard_notation.read_catalogue_entry,
        ),
        Trace(trace.read_trace),
        *fc_solve.REPORTS,
    ],
    kpat={
        **{f"store{index}": "column" for index in range(8)},
        **{f"freecell{index}": "cell" for index in range(4)},
    },
    has_catalogues=True,
    always_shown=frozenset({"columns", "ranks"}),
    write=boards.to_fc_solve,
)
