"""Other programs' texts, and course assignments."""

import json
from itertools import zip_longest

import pytest

from kabal_widget import FreeCell, IllegalMove, Move, load
from kabal_widget.engine import freecell, from_dict, klondike, pyramid
from kabal_widget.formats import to_standard_notation
from kabal_widget.readers.reading import read_game, read_line
from tests.positions import freecell_with, played
from tests.readers import pasted
from tests.readers.pasted import GAMES, RUNS, SINGLES
from tests.readers.texts import (
    BOARD,
    DEAL_1,
    TURN_3,
    error_of,
    positions_along,
    solvitaire_deal,
    start_of,
)

SAVINGS = {
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "with a title and a remark": lambda text: f"\ufeffKabal i timen\n\n{text}\nThe end\n".encode(),
    "indented": lambda text: "".join(f"  {line} \n" for line in text.splitlines()),
}


def keys(start, moves):
    return [position.key for position in positions_along(start, moves)]


@pytest.mark.parametrize("name", GAMES)
def test_a_text_gives_its_game_however_it_is_saved(name):
    text, start, moves = GAMES[name]
    history = read_game(text).history
    assert (history.start, keys(start, history.line)) == (start, keys(start, moves))
    for saved in SAVINGS.values():
        assert read_game(saved(text)).history == history


def test_the_reference_pastes(shared):
    folder = shared / "samples" / "pasted"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        start, call = expected["position"], expected["call"]
        start = freecell.deal(start) if isinstance(start, int) else from_dict(start)
        game = (
            load(start)
            if "replay" in call
            else load(folder / name, **start.options if "turn" in call else {})
        )
        positions = game.replay(folder / name if "replay" in call else None).positions
        found = {"moves": len(positions) - 1, "wins": positions[-1].is_won}
        assert (name, positions[0], found | expected) == (name, start, expected | found)


def damaged(name, old, new):
    text = GAMES[name][0]
    assert old in text
    return text.replace(old, new, 1), text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("ace as 0", "S6", "S60", "from 0 for the ace to 12"),
        ("ace as 1", "C10", "C1", "doubled: C1; missing: C10"),
        ("ace as 1", "C10", "C0", "from 1 for the ace"),
        ("ace as 0", "S6", "S7", "not in a deck of 28: S7"),
        ("patsolve", " to temp", " to tmp", "patsolve"),
        ("patsolve", "KS out", "KS ut", "patsolve"),
        ("course words", "freecell", "frecell", "course assignment"),
        ("course words", "foundation S13", "foundation S14", "with the ace as 1"),
        ("course sentences", "to stack", "to pile", "stacks counted from 0"),
        ("pddl", "(on spade6 diamond6)", "(on spade6)", "not a fact"),
        ("pddl", "(on spade6 diamond6)", "(on spade6 spade3)", "second card"),
        ("pddl", "(on spade6 diamond6)", "(on spade6 spade6)", "in no column"),
        ("pddl", "(sendtohome-b", "(sendhome", "planner's plan"),
        ("pipe table", "|KS|", "|KX|", "table of moves"),
        ("kpat freecell", 'rank="nine"', 'rank="nein"', "rank is never 'nein'"),
        ("kpat freecell", '"store3"', '"store9"', "pile is never 'store9'"),
        ("kpat freecell", "</move>", "</mov>", "not valid XML"),
        ("kpat freecell", "<card", "<move><card", "'<move>' does not belong"),
        ("kpat freecell", '"freecell"', '"mod3"', "KPat's game 'mod3'"),
        ("command", "-dc 3", "-dc 14", "turn must be a whole number"),
        ("replay", "from waste on to", "from waste to", "Klondike-Solver's replay"),
        ("minimal klondike", "@AK", "@AM", "MinimalKlondike"),
        ("lonelybot", ":D▸", ":X▸", "lonelybot"),
    ],
)
def test_a_slip_is_refused_at_its_line_and_in_the_formats_terms(name, old, new, cause):
    text, line = damaged(name, old, new)
    error = error_of(read_game, text)
    assert (cause in str(error), error.line) == (True, line), error


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("WASTE       : \nFOUNDATIONS : \nTABLEAUS    : \n🂠 🂠 7♥\n", "OpenSpiel"),
        ("(define (domain freecell)\n(:predicates (on ?x ?y)))", "not the domain"),
        (GAMES["pddl"][0][:300], "ends before"),
        (GAMES["kpat freecell"][0][:300], "XML"),
        ('<!DOCTYPE x [<!ENTITY a "freecell">]>\n<kpat-game game-type="&a;"/>', "undefined entity"),
        (pasted.pddl(DEAL_1).replace("cellspace N4", "cellspace N9"), "from 0 to 8, not 9"),
        ("C1 D2\nH1 S2\nS1 C2\nD1 H2\n", "ranks must be a whole number from 3 to 13, not 2"),
        ('{"tableau piles": [], "foundation": [["2C"]]}', "every card that is up"),
        ("Run in 1 ms\nStatistic\nImpossible\n", "lonelybot found that"),
        ("#1\n5a 5b\n#2\n5a 5b\n", "one at a time"),
        ("#0\n5a 5b\n", "no deal 0"),
        ("1:6r6r7x", "'7x' does not fit a solution from macroxue"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_opened_says_why(text, cause):
    assert cause in str(error_of(read_game, text, files=False))


def test_a_format_of_single_cards_moves_no_run():
    start = freecell_with("9C 8H", "TH")
    assert read_line("9C to TH", start).moves
    assert read_line("stack C9 H10", start).fault.code == "refusals.covered"
    assert read_line("newstack S6", DEAL_1).fault.code == "formats.step.no_gap"


def test_a_catalogues_heading_names_the_deal():
    entry = GAMES["catalogue"][0]
    assert load(entry).deal == 1
    with pytest.raises(IllegalMove, match="the moves are for FreeCell · Deal 1"):
        FreeCell(2).replay(entry)
    assert FreeCell(1).replay(entry.replace("#1", "#2")).moves == RUNS
    board = FreeCell(2)
    board._intent_import(entry)
    assert board.on_show.moves == RUNS


def test_moves_after_the_win():
    start = positions_along(DEAL_1, RUNS)[-2]
    last = to_standard_notation(start, RUNS[-1:]).strip()
    assert read_line(f"{last} 12", start).is_won
    assert "already won" in str(read_line(f"{last} 12 12", start).fault)


def test_macroxue_sends_up_all_that_can_go_unless_some_moves_up_are_written():
    link = "https://example.org/freecell.html?deal=1:6r6r8r8r8r"
    line = read_line(link, freecell.deal(2))
    assert (line.start, str(line.moves[-1])) == (DEAL_1, "3C f")
    written = read_line(link + "8h", DEAL_1)
    assert (written.moves, written.fault) == (line.moves, None)


def test_macroxues_cells_are_a_list_that_closes_up():
    cards = [read_line(f"1:5r8ra86r{cell}r", DEAL_1).moves[-1].card for cell in "ab"]
    assert cards == ["TC", "3D"]
    assert read_line("1:5r8ra86rcr", DEAL_1).fault.code == "formats.step.cell_list"


def test_kpat_stands_where_play_stood_and_keeps_our_deal_numbers():
    game = load(pasted.kpat(DEAL_1, RUNS[:9], 4, pasted.KPAT_FREECELL))
    assert (game.deal, game.moves, game.replay().moves) == (1, RUNS[:4], RUNS[:9])
    other = klondike.deal(2)
    assert load(pasted.kpat(other, [], 0, pasted.KPAT_KLONDIKE)).deal is None


def test_kpat_draws_by_itself_when_the_last_card_of_the_waste_goes_up():
    start = next(each for each in map(klondike.deal, range(1, 99)) if each.stock[0][0] == "A")
    moves = tuple(map(Move, ["draw", f"{start.stock[0]} f", "draw"]))
    text = pasted.kpat(start, moves, 3, pasted.KPAT_KLONDIKE, ' game-type-options="1"')
    game = load(text.replace('\t</state>\n\t<state current="true">\n', ""))
    assert game.moves == moves
    game.undo()
    assert game.moves == moves[:1]


def test_a_planning_task_has_its_own_size():
    start = freecell.deal(3, cells=2, columns=5, ranks=4)
    moves = FreeCell(3, **start.options).solve(optimal=True).moves
    for position in positions_along(start, moves)[:-1]:
        assert start_of(pasted.pddl(position)).key == position.key
    steps = enumerate(pasted.plan(start, moves).upper().replace("(", "").splitlines()[:-1])
    as_ff = "ff: found legal plan\nstep" + pasted.lines(f" {n:4}: {x[:-1]}" for n, x in steps)
    assert load(pasted.pddl(start)).replay(as_ff + "time spent: 0.01 seconds").moves == moves


def test_solvitaires_json_in_its_other_forms():
    position = played(TURN_3, "AH f, AS f, draw")
    data = solvitaire_deal(position) | {"waste": list(position.waste)}
    for up in ({"foundation": [[], ["AH"], ["AS"], []]}, {"foundations": ["AS", "1H"]}):
        assert start_of(data | up, turn=3) == position
    shouted = json.dumps(solvitaire_deal(TURN_3)).upper()
    assert (
        start_of(
            shouted.replace("TABLEAU PILES", "tableau piles").replace("STOCK", "stock"), turn=3
        )
        == TURN_3
    )


def test_a_pyramid_deck():
    start = pyramid.deal(1)
    cards = [card.capitalize() for card in (*start.slots, *start.stock)]
    rows = [" ".join(map(str.capitalize, row)).center(21) for row in start.rows]
    laid_out = pasted.lines([*rows, " ".join(cards[28:])])
    for text in (" ".join(cards), laid_out, "Pyramid\n" + " ".join(cards).upper()):
        assert start_of(text) == start
    assert start_of(laid_out, passes=1) == pyramid.deal(1, passes=1)
    assert start_of("FreeCell\n" + " ".join(cards)).game == "freecell"


@pytest.mark.parametrize("title", ["24", "7A", "12 Oct 25", "Klasse 7C", "7C", "12 34"])
def test_a_title_that_looks_like_a_move_or_a_card(title):
    for text in (BOARD, repr(DEAL_1), BOARD + "Move 1: 1a\nMove 2: 2b\nDone."):
        assert start_of(f"{title}\n{text}") == DEAL_1
    for text in (GAMES["command"][0], f"Turn 3\n{pasted.DIAGRAM}"):
        assert start_of(f"{title}\n{text}") == TURN_3


@pytest.mark.parametrize("last", ["then 12 34", "undo", "and then 3c"])
def test_no_move_is_passed_over_as_a_closing_remark(last):
    assert error_of(read_line, f"1a 2b\n{last}", DEAL_1).line == 2
    assert len(read_line("1a 2b\nSolved in 82 moves", DEAL_1).moves) == 2


def test_rows_with_furniture_and_a_cursor():
    rows = [" " + " ".join(card or "  " for card in row) for row in zip_longest(*DEAL_1.columns)]
    above = ["CC DD HH SS", "-- -- -- --", "01 02 03 04 05 06 07 08", "-- " * 8]
    assert start_of(pasted.lines([*above, *rows])) == DEAL_1
    for mark in ">|":
        marked = [*rows[:-1], rows[-1].replace(" 9C ", f"{mark}9C{mark}"), "cursor right"]
        assert start_of(pasted.lines(marked)) == DEAL_1


def test_a_course_solution_is_counted_as_it_is_written():
    text = pasted.course_words(DEAL_1, SINGLES[:12]).splitlines()
    assert read_line(pasted.lines(text), DEAL_1).moves == SINGLES[:12]
    del text[1]
    assert read_line(pasted.lines(text), DEAL_1).fault.step < 12
