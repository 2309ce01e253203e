// Runs Python, with the games' folder in the browser's storage.

import { Bundles, FOLDERS } from "./bundles.js";
import { connect } from "./calls.js";
import createPython from "./pyodide/pyodide.asm.mjs";
import { loadPyodide } from "./pyodide/pyodide.mjs";
import { Storage } from "./storage.js";

const GAMES = "/games";
// Pyodide wants its standard library as a zip. Ours comes as a bundle, so that its bytecode can be kept.
const EMPTY_ZIP = new Blob([new Uint8Array([0x50, 0x4b, 5, 6]), new Uint8Array(18)]);
const KEEP_BYTECODE_EVERY_MS = 4000;

// Flet's Python puts its own two functions in here.
const flet = {};
const call = connect(self, { start }, (frame) => flet.send(frame));
const stop = ({ name, message }) => call("stop", { name, message });

const browser = {
  keeps_storage: () => call("keepsStorage"),
  offer_file: (name, data) => call("offerFile", name, data.toJs()),
};

/** SQLite commits with fdatasync, for which Emscripten supplies a function that does nothing. Ours is its fsync. */
function createWithFlushing(settings) {
  const instantiateWasm = (imports, done) => {
    imports.env.__syscall_fdatasync = (descriptor) => -(imports.wasi_snapshot_preview1.fd_sync(descriptor) ?? 0);
    return settings.instantiateWasm(imports, done);
  };
  return createPython({ ...settings, instantiateWasm });
}

async function start(home) {
  const path = new URL(home).pathname;
  const [opening, fetching] = [Storage.open(`companion ${path.replaceAll("/", " ")}`, stop), Bundles.fetch(path)];
  const loading = loadPyodide({
    indexURL: `${home}pyodide/`,
    createPyodideModule: createWithFlushing,
    stdLibURL: URL.createObjectURL(EMPTY_ZIP),
    fsInit: async (FS) => (await fetching).unpack(FS),
    env: { PYTHONPATH: FOLDERS.join(":") },
  });
  const [storage, pyodide, bundles] = await Promise.all([opening, loading, fetching]);
  storage.mount(pyodide, GAMES);
  flet.documentUrl = home;
  pyodide.registerJsModule("flet_js", flet);
  pyodide.pyimport("sys").dont_write_bytecode = false;
  const app = pyodide.pyimport("companion.host.pocket.start");
  await app.run(GAMES, browser);
  await flet.start_connection((frame) => {
    const bytes = frame.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  setInterval(() => bundles.keepBytecode(pyodide), KEEP_BYTECODE_EVERY_MS);
}
