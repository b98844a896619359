"""Reading a text file however it was saved."""

import json
import math
import os
import re
from pathlib import Path

from kabal_widget.core.errors import FormatError
from kabal_widget.core.language import Phrase
from kabal_widget.readers.limits import MAX_SIZE, check_size

#: Nearly any bytes are valid Windows-1252. This is how they look when they aren't meant so: UTF-8
#: beside a stray byte, or the æ, ø and å of DOS and the old Mac.
_GARBLED = re.compile(r"Ã[†˜…¥¦¸©]|â[€™]|[A-Za-z][†›Œ¿¾]|[a-z]‚[a-z]")
#: The library's own limit, which would also refuse valid Unicode that is rich in suit symbols.
_MOST_CHAOS = 0.2


def decode(data: bytes, most: int = MAX_SIZE) -> str:
    """The text in UTF-8, UTF-16 or Windows-1252, with any kind of line end as a newline."""
    from charset_normalizer import from_bytes  # slow to import

    check_size(len(data), most)
    known = ["utf_8", json.detect_encoding(data), "cp1252"]
    found = from_bytes(data, cp_isolation=known, threshold=math.inf).best()
    text = str(found)
    if (
        found is None
        or "\0" in text
        or (found.encoding == "cp1252" and (found.chaos > _MOST_CHAOS or _GARBLED.search(text)))
    ):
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
