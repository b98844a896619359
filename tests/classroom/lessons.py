"""A small lesson, and pupils who take it."""

from kabal_widget import Lesson

TABLE = {"columns": ["AS | 7H", "8S", "7D"]}
READ = TABLE | {"text": "Look."}
MOVE = TABLE | {"title": "Dig", "text": "Turn a card.", "answer": "7H 8S"}
POINT = TABLE | {"title": "Stock", "text": "Point at the stock.", "point": "stock"}
QUESTION = TABLE | {"text": "Well?", "choices": ["No", {"text": "Yes", "right": True}]}
STEPS = [READ, MOVE, POINT, QUESTION]


def mine(pupil=None, steps=STEPS, **keywords):
    return Lesson(
        **{"title": "Mine", "game": "klondike", "steps": steps, "pupil": pupil} | keywords
    )


def worked(course):
    """The move is solved at the second try, the pointing shown, and the question missed."""
    course.step = 1
    course.game.move("7D 8S")
    course.game.move("7H 8S")
    course.next()
    course.show_me()
    course.next()
    course.choose(0)
    return course


def standing(course):
    return course.step, course.solved, course.shown, course.tries


WORKED, FRESH = (3, {1: 2, 2: 0}, {2}, {1: 2, 2: 0, 3: 1}), (0, {}, set(), {})
