"""Playing at the board, with mouse, finger and keys."""

import random
from functools import reduce

import pytest
from playwright.sync_api import expect

from kabal_widget import Move, solve
from kabal_widget.core.shortcuts import finishing_moves
from kabal_widget.engine import Position, freecell, klondike
from kabal_widget.readers.writing import position_text
from tests.positions import played
from tools.players import plans

MOVES = "[str(move) for move in game.moves]"
LOST = "game = FreeCell(1)\nfor card in '9C 8S TD 5C'.split(): game.move(card, 'cell')\ngame"


def status(lab):
    return lab.page.locator(".kabal-status:visible").first


def test_klondike_is_won_by_dragging(lab):
    """A script makes the first moves."""
    position, board = klondike.deal(1, turn=3), lab.page.locator(".kabal")
    moves = solve(position).moves
    lab.run("game = Klondike(1, turn=3); game")
    height = board.bounding_box()["height"]
    lab.execute(f"for move in {list(map(str, moves[:40]))}: game.move(move)")
    lab.table.expect(position := reduce(Position.after, moves[:40], position))
    for move in moves[40:]:
        if finishing_moves(position):
            break
        expect(board.locator("[data-action=complete]")).to_be_hidden()
        lab.table.play(move)
        position = position.after(move)
        lab.table.expect(position)
        assert board.bounding_box()["height"] == height
    lab.page.emulate_media(reduced_motion="no-preference")
    lab.press("complete")
    expect(lab.page.locator(".kabal-banner").get_by_text("You won!")).to_be_visible()
    assert lab.page.evaluate("document.getAnimations().length") >= 52
    assert lab.value("game.is_won")


def keys_to(position, start, pile, is_holding=False):
    """The arrows from the top of one pile to another. With a card held, one leaves a column."""
    piles = {each.id: each for each in position.piles()}
    here, there = piles[start], piles[pile]
    keys = ["ArrowDown"] * (there.y > here.y)
    keys += ["ArrowUp"] * (there.y < here.y) * (1 if is_holding else max(1, len(here.cards)))
    return keys + ["ArrowRight" if there.x > here.x else "ArrowLeft"] * round(abs(there.x - here.x))


def test_freecell_is_won_by_keyboard(lab):
    lab.run("game = FreeCell(617, one_tap=False, auto_play='off'); game")
    lab.table.root.focus()
    position, marked = freecell.deal(617), "t1"
    for move in solve(position).moves:
        if finishing_moves(position):
            break
        source, cards = position.lift(move.card)
        lab.table.keys(*keys_to(position, marked, source), *["ArrowUp"] * (len(cards) - 1), "Enter")
        marked = position.pile_for(move)
        lab.table.keys(*keys_to(position, source, marked, is_holding=True), "Enter")
        position = position.after(move)
        expect(status(lab)).not_to_contain_text("Holding")
        lab.table.expect(position)
    lab.table.keys("a")
    expect(status(lab)).to_contain_text("You won in")


@pytest.mark.usefixtures("slow_connection")
def test_one_tap_sends_a_card_to_its_place(lab):
    lab.run("game = Klondike(1); game")
    lab.table.tap("AH")
    lab.table.tap("stock")
    lab.expect(MOVES, ["AH f", "draw"])
    expect(status(lab)).to_have_text("Draw: 4 of hearts.")
    lab.table.tap("QH")
    expect(status(lab)).to_have_text("The queen of hearts has nowhere to go.")


@pytest.mark.usefixtures("slow_connection")
def test_a_double_click_is_one_move(lab):
    lab.run("game = FreeCell(1); game")
    lab.page.mouse.dblclick(*lab.table.point("6S"), delay=80)
    lab.table.tap("9C")
    lab.expect(MOVES, ["6S c1", "9C c2"])


@pytest.mark.usefixtures("slow_connection")
def test_without_one_tap_the_card_is_picked_and_then_the_place(lab):
    lab.run("game = FreeCell(1); game")
    lab.press("settings")
    lab.page.get_by_label("Move with one tap").uncheck()
    lab.table.keys("Escape")
    lab.expect("game.one_tap", False)
    lab.table.tap("6S")
    expect(lab.page.locator("[data-target]")).to_have_count(4)
    assert lab.value(MOVES) == []
    lab.table.tap("c3")
    lab.expect(MOVES, ["6S c3"])


def test_a_tap_on_the_empty_stock_starts_a_pass(lab):
    lab.run("game = Klondike(1, turn=3, one_tap=False)\nfor _ in range(8): game.draw()\ngame")
    lab.table.tap("stock")
    lab.expect("len(game.position.waste)", 3)


@pytest.mark.usefixtures("slow_connection")
def test_a_finger_taps_and_drags(lab):
    lab.run("game = FreeCell(1); game")
    lab.page.touchscreen.tap(*lab.table.point("6S"))
    lab.expect(MOVES, ["6S c1"])
    touch = lab.page.context.new_cdp_session(lab.page)
    (x, y), (to_x, to_y) = lab.table.point("6D"), lab.table.point("c4")
    path = [{"x": x + (to_x - x) * n / 4, "y": y + (to_y - y) * n / 4} for n in range(5)]
    for kind, point in zip(["touchStart", *["touchMove"] * 4], path, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    lab.expect(MOVES, ["6S c1", "6D c4"])


@pytest.mark.usefixtures("slow_connection")
def test_a_refused_card_goes_back_and_the_line_says_why(lab):
    lab.run("game = FreeCell(1); game")
    home = lab.table.point("6S")
    for _ in range(2):  # a first drag must not select text and so spoil the second
        lab.table.drag("6S", "9C")
        expect(status(lab)).to_have_text("The 6 of spades needs a red 7, not the 9 of clubs.")
        assert lab.table.point("6S") == home
    lab.table.drag("6D", "c1")
    expect(status(lab)).to_contain_text("is covered by the 6 of spades")
    assert (lab.value(MOVES), lab.page.evaluate("String(getSelection())")) == ([], "")


def test_a_card_dropped_on_any_foundation_goes_to_its_own(lab):
    lab.run("game = Klondike(1); game")
    lab.table.drag("AH", "fC")
    lab.expect(MOVES, ["AH f"])


@pytest.mark.usefixtures("slow_connection")
def test_space_draws_and_letters_undo_redo_and_hint(lab):
    lab.run("game = Klondike(1); game")
    lab.table.root.focus()
    lab.table.keys("Space", "Space", "u", "U", "r")
    lab.expect(MOVES, ["draw"])
    lab.table.keys("h")
    expect(lab.page.locator(".kabal-highlight")).to_be_visible()
    assert lab.value(MOVES) == ["draw"]


def test_the_marker_and_the_piles_have_names(lab):
    lab.run("game = Klondike(1, language='nb'); game")
    lab.table.root.focus()
    lab.table.keys("ArrowRight", "ArrowRight")
    marked = lab.page.locator(f"#{lab.table.root.get_attribute('aria-activedescendant')}")
    expect(marked).to_have_accessible_name("kløver fem")
    expect(lab.table.find("t3")).to_have_accessible_name("kolonne 3, 2 skjulte kort")
    page = lab.table.root.locator(".kabal-field").inner_html()
    assert [card for card in klondike.deal(1).hidden_cards() if f'{card}"' in page] == []


@pytest.mark.parametrize("action", ["restart", "new_game"])
def test_a_game_is_not_thrown_away_by_one_click(lab, action):
    lab.run("game = FreeCell(1); game.move('6S'); game")
    lab.press(action)
    lab.table.keys("Enter")
    expect(lab.page.locator(".kabal-dialog")).to_have_count(0)
    assert lab.value(MOVES) == ["6S c1"]
    lab.press(action)
    lab.press("confirm")
    lab.expect("(game.moves, game.deal == 1)", ((), action == "restart"))


def test_the_language_changes_under_an_open_dialog(lab):
    lab.run("game = FreeCell(1); game")
    lab.press("settings")
    lab.page.locator(".kabal select[name=language]").select_option("nb")
    expect(lab.page.get_by_role("dialog", name="Innstillinger")).to_be_visible()


def test_pasted_text_is_imported_or_refused_with_its_cause(lab):
    lab.run("game = FreeCell(1); game")
    lab.press("transfer")
    lab.press("copy_position")
    field = lab.page.locator(".kabal-paste")
    expect(field).to_have_value(position_text(freecell.deal(1)))
    field.fill(position_text(freecell.deal(2)).replace("AS", "KD"))
    lab.press("import")
    expect(lab.page.locator(".kabal-error")).to_contain_text("doubled: KD; missing: AS")
    small = freecell.deal(2, cells=5, columns=6, ranks=7)
    field.fill(position_text(small))
    lab.press("import")
    lab.table.expect(small)
    lab.table.drag(card := small.columns[0][-1], "c5")
    lab.expect(f"game.position.cells[4] == {card!r}")


@pytest.mark.usefixtures("slow_connection")
def test_the_review_finds_the_move_and_judges_a_new_try(lab, accessible):
    lab.run(LOST)
    lab.press("review")
    expect(lab.page.locator(".kabal-review-summary")).to_contain_text("lost at move 3")
    lab.table.expect(played(freecell.deal(1), "9C c1, 8S c2"))
    message = lab.page.locator(".kabal-review-message")
    lab.table.drag("TD", "c4")
    expect(message).to_contain_text("That loses")
    lab.table.play(Move(lab.value("str(game._guest.winning_moves[0])")))
    expect(message).to_contain_text("That keeps the win")
    for is_dark in (False, True):
        lab.set_dark(is_dark)
        accessible()
    lab.press("show_win")
    expect(lab.page.locator("[data-action=play]")).to_be_visible()
    expect(lab.page.locator(".kabal-guest-bar:visible")).to_have_count(1)
    lab.press("back")
    expect(message).to_be_visible()
    lab.press("back")
    lab.table.expect(played(freecell.deal(1), "9C c1, 8S c2, TD c3, 5C c4"))


def test_a_reviews_answers_lead_to_the_table_the_two_lines_and_an_exercise(lab, accessible):
    lab.run("review = Yukon(10).review(); review", wait_for=".kabal-table")
    expect(lab.page.locator(".kabal-label")).to_have_text(["J♥", "J♦"])  # both lie face down
    lab.run(f"{LOST}\nreview = game.review(); review", wait_for=".kabal-table")
    cause = lab.page.locator(".kabal-review-words section p").first
    expect(cause).to_have_text(lab.value("review.reason"))
    expect(lab.page.locator(".kabal-label")).to_have_text(["Played", "Better"])
    expect(lab.page.get_by_text("A card is called stuck")).to_be_hidden()
    lab.page.get_by_text("How is this worked out?").click()
    expect(lab.page.get_by_text("A card is called stuck")).to_be_visible()
    lab.press("impossible")
    lab.table.expect(played(freecell.deal(1), "9C c1, 8S c2, TD c3"))
    accessible()
    lab.press("better")
    lab.page.locator(".kabal-player .kabal-table").first.press("End")
    expect(lab.page.locator(".kabal-player-note")).to_contain_text(["stuck for good", "come free"])
    lab.press("back")
    lab.press("lesson")
    expect(lab.page.locator(".kabal-lesson")).to_contain_text("One cell is left")


def test_a_second_press_of_hint_lists_the_moves_and_points_at_each(lab, accessible):
    lab.run("game = FreeCell(1); game")
    lab.press("hint")
    expect(status(lab)).to_contain_text("leads to a win")
    lab.press("hint")
    rows = lab.page.locator(".kabal-ranking label")
    expect(rows).to_have_count(len(freecell.deal(1).legal_moves()))
    before = lab.page.locator(".kabal-highlight").bounding_box()
    rows.nth(1).click()
    assert lab.page.locator(".kabal-highlight").bounding_box() != before
    accessible()
    lab.press("close_ranking")
    expect(lab.page.locator(".kabal-ranking")).to_be_hidden()


def test_a_stuck_game_leads_to_a_graph_a_judgement_and_a_reason(lab, accessible):
    start = klondike.deal(24, turn=3)
    moves = [str(move) for plan in plans(start, 0, random.Random(24)) for move in plan]
    lab.run(f"game = Klondike(24, turn=3)\nfor move in {moves}: game.move(move)\ngame")
    expect(status(lab)).to_contain_text("Nothing useful is left")
    lab.press("stuck_new_game")
    lab.press("cancel")
    lab.press("last_choice")
    lab.expect("game.is_stuck", False)
    lab.execute(f"while len(game.moves) < {len(moves)}: game.redo()")
    lab.press("stuck_review")
    finding = lab.page.locator(".kabal-review-finding")
    expect(finding).to_contain_text("Risk", timeout=60_000)
    cause = lab.page.locator(".kabal-review-words section").first
    expect(cause).to_contain_text("the 7 of clubs is taken by the 6 of hearts")
    lab.press("halt")
    lab.expect("game.on_show._is_inquiring", False)
    lab.page.locator(".kabal-review-track input").click(position={"x": 1, "y": 50})
    lab.table.expect(start)
    expect(finding).to_be_hidden()
    lab.page.get_by_role("button", name="Move 48: Risk").click()
    lab.table.expect(reduce(Position.after, moves[:47], start))
    accessible()


def test_rules_lead_to_the_lesson(lab):
    lab.run("game = FreeCell(1); game")
    lab.press("rules")
    expect(lab.page.get_by_role("dialog", name="FreeCell")).to_contain_text("4 free cells")
    lab.press("lesson")
    expect(lab.page.locator(".kabal-guest-bar:visible")).to_have_count(1)
    lab.expect("type(game._guest).__name__", "Lesson")


@pytest.mark.parametrize("is_dark", [False, True])
def test_the_board_and_its_dialogs_are_accessible(lab, accessible, is_dark):
    lab.set_dark(is_dark)
    lab.run("game = Klondike(1, show_verdict=True, mark_moves=True); game.draw(); game")
    lab.table.drag("QH", "t2")
    accessible()
    for action in ("restart", "transfer", "rules", "settings"):
        lab.press(action)
        accessible()
        lab.table.keys("Escape")


def test_a_long_column_stays_on_a_narrow_table(lab):
    lab.set_width(360)
    column = ["7C", "7D", "7H", "7S", "8C", "8D", "KS", "QH", "JS", "TH", "9S", "8H"]
    lab.run(
        "from kabal_widget.core.cards import DECK\n"
        f"long = {column} + [c for c in DECK if c not in {column}][:7]\n"
        "rest = [c for c in DECK if c not in long]\n"
        "game = load({'game': 'freecell', 'columns': [long, *(rest[n::7] for n in range(7))]})\n"
        "game"
    )
    table = lab.table.root.bounding_box()
    assert table["width"] <= 360
    boxes = lab.page.locator("[data-card]").evaluate_all(
        "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
    )
    assert max(box["right"] for box in boxes) <= table["x"] + table["width"]
    assert max(box["bottom"] for box in boxes) <= table["y"] + table["height"]
    assert lab.page.locator(".kabal-panel").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_cards_glide_unless_less_motion_is_asked_for(lab):
    lab.run("game = FreeCell(1); game")
    lab.page.evaluate(
        """() => {
          const animate = Element.prototype.animate;
          document.querySelector("[data-card='6S']").animate = function (...given) {
            window.glided = true;
            return animate.apply(this, given);
          };
        }"""
    )
    for motion, place, glided in [("reduce", "c1", False), ("no-preference", "c2", True)]:
        lab.page.emulate_media(reduced_motion=motion)
        lab.execute(f"game.move('6S {place}')")
        lab.table.expect(freecell.deal(1).after(f"6S {place}"))
        assert lab.page.evaluate("Boolean(window.glided)") == glided


def test_a_double_click_leaves_settings_open(lab):
    lab.execute("from kabal_widget.widgets.live.boards import settings_of")
    lab.run("game = Klondike(1); before = settings_of(game); game")
    lab.page.locator("[data-action=menu]").dblclick(delay=60)
    lab.page.locator("[data-action=settings]").dblclick(delay=60)
    assert lab.value("settings_of(game) == before")
    expect(lab.page.get_by_role("dialog", name="Settings")).to_be_visible()
