import os
import signal
import subprocess
from types import SimpleNamespace

import pytest

from kabal_widget import launcher

pytestmark = pytest.mark.skipif(os.name == "nt", reason="there it waits for JupyterLab")


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs `kabal` up to where JupyterLab would take over, and gives JupyterLab's command."""

    def run(*arguments):
        commands = []
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
        launcher.main(arguments)
        return commands[0]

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


def test_on_windows_ctrl_c_is_left_to_jupyterlab(launch, monkeypatch):
    def interrupted(*_, **__):
        signal.raise_signal(signal.SIGINT)
        return 0

    monkeypatch.setattr(launcher, "os", SimpleNamespace(name="nt", path=os.path))
    monkeypatch.setattr(subprocess, "call", interrupted)
    try:
        with pytest.raises((SystemExit, KeyboardInterrupt)) as caught:
            launch()
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    assert caught.type is SystemExit
