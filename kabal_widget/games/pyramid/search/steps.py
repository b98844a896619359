"""The steps from a node: each is one removal, with the draws that lead to it."""

from kabal_widget.games.pyramid.search.shapes import FREE, WITHOUT
from kabal_widget.games.pyramid.search.state import (
    END,
    FIRST,
    KING,
    NONE,
    PASS,
    Deal,
    Node,
    partners,
    settled,
    waste_top,
)
from kabal_widget.solver import bits
from kabal_widget.solver.jit import Array, inner

#: Seven free cards with four partners, of which the waste's top comes twice; 23 pairs of
#: neighbours in the talon; and a king on the waste.
MOST_STEPS = 7 * 5 + 23 + 1


@inner
def list_steps(deal: Deal, node: Node, steps: Array) -> int:
    """Write the nodes that follow into `steps`, and say how many there are."""
    free = FREE[node.shape]
    kings = free & deal.of_rank[KING]
    if kings:
        _remove(steps[0], node, bits.lowest(kings), bits.lowest(kings))
        return 1
    count, top = 0, waste_top(node.cards, node.time)
    others = free if top == NONE else free | 1 << top
    while others:
        card, others = bits.lowest(others), others & others - 1
        found = 1 << card if deal.rank[card] == KING else others & partners(deal, card)
        count = _pair_with_each(steps, count, node, card, found)
    return _list_from_stock(deal, node, top, steps, count)


@inner
def _list_from_stock(deal: Deal, node: Node, top: int, steps: Array, count: int) -> int:
    """Draw once round the talon, pairing each card while it is the stock's top."""
    drawn = steps[MOST_STEPS]  # a spare one
    drawn.cards, drawn.shape = node.cards, node.shape
    drawn.time, drawn.moves = node.time, node.moves
    while drawn.time < min(node.time + PASS, deal.passes * PASS):
        card = drawn.time % PASS
        if card == END:
            top = NONE
            drawn.time += PASS - END + FIRST
        elif deal.rank[card] == KING:  # removed, for the price of a draw
            drawn.cards ^= 1 << card
        else:
            free = FREE[node.shape] if top == NONE else FREE[node.shape] | 1 << top
            count = _pair_with_each(steps, count, drawn, card, free & partners(deal, card))
            top = card
            drawn.time += 1
        drawn.time = settled(drawn.cards, drawn.time)
        drawn.moves += 1
    return count


@inner
def _pair_with_each(steps: Array, count: int, node: Node, card: int, found: int) -> int:
    while found:
        _remove(steps[count], node, card, bits.lowest(found))
        count, found = count + 1, found & found - 1
    return count


@inner
def _remove(step: Node, node: Node, card: int, partner: int) -> None:
    step.card, step.partner, step.moves = card, partner, node.moves + 1
    step.cards = node.cards & ~(1 << card | 1 << partner)
    step.time = settled(step.cards, node.time)
    step.shape = WITHOUT[node.shape, card] if card < FIRST else node.shape
    if partner < FIRST and partner != card:
        step.shape = WITHOUT[step.shape, partner]
