"""The site's JupyterLite, for those who want the notebooks."""

import json
import shutil
from pathlib import Path

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from kabal_widget.site.material import Material
from kabal_widget.site.programs import run_module

#: Only these, since another extension that is installed here might ask other hosts for things.
_EXTENSIONS = (PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_KERNEL = {
    # Ours wraps Pyodide's, and adds the packages and the browser's storage.
    "pyodideUrl": "./../kabal/python.js",
    "disablePyPIFallback": True,
}


def build_lite(material: Material, source: Path, target: Path) -> None:
    """`source` is a folder to make and work in."""
    (source / "files").mkdir(parents=True)
    for name, notebook in (material.examples | material.notebooks).items():
        (source / "files" / name).write_text(notebook.text, encoding="utf-8")
    for file in (*material.lessons, *material.games):
        shutil.copyfile(file, source / "files" / file.name)
    roots = jupyter_path("labextensions")
    found = ([Path(root, name) for root in roots] for name in _EXTENSIONS)
    extensions = [str(next(filter(Path.is_dir, places))) for places in found]
    build = {
        "apps": ["lab"],
        "federated_extensions": extensions,
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    page = {"litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: _KERNEL}}
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": page}))
    run_module("jupyterlite_core", "build", cwd=source)
    shutil.move(source / "_output", target)
