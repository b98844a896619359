"""Runs in the browser, and answers the site's pages. See js/src/site/messages.ts."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import comm

from kabal_widget.classroom.keeping import MEMORY
from kabal_widget.classroom.report import class_report
from kabal_widget.classroom.work import read_work
from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.language import Phrase
from kabal_widget.core.registry import GAMES
from kabal_widget.widgets.app import App, play
from kabal_widget.widgets.base import Widget, reference
from kabal_widget.widgets.lesson.lesson import Lesson, lesson, lessons

#: The teacher's own, which a build puts here.
_LESSONS = Path(__file__).with_name("lessons")


class _PageComm(comm.base_comm.BaseComm):
    """Takes a widget's state to the page, where Jupyter's would take it to the notebook."""

    def __init__(self, post: Callable[..., None], **arguments: Any) -> None:
        self._post = post
        super().__init__(**arguments)

    def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
        if msg_type == "comm_close":
            self._post(kind="closed", id=self.comm_id)
        elif data.get("method") != "echo_update":
            self._post(kind="state", id=self.comm_id, state=data["state"])


class Server:
    """`post` takes a message for the page, as JSON."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post_text = post
        self._memory = ""
        comm.create_comm = partial(_PageComm, self._post)

    def receive(self, text: str) -> None:
        try:
            match json.loads(text):
                case {"kind": "widget", "id": comm_id, "data": data}:
                    message = {"content": {"comm_id": comm_id, "data": data}, "buffers": []}
                    comm.get_comm_manager().comm_msg(None, None, message)  # type: ignore[arg-type]
                    self._share_memory()
                case {"kind": "open", "query": query, "memory": memory, "isReload": is_reload}:
                    _recall(memory)
                    self._post(kind="show", widget=reference(self._opened(query, is_reload)))
                case {"kind": "report", "folder": folder}:
                    report = class_report(folder)
                    self._post(kind="report", html=report._repr_html_(), csv=report.to_csv())
        except WordedError as error:
            self._post(kind="refused", text=Phrase("common.text", text=str(error)).sentence())

    def _post(self, **message: object) -> None:
        self._post_text(json.dumps(message))

    def _opened(self, query: Mapping[str, str], is_reload: bool) -> Widget:
        if "lesson" in query:
            course = _lesson(query["lesson"])
            if is_reload:
                course.resume()
            return course
        name, deal = query.get("game", "").strip().lower(), query.get("deal", "").strip()
        app = play(next(iter(GAMES[name].modes)) if name in GAMES else name or None)
        if deal:
            number: Any = int(deal) if re.fullmatch("[0-9]{1,30}", deal) else deal
            app.switch(app.mode, deal=number)
        self._follow(app)
        app.observe(lambda _: self._follow(app), "game")
        return app

    def _follow(self, app: App) -> None:
        """The page's address names the game in play, so that it can be reloaded or handed on."""

        def tell(_: object = None) -> None:
            deal = {} if app.day else {"deal": str(app.game.deal)}
            self._post(kind="address", query={"game": app.mode, **deal})

        app.game.observe(tell, "deal")
        tell()

    def _share_memory(self) -> None:
        """A reload starts another Python, so the tab holds what a kernel's memory would."""
        work = MEMORY.unwritten.get(None)
        if (memory := repr((MEMORY.typed_name, work and work.lessons))) != self._memory:
            self._memory = memory
            text = work and replace(work, pupil="-").to_text()
            self._post(kind="memory", memory={"name": MEMORY.typed_name, "work": text})


def _recall(memory: Mapping[str, Any] | None) -> None:
    if memory:
        MEMORY.typed_name = memory["name"]
        if memory["work"]:
            MEMORY.unwritten[None] = replace(read_work(memory["work"]), pupil=None)


def _lesson(name: str) -> Lesson:
    if name in lessons():
        return lesson(name)
    for file in _LESSONS.glob("*"):
        if name in (file.name, file.stem):
            return Lesson.from_file(file)
    raise WordedError(Phrase("site.errors.no_lesson", text=quoted(name)))
