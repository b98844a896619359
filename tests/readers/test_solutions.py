import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kabal_widget import Move
from kabal_widget.core.history import History
from kabal_widget.core.shortcuts import finishing_moves
from kabal_widget.engine import freecell, klondike
from kabal_widget.formats import to_pyksolve, to_standard_notation
from kabal_widget.readers.reading import read_game, read_line
from kabal_widget.readers.writing import moves_text, position_text
from tests.positions import freecell_with, klondike_with, random_line
from tests.readers.texts import (
    BOARD,
    DEAL_1,
    ENDGAME,
    ENDGAME_BOARD,
    TURN_3,
    error_of,
    positions_along,
    sample,
    solvitaire_deal,
    solvitaire_solution,
    turn_3_win,
)

SNX = sample("deal-1-snx.txt")
WIN = read_line(SNX, DEAL_1).moves
PYKSOLVE = sample("deal-1-turn-3-pyksolve.txt")
PYKSOLVE_MOVES = PYKSOLVE[PYKSOLVE.index("SolveResult") :]
STARTS = st.sampled_from([DEAL_1, TURN_3, klondike.deal(2, turn=2, redeal="reversed")])


def texts_of(line):
    return [str(move) for move in line.moves]


def test_counts_in_standard_notation():
    line = read_line(SNX, DEAL_1)
    assert positions_along(DEAL_1, line.moves)[-1].is_won
    assert len(line.moves) == 115
    assert line.how.say("en") == "read as standard notation with every move written"
    assert read_line(SNX.upper().split("\n\n")[1], DEAL_1).moves == WIN


def test_unrecorded_counts_are_found_by_going_back():
    line = read_line(sample("deal-8-sn.txt"), freecell.deal(8))
    assert line.is_won
    assert "sized to fit" in line.how.say("en")


def test_a_catalogue_leaves_out_the_automatic_moves():
    game, written = History.new(DEAL_1), []
    for move in WIN:
        is_up = (
            "A23456789TJQK".index(move.card[0])
            < game.position.foundations["CDHS".index(move.card[1])]
        )
        if not is_up and not finishing_moves(game.position) and not game.position.is_won:
            written.append(to_standard_notation(game.position, [move])[:2])
            game = game.after(move, "safe")
    assert len(written) < 90
    line = read_line(" ".join(written), DEAL_1)
    assert line.is_won
    assert "automatic moves left out" in line.how.say("en")
    loaded = read_game("1\t" + " ".join(written)).history
    assert (loaded.deal, loaded.line) == (1, line.moves)


@pytest.mark.parametrize("form", ["pictures", "both", "trace"])
def test_output_with_its_own_first_position_needs_nothing_else(form):
    text = sample(f"endgame-{form}.txt")
    game = read_game(text).history
    assert game.position.key == ENDGAME.key
    assert game.played == 0
    assert game.positions[-1].is_won
    assert read_line(text, DEAL_1).moves == game.line
    assert read_line(text, DEAL_1, insist=True).fault is not None
    assert read_line(text, ENDGAME).start == ENDGAME


@pytest.mark.parametrize(
    "text",
    [
        ENDGAME_BOARD + sample("endgame-sentences.txt"),
        ENDGAME_BOARD + sample("endgame-both.txt"),
        sample("endgame-both.txt").split("\n", 1)[1],
        f"$ fc-solve -m -snx board\n{BOARD}{SNX}$ exit",
        BOARD.lower() + "\nMy solution:\n" + "\n".join(SNX.split("\n\n")[1].split()),
        position_text(DEAL_1) + moves_text(WIN),
        f"{DEAL_1!r}\n{list(WIN)!r}",
        f"{DEAL_1}\n\n{moves_text(WIN)}",
        PYKSOLVE,
        f"{to_pyksolve(TURN_3)}\n{PYKSOLVE_MOVES}",
        f"{to_pyksolve(TURN_3)}\n" + "\n".join(PYKSOLVE_MOVES.split()[1:]),
        json.dumps(solvitaire_deal(TURN_3)) + "\n" + solvitaire_solution(TURN_3, turn_3_win()),
    ],
    ids=range(12),
)
def test_a_board_with_its_solution_below(text):
    reading = read_game(text)
    assert reading.history.start in (ENDGAME, DEAL_1, TURN_3)
    assert reading.history.positions[-1].is_won
    assert "followed by" in reading.how.say("en")
    assert "fulgt av" in reading.how.say("nb")


def test_the_moves_tell_the_turn():
    assert "Turn 3" in read_game(PYKSOLVE).how.say("en")
    assert read_game(PYKSOLVE, turn=1).history.start == TURN_3
    assert read_line(PYKSOLVE, klondike.deal(1)).start == TURN_3
    line = read_line(PYKSOLVE_MOVES, klondike.deal(1))
    assert line.start == klondike.deal(1)
    assert "the moves win in Klondike, Turn 3" in str(line.fault)


def test_solvitaire_boards_give_the_moves_and_the_deal():
    text = solvitaire_solution(TURN_3, turn_3_win())
    for form in (text, text.expandtabs(8)):
        game = read_game(form).history
        assert game.start == TURN_3
        assert game.positions[-1].is_won
    part = solvitaire_solution(TURN_3, turn_3_win()[:11])
    assert error_of(read_game, part).code == "formats.error.no_board"
    assert read_line(part, TURN_3).moves == turn_3_win()[:11]
    assert read_line(part, klondike.deal(2)).fault.step == 1


@pytest.mark.parametrize(
    ("text", "solver", "meaning"),
    [
        (
            "I could not solve this game.\nTotal number of states checked is 9.",
            "fc-solve",
            "either",
        ),
        ("-=-=-=-=-=-=-=-=-=-=-=-\n5a 5b\nIterations count exceeded.", "fc-solve", "gave_up"),
        ("SolveResult.Impossible", "pyksolve", "impossible"),
        ("SolveResult.CouldNotComplete\n6H F6", "pyksolve", "gave_up"),
        ("Impossible. Max cards in foundation 3 at 9 moves.", "Klondike-Solver", "impossible"),
        ("Unknown. Max cards in foundation 3 at 9 moves.", "Klondike-Solver", "gave_up"),
        ("Solution Type: unsolvable", "Solvitaire", "impossible"),
        ("Solution Type: timed-out", "Solvitaire", "gave_up"),
    ],
)
def test_no_solution_says_what_the_solver_reported(text, solver, meaning):
    for error in (error_of(read_game, text), error_of(read_line, text, DEAL_1)):
        assert error.code == f"formats.report.{meaning}"
        assert solver in str(error)
        assert error.phrase.arguments["text"].strip("'") in text


@given(STARTS, st.integers())
def test_our_moves_read_back(start, seed):
    moves = tuple(random_line(start, seed, 30))
    texts = list(map(str, moves))
    numbered = "\n".join(f"{number}. {text}  # why" for number, text in enumerate(texts, 1))
    for source in (moves_text(moves), ", ".join(texts), repr(moves), numbered, texts, iter(moves)):
        assert read_line(source, start).moves == moves


@given(STARTS, st.integers())
def test_a_list_of_positions_gives_the_moves(start, seed):
    moves = tuple(random_line(start, seed, 30))
    positions = positions_along(start, moves)
    line = read_line(positions, freecell.deal(99))
    assert positions_along(line.start, line.moves) == positions
    assert read_line([position.to_dict() for position in positions[1:]], start).start == start


def test_positions_may_be_sorted_and_may_fold_in_draws_and_automatic_moves():
    positions = positions_along(DEAL_1, WIN)
    in_order = [replace(p, columns=tuple(sorted(p.columns))) for p in positions]
    assert read_line(in_order, DEAL_1).is_won
    moved = [positions[n] for n in range(len(WIN)) if WIN[n].to != "f"] + positions[-1:]
    assert read_line(moved, DEAL_1).is_won
    won = turn_3_win()
    played = [p for move, p in zip(won, positions_along(TURN_3, won)[1:], strict=True) if move.card]
    assert read_line(played, TURN_3).is_won
    start = freecell_with("AS 2S")
    assert texts_of(read_line([start, freecell_with(up="2S")], start)) == ["2S c1", "AS f", "2S f"]


def test_moves_that_look_like_cards():
    assert texts_of(read_line("6H\n7S\n", TURN_3)) == ["AH f", "AS f"]
    assert texts_of(read_line("5d", DEAL_1)) == ["6C c4"]
    assert texts_of(read_line("8H 9C", DEAL_1.after("6C c1"))) == ["8H t2"]
    assert read_line(PYKSOLVE_MOVES.split()[1:], TURN_3).is_won
    assert texts_of(read_line([("6C", "cell"), ("8H", 2)], DEAL_1)) == ["6C c1", "8H t2"]


@pytest.mark.parametrize(
    ("source", "start", "good", "step", "faulty", "cause"),
    [
        ("6C c1\n8H c1\n4H c2", DEAL_1, 1, 2, "8H c1", "holds one card"),
        (["6C c1", "draw"], DEAL_1, 1, 2, "draw", "no stock"),
        ("5a 5b 12", DEAL_1, 2, 3, "12", "needs a red 7"),
        ("5a b1", DEAL_1, 1, 2, "b1", "free cell 2 is empty"),
        ("DR2 NEW", TURN_3, 2, 2, "NEW", "18 cards left"),
        ("6S F6", TURN_3, 0, 1, "6S", "foundation of spades"),
        ("12-2", klondike_with("4C | 3D", "5H"), 0, 1, "12-2", "1 card that can be taken, not 2"),
    ],
)
def test_an_illegal_step_is_returned_with_the_good_part(source, start, good, step, faulty, cause):
    line = read_line(source, start)
    assert (len(line.moves), line.fault.step, line.faulty) == (good, step, faulty)
    assert cause in line.fault.reason
    assert line.fault.in_language("nb").reason != line.fault.reason


def test_a_bad_position_says_why():
    def reason(start, *positions):
        return read_line([start, *positions], start).fault.reason

    start = freecell_with("9C 7H", "9S", "KD")
    assert "needs a black 8" in reason(start, freecell_with("9C", "9S 7H", "KD"))
    assert "7H KD" in reason(start, freecell_with("9C", "9S", cells="7H KD"))
    assert "another game" in reason(start, TURN_3)
    stuck = klondike_with("KD", stock="QS 2C 3C", turn=3)
    assert "no number of draws" in reason(stuck, klondike_with("KD QS", stock="2C 3C", turn=3))
    assert "no move" in reason(stuck, klondike_with("KD", stock="2C QS 3C", turn=3))


def test_a_move_must_give_the_position_printed_after_it():
    text = sample("endgame-both.txt").replace("Move: 1h", "Move: 1a", 1)
    assert read_line(text, ENDGAME).fault.code == "formats.step.not_as_shown"


def test_loading_refuses_an_illegal_move_with_its_line():
    error = error_of(read_game, f"{BOARD}6C c1\n\n8H c1")
    assert error.line == 11
    assert "move 2 is illegal" in str(error)


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("6C c1\n8H t19", 2, "'t19' is not a place"),
        ("6X c1\n8H t2", 1, "'6X' is not a card"),
        ("drw\n6C c1", 1, "not a move"),
        ("6C c1\nand then\n8H t2", 2, "not a card"),
        ("5a 5b\n5x 5d", 2, "'5x' is not a move in standard notation"),
        ("DR1 W3 F8 NEW", 1, "'F8' is not a move of Klondike-Solver"),
        ("Move a card from stack 10 to freecell 0", 1, "as fc-solve prints them"),
        (SNX + SNX, 19, "one at a time"),
        ("This game is solveable.", 1, "no moves"),
        ("Solved in 121 moves. Took 9 ms.", 1, "/MOVES"),
        (PYKSOLVE_MOVES, None, "can't be played in FreeCell"),
        (BOARD, None, "no moves to replay"),
        (BOARD + sample("endgame-both.txt"), None, "another position"),
        (["6C c1", "nonsense"], None, "move 2: 'nonsense' is not a move"),
        (17, None, "can't be read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_an_error(source, line, cause):
    error = error_of(read_line, source, DEAL_1)
    assert cause in str(error)
    assert error.line == line


def test_moves_alone_cannot_be_loaded():
    assert error_of(read_game, SNX).code == "formats.error.no_board"
    assert read_line([], DEAL_1).moves == ()
    assert read_line([Move("6C cell")], DEAL_1).how is None


def test_the_reference_solutions_win(shared):
    samples = shared / "samples"
    for file in (samples / "fc-solve").glob("*.txt"):
        deal = freecell.deal(int(re.match(r"ms(\d+)", file.name)[1]))
        if "gave-up" in file.name or "unsolvable" in file.name:
            assert error_of(read_line, file, deal).code.startswith("formats.report")
        else:
            assert read_line(file, deal).is_won
    for file in (samples / "klondike-solvers").glob("*.out.txt"):
        deal = klondike.deal(1, turn=int(re.search(r"draw(\d)", file.name)[1]))
        assert read_line(file, deal, insist=True).is_won
        if not file.name.startswith("pyksolve"):
            assert read_game(file).history.start == deal
    for entry in (samples / "catalogue-solutions.tsv").read_text().splitlines():
        number, moves = entry.split("\t")
        assert read_line(moves, freecell.deal(int(number))).is_won
