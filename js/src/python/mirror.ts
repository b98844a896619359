/**
 * Keeps a folder's files in IndexedDB, and alike in every tab.
 *
 * Emscripten's IDBFS would write a tab's whole folder back, and so undo what other tabs have done.
 */
import type { PyodideAPI } from "pyodide";

type Files = PyodideAPI["FS"];
/** A file and its new content; null if it is gone. */
type Change = [path: string, content: Uint8Array | null];

const STORE = "files";

/** Gives a function that saves what has changed. */
export async function mirror(
  files: Files,
  folder: string,
  name: string,
  onFailure: () => void,
): Promise<() => void> {
  files.mkdirTree(folder);
  const stamps = new Map<string, string>();

  function stampOf(path: string): string {
    const { mtime, size } = files.stat(path);
    return `${Number(mtime)} ${size}`;
  }

  function takeIn([path, content]: Change): void {
    if (content) {
      files.mkdirTree(path.replace(/[^/]*$/, ""));
      files.writeFile(path, content);
      stamps.set(path, stampOf(path));
    } else if (stamps.delete(path)) files.unlink(path);
  }

  function changes(): Change[] {
    const present = new Set(walk(files, folder));
    const gone = [...stamps.keys()].filter((path) => !present.has(path));
    const changed = [...present].filter((path) => stamps.get(path) !== stampOf(path));
    for (const path of gone) stamps.delete(path);
    for (const path of changed) stamps.set(path, stampOf(path));
    return [
      ...gone.map((path): Change => [path, null]),
      ...changed.map((path): Change => [path, files.readFile(path)]),
    ];
  }

  try {
    const database = await open(name);
    const tabs = new BroadcastChannel(name);
    tabs.onmessage = ({ data }) => takeIn(data);
    const stored = database.transaction(STORE).objectStore(STORE).getAll();
    for (const file of await done<Change[]>(stored)) takeIn(file);
    return () => {
      for (const change of changes()) {
        const transaction = database.transaction(STORE, "readwrite");
        transaction.onabort = onFailure;
        const store = transaction.objectStore(STORE);
        change[1] ? store.put(change, change[0]) : store.delete(change[0]);
        transaction.commit(); // now, and not when Python next leaves the worker idle
        tabs.postMessage(change);
      }
    };
  } catch {
    onFailure();
    return () => {};
  }
}

function walk(files: Files, folder: string): string[] {
  return files
    .readdir(folder)
    .filter((name: string) => !name.startsWith("."))
    .flatMap((name: string) => {
      const path = `${folder}/${name}`;
      return files.isDir(files.stat(path).mode) ? walk(files, path) : [path];
    });
}

function open(name: string): Promise<IDBDatabase> {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return done(request);
}

function done<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
