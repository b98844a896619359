import pytest

from tests.solver.scripts import run_script

SCRIPT = """
    from toy.outer import answer
    print(answer(), "loaded" if answer.stats.cache_hits else "compiled")
"""
OUTER = """
from kabal_widget.solver.jit import kernel
from toy.inner import NUMBER

@kernel
def answer():
    return NUMBER
"""


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "toy"
    folder.mkdir()
    (folder / "__init__.py").touch()
    (folder / "outer.py").write_text(OUTER)
    (folder / "inner.py").write_text("NUMBER = 1")
    return folder


def test_a_change_in_an_imported_file_is_compiled(tmp_path, package):
    assert run_script(tmp_path, SCRIPT) == "1 compiled"
    (package / "inner.py").write_text("NUMBER = 22")
    assert run_script(tmp_path, SCRIPT) == "22 compiled"


def test_a_read_only_install_is_cached_for_the_user_and_a_damaged_cache_is_mended(
    tmp_path, package
):
    (package / "__pycache__").touch()  # a file in the folder's place stops even root from writing
    home = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], tmp_path / "home")
    assert run_script(tmp_path, SCRIPT, **home) == "1 compiled"
    [index] = (tmp_path / "home").rglob("*.nbi")
    index.write_bytes(index.read_bytes()[:40])
    assert run_script(tmp_path, SCRIPT, **home) == "1 compiled"
    assert run_script(tmp_path, SCRIPT, **home) == "1 loaded"


@pytest.mark.parametrize("name", ["FunctionCache", "IndexDataCacheFile"])
def test_without_numbas_private_classes_it_compiles_uncached(tmp_path, package, name):
    renamed = f"""
    import numba
    numba.njit(lambda: 0)()
    del numba.core.caching.{name}"""
    assert run_script(tmp_path, renamed + SCRIPT) == "1 compiled"
