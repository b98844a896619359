/** Compiling is most of a start, so the bytecode is kept. See kabal_widget/site/bytecode.py. */
import type { PyodideAPI } from "pyodide";
import { type Merge, mirror } from "../python/mirror";

const FOLDER = "/bytecode";
/** A link to the folder for this version of Pyodide, which must be first on Python's path. */
export const LIBRARY = "/library";

// Python trusts bytecode if the source's time is as before. Unpacking would give another time, so
// each build's files get one of their own.
const TRUST = `
import os, site, sys, zlib
def trust(folder, build):
    stamp = zlib.crc32(build.encode()) // 2
    for place, _, names in os.walk(site.getsitepackages()[0]):
        for name in names:
            os.utime(f"{place}/{name}", (stamp, stamp))
    sys.pycache_prefix, sys.dont_write_bytecode = folder, False
trust`;

export class Bytecode {
  private save = async () => {};

  /** Before Python starts. */
  async restore(files: PyodideAPI["FS"], version: string): Promise<void> {
    const ours: Merge = (_path, _base, own) => own;
    files.mkdirTree(`${FOLDER}/${version}`);
    files.symlink(`${FOLDER}/${version}`, LIBRARY);
    this.save = await mirror(files, FOLDER, import.meta.url, ours, () => {});
  }

  /** When the packages are unpacked, and before one is imported. */
  trust(python: PyodideAPI, build: string): void {
    python.runPython(TRUST)(FOLDER, build);
  }

  keep(python: PyodideAPI): void {
    python.pyimport("kabal_widget.site.bytecode").keep(LIBRARY, this.save);
  }
}
