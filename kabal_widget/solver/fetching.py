"""Brings numpy and the kernels to a page of the site, which starts without them."""

import io
import os
import re
import site
import threading
from functools import cache
from importlib import import_module, invalidate_caches
from typing import Any
from zipfile import ZipFile

from kabal_widget.runtime import Work

#: The addresses of their zip files, which the page's worker gives.
ARCHIVES = os.environ.get("KABAL_WIDGET_SOLVER", "").split()
#: Set by a caller that blocks the event loop, and with it any download that is under way.
is_awaited = threading.Event()

_POLL_SECONDS = 0.05
_UNUSED = re.compile(r".*(/|/tests/.*|\.(pyi|h|a|pxd))")
#: Most of what `import numpy` reads. That import can't pause, so these are compiled beforehand.
_IMPORTED = re.compile(r"numpy/((_core|lib|linalg)/)?\w+\.py")
_DONE, _OK, _NOT_FOUND = 4, 200, 404


@cache
def installing() -> Work[None]:
    """All callers share this work, which lets the page's moves in between its steps."""
    for address in ARCHIVES:
        with ZipFile(io.BytesIO((yield from _downloading(address)))) as archive:
            yield from _unpacking(archive)
    invalidate_caches()
    import_module("numpy")
    yield None


def _unpacking(archive: ZipFile) -> Work[None]:
    import compileall  # which no start needs, on the desktop or on a page

    for member in archive.infolist():
        if not _UNUSED.fullmatch(member.filename):
            file = archive.extract(member, site.getsitepackages()[0])
            # Bytecode from an earlier visit is trusted if the file's time is the same.
            os.utime(file, (member.CRC // 2, member.CRC // 2))
            if _IMPORTED.fullmatch(member.filename):
                compileall.compile_file(file, quiet=True)
            yield None


def _downloading(address: str) -> Work[bytes]:
    request = _request(address, in_background=not is_awaited.is_set())
    while request.readyState != _DONE and not is_awaited.is_set():
        yield _POLL_SECONDS
    if request.readyState != _DONE:
        request.abort()
        request = _request(address, in_background=False)
    if request.status != _OK:
        kind = OSError if request.status == _NOT_FOUND else ConnectionError
        raise kind(f"{address} could not be fetched: status {request.status}")
    return bytes(request.response.to_bytes())


def _request(address: str, *, in_background: bool) -> Any:
    request = import_module("js").XMLHttpRequest.new()
    request.open("GET", address, in_background)
    request.responseType = "arraybuffer"
    request.send()
    return request
