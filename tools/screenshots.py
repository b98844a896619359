"""Makes the manual's pictures: `python -m tools.screenshots`."""

from pathlib import Path

from tests.browser.lab import open_lab

IMAGES = Path(__file__).parents[1] / "docs/images"


def opening(board, moves):
    """A cell that shows a board after the first moves of a win."""
    return f"game = {board}\nfor move in game.solve().moves[:{moves}]: game.move(move)\n"


SCENES = {
    "board": opening("FreeCell(617, show_moves=True)", 21) + "game.hint()\ngame",
    "review": "game = FreeCell(1)\n"
    "for card in '9C 8S TD 5C'.split(): game.move(card, 'cell')\n"
    "game.review()",
    "klondike-dark": opening("Klondike(1, turn=3, language='nb')", 32) + "game",
}


def main():
    IMAGES.mkdir(exist_ok=True)
    with open_lab() as lab:
        for name, cell in SCENES.items():
            lab.set_dark(name.endswith("dark"))
            lab.run(cell, wait_for=".kabal-table")
            lab.screenshot(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
