"""The SQLite file: where it lies, its schema, and what is done when it can't be used."""

import os
import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import platformdirs

#: Entry n takes a file from schema version n to n + 1. Add to the end; never change one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE saved_games (
            id TEXT PRIMARY KEY, mode TEXT NOT NULL, day TEXT, saved TEXT NOT NULL,
            seconds REAL NOT NULL, aids TEXT NOT NULL, stage TEXT NOT NULL,
            record TEXT NOT NULL)""",
        "CREATE INDEX saved_games_by_mode ON saved_games (mode, day)",
        """CREATE TABLE results (
            id TEXT PRIMARY KEY, mode TEXT NOT NULL, day TEXT, ended TEXT NOT NULL,
            deal TEXT, redeal TEXT, won INTEGER NOT NULL, moves INTEGER NOT NULL,
            seconds REAL NOT NULL, score INTEGER, aids TEXT NOT NULL)""",
        # Apart from the results, so that statistics read a twentieth as much.
        "CREATE TABLE records (id TEXT PRIMARY KEY, record TEXT NOT NULL)",
    ),
    # A mode may now be a set of rules as JSON, and a record may be of version 2. The rows of
    # version 1 mean what they did, and the new number keeps earlier releases out of the file.
    (),
)
_FIRST_TABLES = {"settings", "saved_games", "results", "records"}
#: Kernels that start together in a new folder wait for the one that makes the tables.
_MIGRATION_PATIENCE_MS = 5000


class NewerFileError(Exception):
    """The file was written by a later release."""


class DamagedFileError(Exception):
    """The file is not a sound database of ours."""


def data_folder() -> Path:
    home = os.environ.get("KABAL_WIDGET_HOME")
    folder = home or platformdirs.user_data_dir("kabal_widget", appauthor=False)
    return Path(folder).expanduser().absolute()


def default_path() -> Path:
    return data_folder() / "games.sqlite"


def path_for_damaged(file: Path, ending: str) -> Path:
    return file.with_name(f"damaged-{date.today()}-{secrets.token_hex(3)}{ending}")


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def _code(error: Exception) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF  # less the extended code


class Database:
    """Connects anew for each transaction, so that another kernel may replace the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        #: Whether the last transaction made the file, or found another than the one before.
        self.is_new = False
        #: Whether it found a file with nothing in it.
        self.was_empty = False
        self._is_checked = False
        #: Lies there while the file is being made, which a full disk may put off for long.
        self._new_mark = path.with_name(f".{path.name}.new")
        self._inode: int | None = None
        self._identity: int | None = None

    @contextmanager
    def transaction(self, *, writes: bool, patience: float) -> Iterator[sqlite3.Connection]:
        """Waits `patience` seconds for other kernels. Raises OSError and sqlite3.Error too."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._inode = self._find_inode()
        if self._inode is None:
            self._new_mark.touch()
        is_being_made = self._new_mark.exists()
        try:
            with closing(_connect(self.path, timeout=patience)) as connection:
                is_made = self._begin(connection, writes)
                self.was_empty = is_made and not is_being_made and self._inode is not None
                if is_being_made:
                    self._new_mark.unlink(missing_ok=True)
                [identity] = connection.execute("PRAGMA application_id").fetchone()
                self.is_new = is_made or self._identity not in (None, identity)
                self._identity = identity
                yield connection
                connection.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            # A plain error is a missing table or column.
            damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
            if _code(error) in damage:
                raise DamagedFileError from error
            raise

    @contextmanager
    def past_the_lock(self) -> Iterator[sqlite3.Connection]:
        """For reading what another program has locked. That may be half written, so no fault
        that shows here is taken for damage."""
        with closing(_connect(f"{sqlite_uri(self.path)}?immutable=1", uri=True)) as connection:
            _version(connection)
            yield connection

    def _begin(self, connection: sqlite3.Connection, writes: bool) -> bool:
        """True if the tables had to be made."""
        if not self.path.stat().st_size:
            connection.execute(f"PRAGMA busy_timeout = {_MIGRATION_PATIENCE_MS}")
        # With less, a power cut can damage the file, and so cost every game in it.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # or macOS doesn't wait for the disk
        version = _version(connection)
        if not self._is_checked:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise DamagedFileError
            self._is_checked = True
        if version < len(MIGRATIONS):
            version = _migrate(connection)
        connection.execute("PRAGMA secure_delete = OFF")  # which some builds do to every old record
        connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        _version(connection)  # a later release may have come between
        return version == 0

    def set_aside(self) -> Path | None:
        """Give a damaged file a name of its own. None if another kernel was first."""
        self._is_checked = False
        if self._inode is None or self._find_inode() != self._inode:
            return None
        aside = path_for_damaged(self.path, ".sqlite")
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{aside}-journal")
        return self.path.rename(aside)

    def _find_inode(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None


def sqlite_uri(path: PurePath) -> str:
    """SQLite takes no host in an address, so a Windows share's server goes into the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def _connect(address: Path | str, **options: Any) -> sqlite3.Connection:
    connection: sqlite3.Connection = sqlite3.connect(address, isolation_level=None, **options)
    connection.text_factory = partial(str, errors="replace")
    return connection


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerFileError
    return version


def _migrate(connection: sqlite3.Connection) -> int:
    """Gives the version that the file had."""
    connection.execute("BEGIN IMMEDIATE")
    version = _version(connection)  # another kernel may have done it meanwhile
    tables = {name for (name,) in connection.execute("SELECT tbl_name FROM sqlite_master")}
    if version < 1 and tables:
        if not tables >= _FIRST_TABLES:
            raise DamagedFileError  # some other program's
        version = 1  # a dump that is restored has lost its version
    for statements in MIGRATIONS[version:]:
        for statement in statements:
            connection.execute(statement)
    if version == 0:  # so that a kernel can tell this file from one that lay here before
        connection.execute(f"PRAGMA application_id = {secrets.randbits(31)}")
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    connection.execute("COMMIT")
    return version
