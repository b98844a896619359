"""The deck, the diagram and the moves of Klondike-Solver, and of pyksolve, which wraps it."""

import re
from functools import partial
from itertools import takewhile

from kabal_widget.core.cards import DECK, RANK, SUIT, SUITS, Card
from kabal_widget.core.errors import FormatError, quoted
from kabal_widget.core.language import Phrase
from kabal_widget.core.moves import DRAW, FOUNDATION, WASTE
from kabal_widget.core.position import Position
from kabal_widget.games.klondike.formats.boards import position_of
from kabal_widget.games.klondike.rules import COLUMN_COUNT
from kabal_widget.readers import boards, writing
from kabal_widget.readers.formats import (
    Dialect,
    Entry,
    FoundBoard,
    Meanings,
    Moves,
    Report,
    Solution,
    misfit,
    named,
)
from kabal_widget.readers.lines import Lines, TextLine, check_titles, is_remark, unreadable, words
from kabal_widget.readers.notations import entries_in
from kabal_widget.readers.pile_moves import PileMove
from kabal_widget.readers.sentences import Sentences

#: The lines with which the two announce a solution.
SUCCESS = re.compile(r"\s*(?:<?SolveResult\.Solved|(?:Minimal solution|Solved) in \d+ moves)")
MOVE = re.compile(
    r"DR(?P<draws>\d{1,3})|NEW|F[1-7]|"
    r"(?!CC|DD|HH|SS)(?P<source>[1-7WCDHS])(?P<to>[1-7CDHS])(?:-(?P<count>\d\d?))?",
    re.IGNORECASE | re.ASCII,
)
REPORTS = (
    Report(r"Impossible\. Max cards", "Klondike-Solver", "impossible"),
    Report(r"Unknown\. Max cards", "Klondike-Solver", "gave_up"),
    Report(r"<?SolveResult\.Impossible", "pyksolve", "impossible"),
    Report(r"<?SolveResult\.CouldNotComplete", "pyksolve", "gave_up"),
)
_CARD_FROM = r"(?:draw {draws} times? and )?move {card} from (?:waste|foundation|tableau \d) on to "
_FLIP = r"(?: and flip tableau \d)?"
#: With /R. The diagram after each move, in either form, and the short moves at the end repeat it.
REPLAY = Sentences(
    "klondike_replay",
    "klondike",
    {
        _CARD_FROM + "foundation" + _FLIP: FOUNDATION,
        _CARD_FROM + "tableau {column}" + _FLIP: None,
        "move {count} cards from tableau {source} on to tableau {column}" + _FLIP: None,
    },
    "'Move 5H from tableau 7 on to tableau 5', 'Move AS from waste on to foundation'",
    furniture=r"-{9}|\d*:|foundations:|talon:|minimum moves|(?:\w\w|DR\d+)(?: \S{2,5})*$",
)
_DIGITS = {card: f"{RANK[card]:02}{SUIT[card] + 1}" for card in DECK}
#: The column that each of a deck's first 28 cards goes to: across the table, row by row.
_DEALING_ORDER = [column for row in range(COLUMN_COUNT) for column in range(row, COLUMN_COUNT)]

_CARDS = {digits: card for card, digits in _DIGITS.items()}
_DECK_LINE = re.compile(r"[\s\"']*([0-9]{30,})[\s\"']*")
_DIAGRAM_LINE = re.compile(r"\s*([0-9]{1,2}):(.*)")
_DIAGRAM_PILES = 13
_DECK_FLAG = re.compile(r"(?<!\S)[/-]d(?:eck)?(?:\s+[\"']?(?=[0-9]{10})|$)", re.IGNORECASE)
_WRAPPED = re.compile(r"\s*(?:[/-][a-z]|[\"']?[0-9]+(?![0-9:a-z]))", re.IGNORECASE)
_DECK_VALUE = re.compile(r"[/-]d(?:eck)?\s+([0-9][0-9 ]*)", re.IGNORECASE)
_DRAW_VALUE = re.compile(r"(?<!\S)[/-](?:dc|draw)\s+(\S+)", re.IGNORECASE)


def to_pyksolve(position: Position) -> str:
    """A Klondike deal as the 156 digits that pyksolve and Klondike-Solver load.

    The digits hold no turn: give the solver `position.turn` as its draw count.
    """
    writing.check_game(position, "klondike", "to_pyksolve")
    dealt = tuple(range(len(position.columns)))
    shape = position.face_down, tuple(len(column) - 1 for column in position.columns)
    if shape != (dealt, dealt) or len(_DEALING_ORDER) + len(position.stock) != len(_DIGITS):
        raise FormatError(Phrase("formats.write.not_a_deal"))
    if position.options["redeal"] != "same":
        raise FormatError(Phrase("formats.write.redeal"))
    columns = [iter(column) for column in position.columns]
    cards = [next(columns[index]) for index in _DEALING_ORDER]
    return "".join(_DIGITS[card] for card in (*cards, *position.stock))


def respelled(lines: Lines) -> Lines:
    """A command line becomes its turn and, unless the output below shows the deal, its deck."""
    first = next((at for at, line in enumerate(lines) if _DECK_FLAG.search(line.text)), None)
    if first is None:
        return lines
    command = [lines[first], *takewhile(lambda line: _WRAPPED.match(line.text), lines[first + 1 :])]
    text = re.sub(r"[\"'\\^]", "", " ".join(line.text for line in command))
    if (deck := _DECK_VALUE.search(text)) is None:
        return lines
    draw, rest = _DRAW_VALUE.search(text), lines[first + len(command) :]
    is_shown = any(line.text.lstrip().startswith(("0:", "Talon:")) for line in rest)
    written = [f"Turn: {draw[1] if draw else 1}", *[deck[1].replace(" ", "")] * (not is_shown)]
    return [*lines[:first], *(command[0]._replace(text=each) for each in written), *rest]


def read_deck(lines: Lines, _: str | None) -> FoundBoard | None:
    found = [(line, deck[1]) for line in lines if (deck := _DECK_LINE.fullmatch(line.text))]
    if not found:
        return None
    (line, digits), *others = found
    if others and len(digits) == 3 * len(DECK):
        raise unreadable("several", others[0][0])
    digits += "".join(more for _, more in others)
    if len(digits) != 3 * len(DECK):
        raise unreadable("deck_length", line, count=len(digits))
    _check_remarks([other for other in lines if other > found[-1][0]])
    codes = [digits[at : at + 3] for at in range(0, len(digits), 3)]
    if wrong := [code for code in codes if code not in _CARDS]:
        raise unreadable("deck_card", line, text=quoted(wrong[0]))
    cards = [_CARDS[code] for code in codes]
    columns = [
        tuple(card for card, to in zip(cards, _DEALING_ORDER, strict=False) if to == index)
        for index in range(COLUMN_COUNT)
    ]
    stock, face_down = tuple(cards[len(_DEALING_ORDER) :]), list(range(len(columns)))
    position = position_of(columns, face_down, stock, (), (0, 0, 0, 0), [line])
    return FoundBoard(position, named("deck"))


def read_diagram(lines: Lines, _game: str | None) -> FoundBoard | None:
    """Piles 0 to 12, each from its top card: the waste, the columns, the stock, the foundations."""
    own = [(line, pile) for line in lines if (pile := _DIAGRAM_LINE.fullmatch(line.text))]
    if not own or own[0][1][1] != "0":
        return None
    piles: list[tuple[Card, ...]] = []
    for line, pile in own:
        if int(pile[1]) != len(piles):
            raise unreadable("several" if pile[1] == "0" else "diagram", line)
        with boards.blaming(line):
            piles.append(tuple(map(boards.card_in, words(pile[2].replace("-", " ")))))
    if len(piles) != _DIAGRAM_PILES:
        raise unreadable("diagram", own[-1][0])
    _check_remarks([line for line in lines if line > own[-1][0]])
    columns = [pile[::-1] for pile in piles[1:8]]
    face_down = [pile[2].count("-") for _, pile in own[1:8]]
    with boards.blaming(own[9][0]):
        up = boards.foundations_in(pile[0] for pile in piles[9:] if pile)
    blamed = [line for line, _ in own]
    position = position_of(columns, face_down, piles[8], piles[0][::-1], up, blamed)
    return FoundBoard(position, named("diagram"))


def _check_remarks(lines: Lines) -> None:
    for line in lines:
        if not is_remark(line):
            raise unreadable("stray", line, text=quoted(line.text.strip()))


def read_announced(lines: Lines) -> Solution | None:
    verdicts = [line for line in lines if SUCCESS.match(line.text)]
    if not verdicts:
        return None
    if len(verdicts) > 1:
        raise unreadable("several", verdicts[1])
    check_titles(verdicts)
    if len(lines) == 1:
        raise unreadable("moves_left_out", verdicts[0], solver="Klondike-Solver", flag="/MOVES")
    return Solution(read_moves(entries_in([line for line in lines if line not in verdicts])))


def read_moves(entries: list[tuple[TextLine, str]]) -> list[Dialect]:
    steps = [Entry(word, line.number, _meanings(word, line)) for line, word in entries]
    return [Dialect(named("klondike_solver"), "klondike", steps)]


def _meanings(word: str, line: TextLine) -> Meanings:
    move = MOVE.fullmatch(word)
    if move is None:
        raise unreadable("klondike_solver_move", line, text=quoted(word))
    if move["draws"]:
        return partial(_draws, int(move["draws"]))
    if move["source"]:
        return PileMove(_pile(move["source"]), _pile(move["to"]), int(move["count"] or 1))
    # Here a card is turned by the move that bares it, and a new pass begins with its first draw.
    return _new_pass if word.upper() == "NEW" else partial(_draws, 0)


def _pile(sign: str) -> str:
    sign = sign.upper()
    return WASTE if sign == "W" else f"f{sign}" if sign in SUITS else f"t{sign}"


def _draws(count: int, _: Position) -> list[Moves]:
    return [[DRAW] * count]


def _new_pass(position: Position) -> list[Moves]:
    if position.stock:
        raise misfit("stock_left", count=len(position.stock))
    return [[]]
