"""Reading a text file however it was saved."""

import os
from pathlib import Path

from kabal_widget.core.errors import FormatError
from kabal_widget.core.language import Phrase

#: Bytes of a file, or characters of a text. fc-solve's trace takes about 330 for a position.
MAX_SIZE = 32_000_000
#: Windows-1252 leaves five bytes undefined. Latin-1 has them, so the library never has to guess.
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]


def check_size(size: int, most: int = MAX_SIZE) -> None:
    if size > most:
        raise FormatError(Phrase("formats.limit.size", megabytes=most // 10**6))


def decode(data: bytes, most: int = MAX_SIZE) -> str:
    """The text by its byte-order mark, else as UTF-8 if that is valid, else as Windows-1252."""
    from bs4 import UnicodeDammit  # slow to import

    check_size(len(data), most)
    text = str(UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup) if data else ""
    if "\0" in text:
        raise FormatError(Phrase("formats.file.not_text"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text_file(path: str | os.PathLike[str], most: int = MAX_SIZE) -> str:
    """A file's text. Raises FormatError if it is absent, unreadable, too large or not text."""
    name = os.fspath(path)
    try:
        file = Path(name).expanduser()
        if file.is_dir():
            raise FormatError(Phrase("formats.file.folder", name=name))
        with file.open("rb") as stream:
            data = stream.read(most + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise FormatError(Phrase("formats.file.absent", name=name)) from None
    except FormatError:
        raise
    except (OSError, ValueError, RuntimeError) as error:  # also a zero byte, or ~ of no user
        cause = getattr(error, "strerror", None) or str(error)
        raise FormatError(Phrase("formats.file.unreadable", name=name, cause=cause)) from None
    return decode(data, most)
