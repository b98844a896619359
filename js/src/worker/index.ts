/** Python for the site's own pages, with no kernel and no notebook. */
import { type Merge, mirror } from "../python/mirror";
import { readSettings, start } from "../python/start";
import type { ToPage, ToPython } from "../site/messages";

/** Of Pyodide's WebAssembly and standard library. It only scales the progress bar. */
const RUNTIME_BYTES = 12_200_000;

// ipywidgets imports IPython, which is large and slow to load, and only asks it for a kernel.
const SERVER = `
import sys, types
stand_in = types.ModuleType("IPython")
stand_in.get_ipython = stand_in.display = stand_in.clear_output = lambda *_, **__: None
stand_in.InteractiveShell = None
for name in ("", ".display", ".core", ".core.interactiveshell"):
    sys.modules["IPython" + name] = stand_in
from kabal_widget.site.serving import Server
Server`;

// Compiling takes a quarter of a start, so the bytecode is kept. Python trusts it if the source's
// time is as before; unpacking would give another, so each build's files get one of their own.
const BYTECODE = "/bytecode";
const KEEP_BYTECODE = `
import os, pathlib, site, sys, zlib
def keep(folder, build):
    stamp = zlib.crc32(build.encode()) // 2
    for file in pathlib.Path(site.getsitepackages()[0]).rglob("*.py"):
        os.utime(file, (stamp, stamp))
    sys.pycache_prefix, sys.dont_write_bytecode = folder, False
keep`;

const post = (message: ToPage) => postMessage(message);

/** Pyodide tells nothing of its downloads, so each response is read a second time, and counted. */
function countDownloads(total: number): void {
  const plainFetch = fetch;
  let count = 0;
  const write = (chunk: Uint8Array) => {
    count += chunk.length;
    post({ kind: "loading", share: Math.min(1, count / total) });
  };
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.status} ${response.url}`);
    response.clone().body?.pipeTo(new WritableStream({ write }));
    return response;
  };
}

async function serve(): Promise<(message: ToPython) => void> {
  const settings = await readSettings();
  countDownloads(RUNTIME_BYTES + settings.bytes);
  const { python, save } = await start(settings, settings.table, {}, () =>
    post({ kind: "no_storage" }),
  );
  post({ kind: "starting" });
  const ours: Merge = (_path, _base, own) => own;
  const saveBytecode = await mirror(python.FS, BYTECODE, import.meta.url, ours, () => {});
  python.runPython(KEEP_BYTECODE)(BYTECODE, JSON.stringify(settings));
  // Leaving the page ends this worker, so a move is stored before the page hears of it.
  let stored = Promise.resolve();
  const postWhenStored = (text: string) =>
    queueMicrotask(() => stored.then(() => post(JSON.parse(text))));
  const server = python.runPython(SERVER)(postWhenStored);
  setTimeout(saveBytecode); // once, when the page's first message has been answered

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
