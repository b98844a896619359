"""Ways through the widgets that every host must allow."""

from playwright.sync_api import expect

from kabal_widget.core.registry import GAMES, MODES
from tests.browser.lab import press
from tests.browser.table import Table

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


def play_every_game(page, app, language="en"):
    """A move by hand in each, which Python must answer. `app` is the element of a `play()`."""
    table = Table(page)
    table.root = app.locator(".kabal-table:visible")
    for game in GAMES.values():
        mode = MODES[[*game.modes][-1]]
        press(app, "choose")
        press(app, mode.name)
        app.locator(".kabal-title:visible", has_text=mode.dealt(1).title.say(language)).wait_for()
        press(app, "deal")
        page.keyboard.type("1\n")
        table.expect(start := mode.dealt(1))
        table.root.scroll_into_view_if_needed()
        move = next(iter(start.card_moves()))
        table.drag(move.origin, start.pile_for(move))
        expect(app.locator("[data-action=undo]:visible")).to_be_enabled()
        table.expect(start.after(move))
