import os
import stat

import pytest

from kabal_widget import FreeCell, play, survey

WRITERS = {
    "game": lambda path: FreeCell(1).save(path),
    "survey": lambda path: survey("freecell", []).to_csv(path),
    "statistics": lambda path: play().statistics().to_csv(path),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch, writer):
    def full(_):
        raise OSError(28, "No space left on device")

    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "kept.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"kept\.txt"):
        WRITERS[writer](folder / "kept.txt")
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("kept.txt", "old")]


def test_a_folders_name_is_not_taken_for_a_files(tmp_path):
    with pytest.raises(IsADirectoryError):
        FreeCell(1).save(f"{tmp_path}/new/")
    assert not (tmp_path / "new").exists()


def test_saving_over_a_read_only_file_as_windows_does_leaves_no_draft(tmp_path, monkeypatch):
    def unless_read_only(act):
        def guarded(*paths):
            if not os.stat(paths[-1]).st_mode & stat.S_IWRITE:  # noqa: PTH116
                raise PermissionError(13, "Access is denied", os.fspath(paths[0]))
            act(*paths)

        return guarded

    kept = tmp_path / "mine/kept.json"
    kept.parent.mkdir()
    kept.touch(0o444)
    monkeypatch.setattr(os, "replace", unless_read_only(os.replace))
    monkeypatch.setattr(os, "unlink", unless_read_only(os.unlink))
    with pytest.raises(PermissionError) as caught:
        FreeCell(1).save(kept)
    assert (caught.value.filename, list(kept.parent.iterdir())) == (str(kept), [kept])
