/** Python for the site's own pages, with no kernel and no notebook. */
import { beside, readSettings, start } from "../python/start";
import type { ToPage, ToPython } from "../site/messages";
import { Bytecode, LIBRARY } from "./bytecode";

/** Of Pyodide's WebAssembly and standard library. It only scales the progress bar. */
const RUNTIME_BYTES = 12_200_000;

// ipywidgets imports IPython, which is large and slow to load, and only asks it for a kernel.
const SERVER = `
import gc, sys, types
stand_in = types.ModuleType("IPython")
stand_in.get_ipython = stand_in.display = stand_in.clear_output = lambda *_, **__: None
stand_in.InteractiveShell = None
for name in ("", ".display", ".core", ".core.interactiveshell"):
    sys.modules["IPython" + name] = stand_in
gc.disable()  # the imports make many objects, and next to no garbage
from kabal_widget.site.serving import Server
gc.freeze()
gc.enable()
Server`;

const post = (message: ToPage) => postMessage(message);

/** Pyodide tells nothing of its downloads, so each response is read a second time, and counted. */
function countDownloads(total: number): void {
  const plainFetch = fetch;
  let [count, underWay] = [0, 0];
  const write = (chunk: Uint8Array) => {
    count += chunk.length;
    post({ kind: "loading", stage: "downloading", share: Math.min(1, count / total) });
  };
  const close = () => {
    // Pyodide asks for its own files last, so a pause before them is not the end.
    if (!--underWay && count > total / 2) post({ kind: "loading", stage: "starting" });
  };
  globalThis.fetch = async (...request) => {
    underWay++;
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.status} ${response.url}`);
    response.clone().body?.pipeTo(new WritableStream({ write, close }));
    return response;
  };
}

async function serve(): Promise<(message: ToPython) => void> {
  const settings = await readSettings();
  countDownloads(RUNTIME_BYTES + settings.bytes);
  const bytecode = new Bytecode();
  const solver = [settings.kernels, settings.numpy].map(beside).join(" ");
  const { python, save } = await start(
    settings,
    [settings.archive, ...settings.table],
    (version) => ({
      fsInit: (files) => bytecode.restore(files, version),
      env: { PYTHONPATH: LIBRARY, KABAL_WIDGET_SOLVER: solver },
    }),
    () => post({ kind: "no_storage" }),
  );
  post({ kind: "loading", stage: "opening" });
  bytecode.trust(python, JSON.stringify(settings));
  // Leaving the page ends this worker, so a move is stored before the page hears of it.
  let stored = Promise.resolve();
  const postWhenStored = (text: string) =>
    queueMicrotask(() => stored.then(() => post(JSON.parse(text))));
  const server = python.runPython(SERVER)(postWhenStored);
  setTimeout(() => bytecode.keep(python)); // when the page's first message has been answered

  return (message) => {
    server.receive(JSON.stringify(message));
    stored = save();
  };
}

const fail = (error: unknown) => post({ kind: "failed", text: String(error) });
const serving = serve();
serving.catch(fail);
addEventListener("message", ({ data }) => serving.then((receive) => receive(data)).catch(fail));
// Pyodide leaves a download that breaks off unanswered.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
