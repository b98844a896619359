/** Starts Python in a worker, with the site's packages and a data folder that outlives it. */
import type { loadPyodide, PyodideAPI } from "pyodide";
import { type Merge, mirror } from "./mirror";

/** site.json, which kabal_widget/site/building.py writes beside this code. */
export interface Settings {
  /** Pyodide's folder, and the ending of its two scripts. */
  pyodide: string;
  ending: string;
  language: string;
  archive: string;
  /** The wheels for each use. */
  table: string[];
  notebooks: string[];
  /** Of the archive and the table's wheels. */
  bytes: number;
}

const HOME = "/kabal";
const SAVE_EVERY_MS = 250;
const beside = (name: string) => new URL(name, import.meta.url).href;

export async function readSettings(): Promise<Settings> {
  return (await fetch(beside("site.json"), { cache: "no-cache" })).json();
}

export async function start(
  settings: Settings,
  wheels: string[],
  options: Parameters<typeof loadPyodide>[0],
  onNoStorage: () => void,
): Promise<{ python: PyodideAPI; save(): Promise<void> }> {
  const indexURL = beside(settings.pyodide);
  const archive = fetch(beside(settings.archive)).then((response) => response.arrayBuffer());
  const script = (name: string) => import(`${indexURL}${name}${settings.ending}`);
  const [pyodide, runtime] = await Promise.all([script("pyodide"), script("pyodide.asm")]);
  const python = await (pyodide.loadPyodide as typeof loadPyodide)({
    ...options,
    indexURL,
    createPyodideModule: runtime.default,
    packages: wheels.map(beside),
    env: { KABAL_WIDGET_HOME: HOME, KABAL_WIDGET_LANGUAGE: settings.language },
  });
  const extractDir = python.runPython("__import__('site').getsitepackages()[0]");
  python.unpackArchive(await archive, "zip", { extractDir });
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
