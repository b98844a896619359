"""Writes the files that users ask for."""

import csv
import errno
import io
import os
import secrets
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Write so that a crash leaves the old file or the new one, never a part."""
    if os.fspath(path).endswith(("/", os.sep)):  # Path would take it for a file's name
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".kabal-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        # Name the user's file, not the draft.
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.chmod(stat.S_IWRITE)  # Windows deletes no read-only file
            draft.unlink()


def csv_out(rows: Iterable[Iterable[object]], path: str | os.PathLike[str] | None) -> str | None:
    """Write the rows to a file or, with no path, return them as text."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    if path is None:
        return text.getvalue()
    write_atomically(path, text.getvalue())
    return None
