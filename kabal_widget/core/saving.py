"""Writes the files that users ask for."""

import csv
import errno
import io
import os
import re
import secrets
import shutil
import stat
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from kabal_widget.core.errors import WordedError, quoted
from kabal_widget.core.language import Phrase, joined

#: For each ending of a file's name, what makes such a file.
Exports: TypeAlias = Mapping[str, Callable[..., str | bytes]]

#: Where a spreadsheet would begin a formula or a number. A Norwegian one splits at semicolons.
_NOT_TEXT = re.compile(r"(^|;)(?=\s*\"*[=+\-@])|^(?=[\d\s.,:/%eE]+$)(?=\d)")


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write so that a crash leaves the old file or the new one, never a part."""
    if os.fspath(path).endswith(("/", os.sep)):  # Path would take it for a file's name
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".kabal-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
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


def export(path: str | os.PathLike[str], exports: Exports, **options: object) -> None:
    """Write a file in the format that its name ends with."""
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in exports:
        listed = [Phrase("common.text", text=f".{each}") for each in exports]
        endings, name = joined("narration.either", listed), quoted(Path(path).name)
        raise WordedError(Phrase("export.errors.ending", endings=endings, text=name))
    write_atomically(path, exports[ending](**options))


def csv_out(rows: Iterable[Iterable[object]], path: str | os.PathLike[str] | None) -> str | None:
    """Write the rows to a file or, with no path, return them as text."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_cell, row) for row in rows)
    if path is None:
        return text.getvalue()
    write_atomically(path, text.getvalue())
    return None


def _as_cell(value: object) -> object:
    if isinstance(value, list):
        return " ".join(map(str, value))
    return _NOT_TEXT.sub(r"\g<0>'", value) if isinstance(value, str) else value
