/** Starts Python in a worker, with the site's packages and a data folder that outlives it. */
import type { loadPyodide, PyodideAPI } from "pyodide";
import { type Merge, mirror } from "./mirror";

/** site.json, which kabal_widget/site/building.py writes beside this code. */
export interface Settings {
  /** Pyodide's folder, and the ending of its two scripts. */
  pyodide: string;
  ending: string;
  language: string;
  /** This package and the wheels that a table needs, and the size of them all. */
  archive: string;
  table: string[];
  bytes: number;
  /** What only the solver needs: the compiled kernels with their weights, and numpy's wheel. */
  kernels: string;
  numpy: string;
  /** All the wheels. */
  notebooks: string[];
}

type Options = NonNullable<Parameters<typeof loadPyodide>[0]>;

const HOME = "/kabal";
const SAVE_EVERY_MS = 250;
export const beside = (name: string) => new URL(name, import.meta.url).href;

export async function readSettings(): Promise<Settings> {
  return (await fetch(beside("site.json"), { cache: "no-cache" })).json();
}

/** `archives` are unpacked among the packages. `options` is given Pyodide's version. */
export async function start(
  settings: Settings,
  archives: string[],
  options: (version: string) => Options,
  onNoStorage: () => void,
): Promise<{ python: PyodideAPI; save(): Promise<void> }> {
  const indexURL = beside(settings.pyodide);
  const contents = archives.map(async (name) => (await fetch(beside(name))).arrayBuffer());
  const script = (name: string) => import(`${indexURL}${name}${settings.ending}`);
  const [pyodide, runtime] = await Promise.all([script("pyodide"), script("pyodide.asm")]);
  const given = options(pyodide.version);
  const python = await (pyodide.loadPyodide as typeof loadPyodide)({
    ...given,
    indexURL,
    createPyodideModule: runtime.default,
    env: { KABAL_WIDGET_HOME: HOME, KABAL_WIDGET_LANGUAGE: settings.language, ...given.env },
  });
  const extractDir = python.runPython("__import__('site').getsitepackages()[0]");
  for (const content of contents) python.unpackArchive(await content, "zip", { extractDir });
  const merge: Merge = (...versions) =>
    python
      .pyimport("kabal_widget.site.merging")
      .merged(...versions)
      .toJs();
  // Sites on one host share the browser's storage, so each has a part under its own address.
  const save = await mirror(python.FS, HOME, beside("."), merge, onNoStorage);
  setInterval(save, SAVE_EVERY_MS);
  return { python, save };
}
