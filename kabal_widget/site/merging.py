"""Joins a stored file that two tabs have changed apart. js/src/python/mirror.ts asks for this."""

import sqlite3
from typing import Protocol

from kabal_widget.classroom.work import read_work
from kabal_widget.core.errors import FormatError
from kabal_widget.storage.merging import merged_games


class _JavaScriptBytes(Protocol):
    def to_bytes(self) -> bytes: ...


def merged(path: str, *versions: _JavaScriptBytes) -> bytes:
    """`versions` are the file that both tabs began with, this tab's, and the other's."""
    base, ours, theirs = (each.to_bytes() for each in versions)
    try:
        if path.endswith(".sqlite"):
            return merged_games(base, ours, theirs)
        work = read_work(theirs.decode()).joined(read_work(ours.decode()))
        return work.to_text().encode()
    except (sqlite3.Error, FormatError, UnicodeError):  # one of them is damaged, or is newer
        return theirs
