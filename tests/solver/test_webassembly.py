"""The kernels for the browser, as far as no browser is needed. See tests/browser/test_site.py."""

import ast
import shutil
import struct
from collections import defaultdict

import numpy as np
import pytest

from kabal_widget.solver import webassembly
from kabal_widget.solver.webassembly import MODULE, PACKAGE, SIGNATURES, read_signatures


def test_the_module_is_fresh_and_has_every_kernel():
    kernels = {
        "_".join((*file.relative_to(PACKAGE.parent).with_suffix("").parts, node.name))
        for file in PACKAGE.rglob("*.py")
        for node in ast.parse(file.read_bytes()).body
        if "kernel" in map(ast.unparse, getattr(node, "decorator_list", ()))
    }
    assert set(read_signatures()) == kernels


@pytest.fixture
def copy(tmp_path, monkeypatch):
    copy = shutil.copytree(PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__"))
    for name, path in {"PACKAGE": PACKAGE, "MODULE": MODULE, "SIGNATURES": SIGNATURES}.items():
        monkeypatch.setattr(webassembly, name, copy / path.relative_to(PACKAGE))
    return copy


@pytest.mark.parametrize(
    "name",
    [
        "games/yukon/search/depth_first.py",
        "solver/bits.py",
        "core/cards.py",
        "solver/general/weights.toml",
        "solver/webassembly.py",
        "assets/bundles/kernels.wasm",
    ],
)
def test_a_changed_or_missing_file_makes_the_module_unfit(copy, name):
    assert read_signatures()
    (copy / name).write_bytes((copy / name).read_bytes() + b"#")
    with pytest.raises(ImportError, match="compiled from other sources"):
        read_signatures()
    (copy / name).unlink()
    with pytest.raises(ImportError, match=name.rpartition("/")[2]):
        read_signatures()


def test_a_checkout_on_windows_is_as_fresh(copy):
    file = copy / "solver/table.py"
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert read_signatures()


@pytest.fixture
def called(monkeypatch):
    """A kernel whose entry gives back its words from the first argument on."""

    def kernel(*kinds, words):
        def entry(memory):
            memory[: 8 * words] = memory[8 * webassembly.RESULT_WORDS : -1]

        signature = {"arguments": kinds, "result": f"{words}q"}
        loaded = defaultdict(lambda: entry), defaultdict(lambda: signature)
        monkeypatch.setattr(webassembly, "load", lambda: loaded)
        return webassembly.kernel(struct.pack)

    return kernel


def test_arguments_are_flattened_as_numba_has_them(called):
    records = np.zeros(3, [("a", np.int64), ("b", np.int64)])
    record = {"items": "|V16", "dimensions": 0, "is_contiguous": True}
    strided = {"items": "<i8", "dimensions": 1, "is_contiguous": False}
    kernel, at = called(["integer", record], strided, words=9), records.ctypes.data
    assert kernel((-(2**60), records[2]), records["b"]) == (
        *(-(2**60), at + 32),
        *(0, 0, 3, 8, at + 8, 3, 16),
    )


@pytest.mark.parametrize(
    "array", [np.zeros(4, np.int32), np.zeros((2, 2), np.int64), np.zeros(4, np.int64)[::2]]
)
def test_an_array_of_another_kind_is_refused(called, array):
    kernel = called({"items": "<i8", "dimensions": 1, "is_contiguous": True}, words=7)
    with pytest.raises(TypeError, match="a kernel takes"):
        kernel(array)
