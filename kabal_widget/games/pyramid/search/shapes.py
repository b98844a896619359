"""The 1,430 shapes that a pyramid can have, numbered from the empty one to the whole one."""

import numpy as np

from kabal_widget.games.pyramid.rules import COVERS


def _all_shapes() -> list[int]:
    """Sets of slots, as bits. A card can be there only if those that it covers are."""
    shapes = [0]
    for slot in range(len(COVERS)):
        covered = sum(1 << other for other, covers in enumerate(COVERS) if slot in covers)
        shapes += [shape | 1 << slot for shape in shapes if shape & covered == covered]
    return shapes


#: The number of each set of slots. Taking a card away gives a lower number.
NUMBER = {slots: number for number, slots in enumerate(_all_shapes())}
SLOT_SETS = np.array(list(NUMBER), np.int64)
#: By shape and slot: the shape without that card, or -1 if it is gone or covered.
WITHOUT = np.array(
    [
        [
            NUMBER.get(slots ^ 1 << slot, -1) if slots >> slot & 1 else -1
            for slot in range(len(COVERS))
        ]
        for slots in NUMBER
    ],
    np.int16,
)
#: The free slots of each shape.
FREE = (WITHOUT >= 0) @ (1 << np.arange(len(COVERS), dtype=np.int64))
