"""Joins two copies of the database that were changed apart, as a site's tabs have them."""

import sqlite3
from contextlib import closing
from typing import Any


def merged_games(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """Their copy, with the rows that we have added, changed or deleted since `base`."""
    if not theirs:
        return ours
    with closing(_opened(base)) as before, closing(_opened(ours)) as after:
        changes = [(table, _rows(before, table), _rows(after, table)) for table in _tables(after)]
    with closing(_opened(theirs)) as joined:
        for table, old, new in changes:
            names = [column[1] for column in joined.execute(f"PRAGMA table_info({table})")]
            marks, chosen = ", ".join("?" * len(names)), f"WHERE {names[0]} = ?"
            for key in old.keys() - new.keys():
                joined.execute(f"DELETE FROM {table} {chosen}", [key])
            for key, row in new.items():
                if key not in old:
                    joined.execute(f"INSERT OR REPLACE INTO {table} VALUES ({marks})", row)
                elif row != old[key]:  # which doesn't bring back a row that they have deleted
                    update = f"UPDATE {table} SET ({', '.join(names)}) = ({marks}) {chosen}"
                    joined.execute(update, [*row, key])
        return joined.serialize()


def _opened(content: bytes) -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    if content:
        connection.deserialize(content)
    return connection


def _tables(connection: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    return [name for (name,) in connection.execute(query)]


def _rows(connection: sqlite3.Connection, table: str) -> dict[object, tuple[Any, ...]]:
    """By their first column, which is each table's key."""
    if table not in _tables(connection):
        return {}
    return {row[0]: row for row in connection.execute(f"SELECT * FROM {table} ORDER BY rowid")}
