"""Aces Up: take away each card that a higher one of its suit beats, until the aces are left."""

from kabal_widget.engine import IllegalMove, Move, Place, Solitaire

COLUMNS = ("t1", "t2", "t3", "t4")
ORDER = "23456789TJQKA"


class AcesUp(Solitaire):
    game = "my-aces-up"
    names = {"en": "My Aces Up", "nb": "Mine ess i ermet"}
    description = [
        {
            "en": "Remove a top card if another of its suit is higher. Aces are highest.",
            "nb": "Fjern et fritt kort når et annet i samme sort er høyere. Ess er høyest.",
        }
    ]
    places = [
        Place("stock", "stock", x=0, y=0),
        *(Place(pile, "column", x=1.5 + x, y=0, room=13) for x, pile in enumerate(COLUMNS)),
        Place("f", "foundation", x=6, y=0),
    ]

    @classmethod
    def lay_out(cls, cards):
        return cls.of({"stock": cards[::-1]}, face_down={"stock": 52}).play(Move("draw"))

    def legal_moves(self, *, single=False):
        tops = [card for pile in COLUMNS for card in self[pile][-1:]]
        beaten = [Move(card, "f") for card in tops if any(beats(top, card) for top in tops)]
        gaps = [pile for pile in COLUMNS if not self[pile]]
        to_gaps = [Move(card, gap) for card in tops for gap in gaps]
        return beaten + to_gaps + ([Move("draw")] if self["stock"] else [])

    def play(self, move):
        if move.card:
            source, _ = self.lift(move.card)
            return self.moved(source, move.to)
        position = self
        for pile in COLUMNS:
            position = position.moved("stock", pile)
        return position

    def resolve(self, move):
        """Optional: a reason of your own for a refusal."""
        move = Move(move)
        if move.to == "f" and move.card[0] == "A":
            raise IllegalMove({"en": "an ace is never removed", "nb": "et ess fjernes aldri"})
        return super().resolve(move)

    @property
    def is_won(self):
        return len(self["f"]) == 48


def beats(card, other):
    return card[1] == other[1] and ORDER.index(card[0]) > ORDER.index(other[0])
