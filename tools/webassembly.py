"""Compiles all kernels for the browser: `python -m tools.webassembly`. It needs LLVM's `wasm-ld`.

numba turns each kernel into LLVM code, llvmlite compiles that for WebAssembly, and the linker makes
a module that Pyodide can load. kabal_widget/solver/webassembly.py is the calling side.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from inspect import getfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

# Code that is optimised for this machine has the size of its pointers baked in.
os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_OPT="0", NUMBA_LOOP_VECTORIZE="0")

import llvmlite.binding as llvm
import numba
from numba import types
from numba.np.numpy_support import as_dtype

from kabal_widget.solver import jit, native, webassembly
from kabal_widget.solver.choosing import compiled_parts
from kabal_widget.solver.sources import fingerprint, sources_of

TRIPLE = "wasm32-unknown-emscripten"
#: All of these are in Safari 16.4, the oldest browser that the front end is built for.
FEATURES = "+simd128,+mutable-globals,+bulk-memory,+sign-ext,+nontrapping-fptoint"
LINKERS = ("wasm-ld", *(f"wasm-ld-{version}" for version in range(30, 18, -1)))
LINKING = ("-shared", "--experimental-pic", "--import-memory", "--allow-undefined", "--strip-all")
_RESULTS = {types.int64: "q", types.float64: "d", types.none: ""}


def typed_kernels() -> list[Any]:
    """Every kernel, compiled for the types that its part's `prepare` calls it with."""
    kernels = []

    def kernel(function: Callable[..., Any]) -> Any:
        kernels.append(numba.njit(**native.OPTIONS, _nrt=False)(function))
        return kernels[-1]

    jit.kernel = kernel
    for part in compiled_parts():
        import_module(part).prepare()
    for each in kernels:
        if len(each.signatures) != 1:
            sys.exit(f"`prepare` must call {each.py_func} with one set of types: {each.signatures}")
    return kernels


def signature_of(kernel: Any) -> dict[str, Any]:
    [signature] = kernel.nopython_signatures
    result = signature.return_type
    parts = result if isinstance(result, types.BaseTuple) else [result]
    assert len(parts) <= webassembly.RESULT_WORDS
    return {
        "arguments": [*map(kind_of, signature.args)],
        "result": "".join(map(_RESULTS.get, parts)),
    }


def kind_of(argument: Any) -> Any:
    match argument:
        case types.int64:
            return "integer"
        case types.BaseTuple():
            return [kind_of(each) for each in argument]
        case types.Record():
            return kind_of(types.Array(argument, 0, "C"))
        case types.Array(dtype=items, ndim=dimensions, layout="C" | "A" as layout):
            items = as_dtype(items).str
            return {"items": items, "dimensions": dimensions, "is_contiguous": layout == "C"}
    raise TypeError(f"a kernel can't take {argument} in a browser")


def object_code(kernel: Any, machine: Any) -> bytes:
    [(signature, compiled)] = kernel.overloads.items()
    code = kernel.inspect_llvm(signature)
    code = re.sub(r'target triple = ".*"', f'target triple = "{TRIPLE}"', code)
    code = re.sub(r'target datalayout = ".*"', f'target datalayout = "{machine.target_data}"', code)
    name = webassembly.entry_name(kernel.py_func)
    function = llvm.parse_assembly(code).get_function(compiled.fndesc.llvm_func_name)
    module = llvm.parse_assembly(code + entry_to(function, name))
    for value in (*module.functions, *module.global_variables):
        if value.name != name and not value.is_declaration:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return machine.emit_object(module)


def entry_to(function: Any, name: str) -> str:
    """LLVM code that reads a kernel's arguments from an array of words, and calls the kernel.

    numba's function takes a place for its result and one for an error, and returns its status.
    """
    kinds = [str(argument.type) for argument in function.arguments][2:]
    lines, arguments = ["%error = alloca ptr"], ["ptr %words", "ptr %error"]
    for at, kind in enumerate(kinds, webassembly.RESULT_WORDS):
        lines.append(f"%place{at} = getelementptr i64, ptr %words, i32 {at}")
        lines.append(f"%word{at} = load {kind}, ptr %place{at}")
        arguments.append(f"{kind} %word{at}")
    lines += [f'%status = call i32 @"{function.name}"({", ".join(arguments)})', "ret i32 %status"]
    return "\n".join([f"define i32 @{name}(ptr %words) {{", *lines, "}"])


def source_files(kernels: list[Any]) -> list[Path]:
    """With the files of weights, whose names may be the fields of a record."""
    modules = {(Path(getfile(each.py_func)), each.py_func.__module__) for each in kernels}
    weights = {file for module, _ in modules for file in module.parent.glob("*.toml")}
    return sorted(weights.union(*(sources_of(*module) for module in modules)))


def main() -> None:
    linker = next(filter(shutil.which, LINKERS), None)
    if linker is None:
        sys.exit("wasm-ld is missing: install LLVM's linker, which Debian has as lld-19")
    kernels = {webassembly.entry_name(each.py_func): each for each in typed_kernels()}
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        opt=3, reloc="pic", codemodel="default", features=FEATURES
    )
    with TemporaryDirectory() as folder:
        for name, kernel in kernels.items():
            Path(folder, name).write_bytes(object_code(kernel, machine))
        exports = (f"--export={name}" for name in kernels)
        command = [linker, *LINKING, *exports, "-o", webassembly.MODULE, *sorted(kernels)]
        subprocess.run(command, cwd=folder, check=True)
    webassembly.MODULE.chmod(0o644)
    sources = source_files([*kernels.values()])
    table = {
        "fingerprint": fingerprint([webassembly.MODULE, *sources]),
        "sources": [file.relative_to(webassembly.PACKAGE).as_posix() for file in sources],
        "kernels": {name: signature_of(kernels[name]) for name in sorted(kernels)},
    }
    webassembly.SIGNATURES.write_text(json.dumps(table) + "\n", encoding="utf-8")
    print(f"{len(kernels)} kernels, {webassembly.MODULE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
