// `node pyodide.mjs FOLDER` runs its input in the Python of the site whose kabal/ is FOLDER, and
// prints the last expression.
import { readFileSync } from "node:fs";
import { loadPyodide } from "../../js/node_modules/pyodide/pyodide.mjs";

const read = (name) => readFileSync(`${process.argv[2]}/${name}`);
const { archive, kernels, notebooks } = JSON.parse(read("site.json"));
const python = await loadPyodide();
const extractDir = python.runPython("__import__('site').getsitepackages()[0]");
for (const name of [archive, kernels, ...notebooks.filter((wheel) => !wheel.includes("jedi"))])
  python.unpackArchive(new Uint8Array(read(name)), "zip", { extractDir });
try {
  process.stdout.write(`${python.runPython(readFileSync(0, "utf8"))}`, () => process.exit());
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
