/** What JupyterLite's kernel loads in place of Pyodide's own module. */
import { beside, readSettings, start } from "./start";

export async function loadPyodide(options: { stderr(line: string): void }) {
  const settings = await readSettings();
  const warn = () => options.stderr("The browser won't store games and progress.");
  // A cell can't wait for a download, so a notebook has the solver from the start.
  const archives = [settings.archive, settings.kernels];
  const packages = settings.notebooks.map(beside);
  return (await start(settings, archives, () => ({ ...options, packages }), warn)).python;
}
