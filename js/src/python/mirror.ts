/**
 * Keeps a folder's files in IndexedDB, and alike in every tab.
 *
 * Each tab works on a copy of its own, and a busy one hears nothing from the others. So a stored
 * file has a revision, and only one tab can claim the next. A tab that comes second takes in what
 * the first has stored, merges its own changes with that, and tries again.
 */
import type { PyodideAPI } from "pyodide";

type Files = PyodideAPI["FS"];
/** A file as it is stored. Its content is null if it is gone. */
type Stored = [path: string, content: Uint8Array | null, revision?: number];
export type Merge = (
  path: string,
  base: Uint8Array,
  ours: Uint8Array,
  theirs: Uint8Array,
) => Uint8Array;

/** A file's key is its path, and a claim's is [path, revision]. IndexedDB sorts lists last. */
const STORE = "files";
/** Far more than other tabs can store while one is busy. */
const CLAIMS_KEPT = 2000;

/** Gives a function that saves what has changed, and resolves when that is stored or has failed. */
export async function mirror(
  files: Files,
  folder: string,
  name: string,
  merge: Merge,
  onFailure: () => void,
): Promise<() => Promise<void>> {
  files.mkdirTree(folder);
  /** Each file as this tab last read or stored it, and its copy's stamp when it was like that. */
  const known = new Map<string, { stored: Stored; stamp: string | null }>();
  let database: IDBDatabase;
  let tabs: BroadcastChannel;

  function stampOf(path: string): string | null {
    if (!files.analyzePath(path).exists) return null;
    const { mtime, size } = files.stat(path);
    return `${Number(mtime)} ${size}`;
  }
  const isChanged = (path: string) => stampOf(path) !== (known.get(path)?.stamp ?? null);
  const contentOf = (path: string) => (stampOf(path) ? files.readFile(path) : null);
  const revisionOf = (path: string) => known.get(path)?.stored[2] ?? 0;

  function takeIn(stored: Stored): void {
    const [path, theirs, revision = 0] = stored;
    if (known.has(path) && revision <= revisionOf(path)) return;
    const ours = isChanged(path) && contentOf(path);
    const base = known.get(path)?.stored[1] ?? new Uint8Array();
    const content = ours && theirs ? merge(path, base, ours, theirs) : ours || theirs;
    files.mkdirTree(path.replace(/[^/]*$/, ""));
    if (content) files.writeFile(path, content);
    else if (stampOf(path)) files.unlink(path);
    known.set(path, { stored, stamp: ours ? "unsaved" : stampOf(path) });
  }

  // Each transaction is committed at once. An open one would block the other tabs for as long as
  // Python keeps this worker busy.
  async function load(): Promise<void> {
    const transaction = database.transaction(STORE);
    const store = transaction.objectStore(STORE);
    const stored = done<Stored[]>(store.getAll(IDBKeyRange.upperBound([], true)));
    const claims = done(store.getAllKeys(IDBKeyRange.lowerBound([])));
    transaction.commit();
    // By the claims, since a tab of an earlier release stores a file with no revision.
    const revisions = new Map((await claims) as [string, number][]);
    for (const [path, content] of await stored) takeIn([path, content, revisions.get(path)]);
  }

  async function save(): Promise<void> {
    const paths = [...new Set([...walk(files, folder), ...known.keys()])].filter(isChanged);
    if (!paths.length) return;
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const changes = paths.map((path) => {
      const revision = revisionOf(path) + 1;
      const stored: Stored = [path, contentOf(path), revision];
      store.add(true, [path, revision]);
      store.delete([path, revision - CLAIMS_KEPT]);
      store.put(stored, path);
      return { stored, stamp: stampOf(path) };
    });
    transaction.commit();
    await new Promise((resolve) => {
      transaction.oncomplete = transaction.onabort = resolve;
    });
    if (transaction.error?.name === "ConstraintError") return load().then(save);
    if (transaction.error) throw transaction.error;
    for (const change of changes) {
      known.set(change.stored[0], change);
      tabs.postMessage(change.stored);
    }
  }

  /** One thing at a time, so that nothing is taken in while a save is undecided. */
  let queue = Promise.resolve();
  function inTurn(step: () => void): Promise<void> {
    queue = queue.then(step).catch(onFailure);
    return queue;
  }

  try {
    database = await open(name);
    tabs = new BroadcastChannel(name);
    tabs.onmessage = ({ data }) => inTurn(() => takeIn(data));
    await load();
    return () => inTurn(save);
  } catch {
    onFailure();
    return async () => {};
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
