"""Moves a new site into its folder, without harm to any file that isn't an earlier site's."""

import shutil
from contextlib import suppress
from pathlib import Path

from kabal_widget.core.errors import WordedError
from kabal_widget.core.language import Phrase

#: Lists the files of a site.
_MANIFEST = "kabal/files.txt"


def check_folder(folder: Path) -> None:
    is_new = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (is_new or (folder / _MANIFEST).is_file()):
        raise WordedError(Phrase("site.errors.not_empty", folder=folder))


def move_in(site: Path, folder: Path) -> None:
    """What has been added to an earlier site, such as `.git`, stays."""
    check_folder(folder)
    new, present = _files(site) | {_MANIFEST}, _files(folder)
    old = set((folder / _MANIFEST).read_text(encoding="utf-8").splitlines() if present else ())
    for name in sorted(new & (present - old)):
        raise WordedError(Phrase("site.errors.in_the_way", file=folder / name))
    # Listed before they are copied, so that a build that is cut short can be run again.
    _write_manifest(folder, new | old)
    shutil.copytree(site, folder, dirs_exist_ok=True)
    for name in (old & present) - new:
        (folder / name).unlink()
        with suppress(OSError):  # unless it was the last there
            (folder / name).parent.rmdir()
    _write_manifest(folder, new)


def _files(folder: Path) -> set[str]:
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if not file.is_dir()}


def _write_manifest(folder: Path, names: set[str]) -> None:
    (folder / _MANIFEST).parent.mkdir(parents=True, exist_ok=True)
    (folder / _MANIFEST).write_text("\n".join(sorted(names)), encoding="utf-8")
