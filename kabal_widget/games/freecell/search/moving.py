"""Makes moves in a node."""

from kabal_widget.games.freecell.search.layout import CELL, FOUNDATION, TABLE, Node, Weights
from kabal_widget.games.freecell.search.masks import ALL, children_of, next_up, safe_to_send_up
from kabal_widget.games.freecell.search.scoring import cost_in_column
from kabal_widget.solver.bits import count, lowest
from kabal_widget.solver.jit import Array, inner, wide


@inner
def put(node: Node, card: int, place: int, weights: Weights) -> None:
    """Lay down a card that is nowhere."""
    if place == FOUNDATION:
        node.under[card] = FOUNDATION
        node.depth[card] = count(node.up)
        node.up |= 1 << card
    elif place == CELL:
        node.under[card] = CELL
        node.cells |= 1 << card
        node.disorder += weights.in_cell[card >> 2]
    else:
        under, beneath = wide(node.top[place]), node.columns[place]
        node.disorder += cost_in_column(card, under, beneath, weights)
        node.under[card] = under
        node.column[card] = place
        node.depth[card] = count(beneath)
        node.top[place] = card
        node.columns[place] = beneath | 1 << card
        node.tops = node.tops & ~(1 << under) | 1 << card


@inner
def take(node: Node, card: int, weights: Weights) -> int:
    """Pick up a card, with those on top of it, and give them as a set."""
    if node.cells >> card & 1:
        node.cells ^= 1 << card
        node.disorder -= weights.in_cell[card >> 2]
        return 1 << card
    column = node.column[card]
    top, beneath = wide(node.top[column]), node.columns[column]
    node.tops ^= 1 << top
    while beneath >> card & 1:
        beneath ^= 1 << top
        under = wide(node.under[top])
        node.disorder -= cost_in_column(top, under, beneath, weights)
        top = under
    taken: int = node.columns[column] ^ beneath
    node.top[column] = top
    node.columns[column] = beneath
    node.tops |= 1 << top & ALL
    return taken


@inner
def make_move(node: Node, card: int, to: int, weights: Weights) -> None:
    """Move a card or a run, and then send up every card that is safe."""
    node.card, node.to = card, to
    node.moves += to != FOUNDATION
    node.source = CELL if node.cells >> card & 1 else node.column[card]
    run = take(node, card, weights)
    while run:
        put(node, card, to, weights)
        run ^= 1 << card
        card = lowest(run & children_of(1 << card))
    send_up_safe_cards(node, weights)


@inner
def send_up_safe_cards(node: Node, weights: Weights) -> None:
    while True:
        cards = next_up(node.up) & safe_to_send_up(node.up) & (node.tops | node.cells)
        if not cards:
            return
        card = lowest(cards)
        take(node, card, weights)
        put(node, card, wide(FOUNDATION), weights)


@inner
def set_up(node: Node, placings: Array, weights: Weights) -> None:
    """Make the first node from 52 pairs of a card and its place, lower cards of a column first."""
    node.key[-1] = node.tops = node.cells = node.up = node.disorder = node.moves = 0
    for column in range(len(node.top)):
        node.top[column], node.columns[column] = TABLE, 0
    node.parent, node.card, node.to, node.source = -1, TABLE, TABLE, TABLE
    for index in range(len(placings)):
        put(node, wide(placings[index, 0]), wide(placings[index, 1]), weights)
    send_up_safe_cards(node, weights)
