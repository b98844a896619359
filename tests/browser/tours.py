"""Ways through the widgets that every host must allow."""

from itertools import count

from playwright.sync_api import expect

from kabal_widget.core.history import History
from kabal_widget.core.registry import GAMES, MODES
from tests.browser.lab import press
from tests.browser.table import Table

MAIN_GAMES = tuple(name for name, game in GAMES.items() if not game.group)
SIGNS = {
    "board": "[data-action=menu]",
    "cell": "[data-pile=c1]",
    "last": "button:has-text('Next lesson')",
}


def follow(cell, tour):
    """`wait_for` fails like `expect`, but doesn't describe the whole page at each try."""
    for stop in tour.split(", "):
        action, _, shown = stop.partition(" ")
        press(cell, action)
        if shown:
            sign = SIGNS.get(shown, f".kabal-{shown}")
            cell.locator(f"{sign}:visible").first.wait_for()


def play_each_game(page, app, language="en", games=MAIN_GAMES):
    """A move by hand in each, which Python must answer. `app` is the element of a `play()`."""
    table = Table(page)
    table.root = app.locator(".kabal-table:visible")
    for game in map(GAMES.get, games):
        mode = MODES[[*game.modes][-1]]
        press(app, "choose")
        press(app, mode.name)
        # The title itself is hidden if the random deal is stuck from the start.
        title = page.locator(".kabal-title", has_text=mode.dealt(1).title.say(language))
        app.locator(".kabal-board:visible", has=title).wait_for()
        press(app, "deal")
        deal = next(number for number in count(1) if any(mode.dealt(number).card_moves()))
        page.keyboard.type(f"{deal}\n")
        table.expect(start := mode.dealt(deal))
        table.root.scroll_into_view_if_needed()
        move = next(iter(start.card_moves()))
        table.drag(move.origin, start.pile_for(move))
        expect(app.locator("[data-action=undo]:visible")).to_be_enabled()
        table.expect(History.new(start).after(move, game.auto_play).position)
