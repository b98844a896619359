import os

import pytest

from kabal_widget import launcher
from kabal_widget.site import hosting


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs `kabal` up to where JupyterLab would take over, and gives JupyterLab's arguments."""

    def run(*arguments):
        calls = []
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(hosting, "run_lab", lambda arguments, _: calls.append(arguments))
        launcher.main(arguments)
        return calls[0]

    return run


def test_a_changed_example_is_kept_and_a_deleted_one_comes_back(launch, tmp_path):
    launch()
    first, second, *_ = sorted((tmp_path / "kabal-examples").iterdir())
    first.write_text("mine")
    second.unlink()
    launch()
    assert (first.read_text(), second.exists()) == ("mine", True)


def test_arguments_are_passed_on_and_root_is_allowed_once(launch, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0, raising=False)
    assert launch("--port", "9000")[-2:] == ["--port", "9000"]
    assert launch().count("--allow-root") == launch("--allow-root").count("--allow-root") == 1


def test_a_folder_that_cannot_be_made_is_said(launch, tmp_path):
    (tmp_path / "kabal-examples").touch()
    with pytest.raises(SystemExit, match="can't copy the examples"):
        launch()


def test_a_first_page_of_ones_own_is_kept(launch):
    given = launch("--LabApp.default_url=/lab")
    assert [word for word in given if "default_url" in word] == ["--LabApp.default_url=/lab"]
