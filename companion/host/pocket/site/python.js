// Starts Python. Once it has imported the largest libraries, its memory is kept, and later starts go on from there.

import { Bundles, FOLDERS } from "./bundles.js";
import createPython from "./pyodide/pyodide.asm.mjs";
import { loadPyodide } from "./pyodide/pyodide.mjs";

// Pyodide wants its standard library as a zip. Ours comes as a bundle, so that its bytecode can be kept.
const EMPTY_ZIP = new Blob([new Uint8Array([0x50, 0x4b, 5, 6]), new Uint8Array(18)]);
const KEEP_BYTECODE_EVERY_MS = 4000;
// What a snapshot would otherwise have as it was on the day that it was taken. The games' seeds come from the system.
const FRESHEN = "import importlib, random; random.seed(); importlib.invalidate_caches()";

/** `kept` says where the service worker keeps each file: in which cache, and under which hash. */
export async function startPython(home, kept) {
  const cache = await caches.open(`companion start-up ${new URL(home).pathname}`);
  // The page's hash changes with anything in the site.
  const snapshotKey = kept.files["index.html"];
  const opening = Bundles.open(cache, kept);
  const load = (options) =>
    loadPyodide({
      indexURL: `${home}pyodide/`,
      createPyodideModule: create,
      stdLibURL: URL.createObjectURL(EMPTY_ZIP),
      fsInit: async (FS) => (await opening).unpack(FS),
      env: { PYTHONPATH: FOLDERS.join(":") },
      ...options,
    });
  // Without these the next start is only slower, so they give way when storage is short.
  const keep = (key, contents) =>
    cache.put(key, new Response(contents)).catch((error) => {
      if (error.name !== "QuotaExceededError") throw error;
    });

  async function restore(snapshot) {
    try {
      const pyodide = await load({ _loadSnapshot: snapshot.arrayBuffer() });
      pyodide.runPython(FRESHEN);
      return pyodide;
    } catch (error) {
      // Pyodide calls snapshots experimental, and a slow start is better than none.
      console.warn("Starting without the snapshot.", error);
      await cache.delete(snapshotKey);
      return null;
    }
  }

  async function startAfresh() {
    const wanted = (await opening).keys;
    for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
    const pyodide = await load({ _makeSnapshot: true });
    pyodide.runPython("import sys; sys.dont_write_bytecode = False");
    if (pyodide.runPython("from companion.host.pocket.preload import preload; preload()")) {
      await keep(snapshotKey, pyodide.makeMemorySnapshot());
    }
    return pyodide;
  }

  const snapshot = await cache.match(snapshotKey);
  const [pyodide, bundles] = await Promise.all([(snapshot && (await restore(snapshot))) ?? startAfresh(), opening]);
  setInterval(() => bundles.keepBytecode(pyodide, keep), KEEP_BYTECODE_EVERY_MS);
  return pyodide;
}

async function create(settings) {
  const instantiateWasm = (imports, done) => {
    // SQLite commits with fdatasync, for which Emscripten supplies a function that does nothing. Ours is its fsync.
    imports.env.__syscall_fdatasync = (descriptor) => -(imports.wasi_snapshot_preview1.fd_sync(descriptor) ?? 0);
    return settings.instantiateWasm(imports, done);
  };
  const python = await createPython({ ...settings, instantiateWasm });
  // Pyodide asks for the room that a snapshot needs in a way that its own build ignores.
  if (settings.INITIAL_MEMORY > python.HEAP8.length) python.growMemory(settings.INITIAL_MEMORY);
  return python;
}
