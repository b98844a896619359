"""A hand at the table in a page: real mouse and key events, and what the screen shows."""

import time

from kabal_widget import Move

_READ_PILES = """
table => Object.fromEntries([...table.querySelectorAll("[data-pile]")].map(pile => [
  pile.dataset.pile,
  [...pile.querySelectorAll(".kabal-card")].map(card => card.dataset.card ?? null),
]))"""


def piles_of(position):
    return {pile.id: [None] * pile.face_down + list(pile.face_up) for pile in position.piles()}


class Table:
    """The nth table that is in sight."""

    def __init__(self, page, nth=0):
        self.page = page
        self.root = page.locator(".kabal-table:visible").nth(nth)

    def find(self, name):
        if ":" in name:
            pile, card = name.split(":")
            return self.find(pile).locator(f"[data-card='{card}']").last
        return self.root.locator(f"[data-card='{name}'], [data-pile='{name}']")

    def piles(self):
        return self.root.evaluate(_READ_PILES)

    def expect(self, position):
        """Wait until the screen shows a position."""
        deadline, expected = time.monotonic() + 30, piles_of(position)
        while (shown := self.piles()) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(20)
        assert shown == expected

    def settle(self):
        self.page.wait_for_function(
            """() => document.getAnimations().every(each =>
                 each.playState !== "running" || !each.effect.target.closest(".kabal"))"""
        )

    def point(self, name):
        """Where to take hold: near the top, which shows even of a covered card."""
        self.settle()
        self.root.element_handle().wait_for_element_state("stable")  # the notebook may be scrolling
        box = self.find(name).bounding_box()
        return box["x"] + box["width"] * 0.3, box["y"] + box["width"] * 0.1

    def tap(self, name):
        self.page.mouse.click(*self.point(name))

    def hold(self, card, over):
        start, end = self.point(card), self.point(over)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)

    def drag(self, card, to):
        self.hold(card, to)
        self.page.mouse.up()

    def play(self, move):
        """Make a move that names its column or cell, by dragging or by a tap on the stock."""
        move = Move(move) if isinstance(move, str) else move
        if move.card:
            self.drag(move.origin, f"f{move.card[1]}" if move.to == "f" else move.to)
        else:
            self.tap("stock")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
