"""Questions to the solver whose answers depend on no clock. A browser's Python runs this too."""

import json
import random
import time

from kabal_widget import load, solve, survey
from kabal_widget.core.registry import MODES
from kabal_widget.solver import wait_until_ready

#: The browser's default memory, which sets the size of some searches' attempts.
LIMITS = {"time_limit": None, "memory_limit": 128, "progress": False}


def played(mode, deal, moves):
    """A game after some moves at random, a card's rather than a draw."""
    game, generator = load(MODES[mode].dealt(deal)), random.Random(deal)
    game.language = "en"
    while len(game.moves) < moves and (legal := game.position.legal_moves()):
        game.move(generator.choices(legal, [5 if move.card else 1 for move in legal])[0])
    return game


def solved(mode, deal, states, **options):
    result = solve(MODES[mode].dealt(deal), state_limit=states, **LIMITS, **options)
    return result.verdict, result.states, result.lower_bound, " ".join(map(str, result.moves))


def first_win(mode, deal, states):
    return solved(mode, deal, states, shorten=False)


def shortest(mode, deal, states):
    return solved(mode, deal, states, optimal=True)


def surveyed(mode, deal, count):
    found = survey(mode, range(deal, deal + count), workers=1, **LIMITS)
    return [(row["verdict"], row["states"]) for row in found.to_records()]


def hints(mode, deal, count):
    game, texts = played(mode, deal, 0), []
    while len(texts) < count and (hint := game.hint()).move:
        texts.append(hint.text)
        game.move(hint.move)
    return texts


def advice(mode, deal, moves):
    return [(str(each.move), each.chance) for each in played(mode, deal, moves).advise()]


def review(mode, deal, moves):
    found = played(mode, deal, moves).review(time_limit=None)
    return found.verdicts, found.chances, found.reason, found.judgement


def answer_all(questions):
    """Takes and gives JSON: for each [function, mode, deal, size], its answer and its seconds."""
    answers = []
    for function, mode, *arguments in json.loads(questions):
        wait_until_ready(MODES[mode].sample)
        began = time.perf_counter()
        answers.append([globals()[function](mode, *arguments), time.perf_counter() - began])
    return json.dumps(answers)
