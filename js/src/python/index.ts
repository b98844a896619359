/** What JupyterLite's kernel loads in place of Pyodide's own module. */
import { readSettings, start } from "./start";

export async function loadPyodide(options: { stderr(line: string): void }) {
  const settings = await readSettings();
  const warn = () => options.stderr("The browser won't store games and progress.");
  return (await start(settings, settings.notebooks, options, warn)).python;
}
