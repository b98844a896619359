"""The app as its front end drives it, without a browser."""

from kabal_widget.core.registry import MODES
from kabal_widget.storage.daily import FIRST_DAY, daily_solution


def send(widget, intent, **fields):
    """The answer to an intent, as it is sent to the browser."""
    answers, send_state = [], widget.send_state

    def listen(key=None):
        answers.append(widget._answering)
        send_state(key)

    widget.send_state = listen
    try:
        widget._receive(None, {"intent": intent, **fields}, [])
    finally:
        del widget.send_state
    return answers[-1]


def page(app, name):
    assert "error" not in send(app, "page", name=name)
    return app._describe()["page"]


def notices(app):
    return dict(app._describe()["notices"])


def finish(app, day=FIRST_DAY):
    """Play the solution of a day's challenge, from its deal."""
    for move in daily_solution(MODES[app.mode], day).moves:
        app.game.move(move)


def deal_winnable(app):
    app.game.new_game(daily_solution(MODES[app.mode], FIRST_DAY).deal)


def win(app):
    deal_winnable(app)
    finish(app)


def lose(app):
    app.game.move(app.game.position.legal_moves()[0])
    app.game.new_game()
